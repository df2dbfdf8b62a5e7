import type { ComponentChildren } from 'preact';
import { closedFrameUrls } from '../../../page/closed-frame.ts';
import type { PopupProps } from '../../pages/popup/props.ts';
import { sayList, t } from '../../platform/i18n.ts';
import { pageTab } from '../../platform/messaging/page.ts';
import { requestAccess } from '../../platform/permissions.ts';
import { Button } from '../../ui/button.tsx';

/** Asks for the sites of the frames that the copy lacks, and for no others. */
export function FramesPopup({ tab, preview, attempt, report }: PopupProps): ComponentChildren {
  const urls = closedFrameUrls(preview?.problems ?? []);
  if (urls.length === 0) return null;
  const hosts = sayList([...new Set(urls.map((url) => new URL(url).hostname))], 'comma');
  const allow = (): void => {
    const asked = requestAccess({ urls });
    attempt(async () => {
      if (await asked) await pageTab(tab.id).read();
      else report({ tone: 'info', message: t('framesRefused', hosts) });
    });
  };
  return (
    <Button id="allow-frames" small onClick={allow}>
      {t('framesAllow', hosts)}
    </Button>
  );
}
