import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import browser from 'webextension-polyfill';
import { t } from '../../../platform/i18n.ts';
import { NoticeBox } from '../../../ui/feedback.tsx';
import { Segmented } from '../../../ui/fields.tsx';
import { Logo } from '../../../ui/icon.tsx';
import { Clips } from './clips.tsx';
import { Manage } from './manage.tsx';
import { useActions } from './use-actions.tsx';
import { useRevision } from './use-index.ts';

const VIEWS = ['clips', 'manage'] as const;

type View = (typeof VIEWS)[number];

function Views(): ComponentChildren {
  const [view, setView] = useState<View>(location.hash === '#manage' ? 'manage' : 'clips');
  const revision = useRevision();
  const { outcome, ...actions } = useActions();
  const choices = VIEWS.map((value) => ({ value, label: t(`historyView_${value}`) }));
  return (
    <>
      <div class="views">
        <Segmented
          label={t('historyShow')}
          name="view"
          hideLabel
          choices={choices}
          value={view}
          onChange={(chosen: View) => setView(chosen)}
        />
      </div>
      <div hidden={view !== 'clips'}>
        <Clips revision={revision} actions={actions} />
      </div>
      {view === 'manage' && <Manage revision={revision} actions={actions} />}
      {outcome}
    </>
  );
}

export function HistoryPage(): ComponentChildren {
  return (
    <main class="stack history">
      <h1 class="row">
        <Logo size={28} />
        {t('historyTitle')}
      </h1>
      {browser.extension.inIncognitoContext ? (
        <NoticeBox notice={{ tone: 'info', message: t('historyPrivate') }} />
      ) : (
        <Views />
      )}
    </main>
  );
}
