import type { ComponentChildren } from 'preact';
import type { PopupProps } from '../../pages/popup/props.ts';
import { t } from '../../platform/i18n.ts';
import { Button } from '../../ui/button.tsx';
import { icons } from '../../ui/icons.ts';
import { ModeButton, openMode } from '../reader/mode-button.tsx';
import { reviewTab } from './calls.ts';
import { needsReview } from './doubt.ts';

export function ReviewPopup(popup: PopupProps): ComponentChildren {
  if (popup.preview?.isPdf) return null;
  return <ModeButton popup={popup} id="open-review" icon={icons.eye} label={t('reviewTitle')} mode={reviewTab} />;
}

export function ReviewOffer(popup: PopupProps): ComponentChildren {
  return (
    needsReview(popup.preview?.problems ?? []) && (
      <Button id="offer-review" small icon={icons.eye} onClick={() => openMode(popup, reviewTab)}>
        {t('reviewTitle')}
      </Button>
    )
  );
}
