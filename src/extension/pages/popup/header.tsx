import type { ComponentChildren } from 'preact';
import { SectionPopup } from '../../features/follow/popup.tsx';
import { HistoryPopup } from '../../features/history/popup.tsx';
import { ReaderPopup } from '../../features/reader/popup.tsx';
import { ReviewPopup } from '../../features/review/popup.tsx';
import { TabsPopup } from '../../features/tabs/popup.tsx';
import { t } from '../../platform/i18n.ts';
import { openOptions } from '../../platform/pages.ts';
import { IconButton } from '../../ui/button.tsx';
import { Logo } from '../../ui/icon.tsx';
import { icons } from '../../ui/icons.ts';
import type { PopupProps } from './props.ts';

export function Header(props: PopupProps): ComponentChildren {
  const pageType = props.preview?.pageType;
  return (
    <header class="top">
      <Logo size={22} />
      <h1>{t('extensionName')}</h1>
      {pageType && (
        <span class="badge" id="page-type" title={t('pageType')}>
          {t(`pageType_${pageType}`)}
        </span>
      )}
      <div class="tools">
        <ReaderPopup {...props} />
        <ReviewPopup {...props} />
        <SectionPopup {...props} />
        <TabsPopup {...props} />
        <HistoryPopup {...props} />
        <IconButton icon={icons.gear} label={t('settings')} onClick={() => openOptions().then(() => window.close())} />
      </div>
    </header>
  );
}
