import type { ComponentChildren } from 'preact';
import type { PopupProps } from '../../pages/popup/props.ts';
import { t } from '../../platform/i18n.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { goesOn } from './offer.ts';
import { openFollowPage, type Reach } from './open.ts';

const PAGES = 'M4.75 4.25h6.5v10h-8.5v-8ZM5.75 1.75h7.5v10M5.25 8.25h3.5M5.25 11h3.5';
const OUTLINE = 'M2 3.25h8M3.75 3.5v8.25a1 1 0 0 0 1 1h1.5M3.75 8h2.5M8.75 8H14M8.75 12.75H14';

function open({ tab, attempt }: PopupProps, reach: Reach): void {
  attempt(() => openFollowPage(tab.id, reach).then(() => window.close()));
}

export function AllPagesOffer(popup: PopupProps): ComponentChildren {
  return (
    goesOn(popup.preview?.problems ?? []) && (
      <Button id="all-pages" small icon={PAGES} onClick={() => open(popup, 'piece')}>
        {t('followAllPages')}
      </Button>
    )
  );
}

export function SectionPopup(popup: PopupProps): ComponentChildren {
  return (
    /^https?:/.test(popup.tab.url) && (
      <IconButton id="clip-section" icon={OUTLINE} label={t('followSection')} onClick={() => open(popup, 'section')} />
    )
  );
}
