import type { ComponentChildren } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import browser from 'webextension-polyfill';
import { t } from '../../platform/i18n.ts';
import { type Access, hasAccess, requestAccess } from '../../platform/permissions.ts';
import { Button } from '../../ui/button.tsx';
import { Card } from '../../ui/card.tsx';
import { NoticeBox } from '../../ui/feedback.tsx';
import { useAction } from '../../ui/hooks.ts';
import { Logo } from '../../ui/icon.tsx';
import { OpenTabs } from './open-tabs.tsx';

const ACCESS: Access = { permissions: ['tabs'], allSites: true };

/** Asks for the optional permission, and shows the page for as long as it is held. */
export function AccessGate(): ComponentChildren {
  const [granted, setGranted] = useState<boolean>();
  const { run, notice } = useAction();
  useEffect(() => {
    const check = (): void => void hasAccess(ACCESS).then(setGranted);
    browser.permissions.onAdded.addListener(check);
    browser.permissions.onRemoved.addListener(check);
    check();
  }, []);
  const ask = (): Promise<void> =>
    run(async () => ((await requestAccess(ACCESS)) ? undefined : { tone: 'info', message: t('tabsAccessRefused') }));
  return (
    <main class={granted ? 'stack' : 'stack gate'}>
      <h1 class="row">
        <Logo size={28} />
        {t('tabsTitle')}
      </h1>
      {granted && <OpenTabs />}
      {granted === false && (
        <Card title={t('tabsAccessTitle')}>
          <p>{t('tabsAccessWhy')}</p>
          <div class="row">
            <Button kind="primary" name="allow" onClick={ask}>
              {t('tabsAccessAllow')}
            </Button>
          </div>
          <NoticeBox notice={notice} />
        </Card>
      )}
    </main>
  );
}
