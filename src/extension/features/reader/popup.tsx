import type { ComponentChildren } from 'preact';
import type { PopupProps } from '../../pages/popup/props.ts';
import { t } from '../../platform/i18n.ts';
import { icons } from '../../ui/icons.ts';
import { readerTab } from './calls.ts';
import { ModeButton } from './mode-button.tsx';

export function ReaderPopup(popup: PopupProps): ComponentChildren {
  return <ModeButton popup={popup} id="open-reader" icon={icons.reader} label={t('readerTitle')} mode={readerTab} />;
}
