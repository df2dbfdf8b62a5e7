import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { t } from '../../platform/i18n.ts';
import { coreWorker } from '../../platform/messaging/core.ts';
import { openOptions } from '../../platform/pages.ts';
import { Button } from '../../ui/button.tsx';
import { NoticeBox } from '../../ui/feedback.tsx';
import { useAction } from '../../ui/hooks.ts';
import { Logo } from '../../ui/icon.tsx';
import { icons } from '../../ui/icons.ts';
import { ChangeShortcuts, Keys, type Shortcut, UnassignedShortcuts, useShortcuts } from '../../ui/shortcuts.tsx';
import { welcomeWorker } from './calls.ts';

interface StepProps {
  step: 'copy' | 'search' | 'reader' | 'notes';
  shortcut: Shortcut | undefined;
  children: ComponentChildren;
}

function Step({ step, shortcut, children }: StepProps): ComponentChildren {
  return (
    <section class="step" id={`step-${step}`}>
      <h2>{t(`welcomeStep_${step}`)}</h2>
      {shortcut && <Keys shortcut={shortcut} />}
      <p>{t(`welcomeHint_${step}`)}</p>
      <div class="row">{children}</div>
    </section>
  );
}

export function Guide(): ComponentChildren {
  const shortcuts = useShortcuts();
  const [query, setQuery] = useState(t('welcomeQuestion'));
  const { run, notice } = useAction();
  const attempt = (work: Promise<unknown>) => run(() => work.then(() => undefined));
  const shortcutOf = (command: string) => shortcuts.find(({ name }) => name === command);
  const search = (event: Event): void => {
    event.preventDefault();
    void attempt(welcomeWorker.search(query));
  };
  return (
    <aside class="guide stack" aria-label={t('welcomeTitle')}>
      <header>
        <Logo size={36} />
        <h1>{t('welcomeTitle')}</h1>
      </header>
      <p>{t('welcomeIntro')}</p>
      <UnassignedShortcuts shortcuts={shortcuts} />
      <NoticeBox notice={notice} />
      <Step step="copy" shortcut={shortcutOf('copy-page')}>
        <Button kind="primary" icon={icons.copy} onClick={() => attempt(coreWorker.copy({ scope: 'page', query: '' }))}>
          {t('welcomeCopy')}
        </Button>
        <textarea class="input code" rows={1} aria-label={t('welcomePaste')} placeholder={t('welcomePaste')} />
      </Step>
      <Step step="search" shortcut={shortcutOf('open-popup')}>
        <form onSubmit={search}>
          <input
            class="input"
            required
            aria-label={t('welcomeStep_search')}
            value={query}
            onInput={(event) => setQuery(event.currentTarget.value)}
          />
          <Button type="submit" icon={icons.search}>
            {t('welcomeSearch')}
          </Button>
        </form>
      </Step>
      <Step step="reader" shortcut={shortcutOf('toggle-reader')}>
        <Button icon={icons.reader} onClick={() => attempt(welcomeWorker.toggleReader())}>
          {t('welcomeRead')}
        </Button>
      </Step>
      <Step step="notes" shortcut={shortcutOf('send-to-notes')}>
        <Button icon={icons.note} onClick={() => openOptions('notes')}>
          {t('welcomeNotes')}
        </Button>
        <ChangeShortcuts />
      </Step>
      <p class="hint">{t('welcomePin')}</p>
    </aside>
  );
}
