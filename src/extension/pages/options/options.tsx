import type { ComponentChildren } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { ModelsOptions } from '../../features/models/options.tsx';
import { NotesOptions } from '../../features/notes/options.tsx';
import { ReaderOptions } from '../../features/reader/options.tsx';
import { RulesOptions } from '../../features/rules/options.tsx';
import { language, t } from '../../platform/i18n.ts';
import { Icon, Logo } from '../../ui/icon.tsx';
import { icons } from '../../ui/icons.ts';
import { DamageReport } from './damage-report.tsx';
import { GeneralOptions } from './general.tsx';

const pages = [
  { id: 'general', icon: icons.copy, Page: GeneralOptions },
  { id: 'reader', icon: icons.reader, Page: ReaderOptions },
  { id: 'notes', icon: icons.note, Page: NotesOptions },
  { id: 'models', icon: icons.sparkle, Page: ModelsOptions },
  { id: 'rules', icon: icons.sliders, Page: RulesOptions },
] as const;

export function Options(): ComponentChildren {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => window.addEventListener('hashchange', () => setHash(location.hash)), []);
  const shown = pages.find(({ id }) => hash.startsWith(`#${id}`)) ?? pages[0];
  return (
    <>
      <nav aria-label={t('settings')}>
        <div class="brand">
          <Logo size={28} />
          {t('extensionName')}
        </div>
        {pages.map(({ id, icon }) => (
          <a key={id} href={`#${id}`} aria-current={id === shown.id ? 'page' : undefined}>
            <Icon path={icon} />
            {t(`section_${id}`)}
          </a>
        ))}
      </nav>
      <main class="stack">
        <h1>{t(`section_${shown.id}`)}</h1>
        <DamageReport />
        <shown.Page />
        {language().lang !== 'en' && <p class="hint">{t('modelTranslated')}</p>}
      </main>
    </>
  );
}
