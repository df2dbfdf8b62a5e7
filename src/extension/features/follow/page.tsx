import type { ComponentChildren } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import browser from 'webextension-polyfill';
import type { Pager } from '../../../follow/pager.ts';
import { WinnowError } from '../../../page/problem.ts';
import { t } from '../../platform/i18n.ts';
import { failureNotice, type Notice } from '../../platform/notice.ts';
import { type Access, hasAccess, requestAccess } from '../../platform/permissions.ts';
import { Button } from '../../ui/button.tsx';
import { Card } from '../../ui/card.tsx';
import { NoticeBox, Progress } from '../../ui/feedback.tsx';
import { useAction } from '../../ui/hooks.ts';
import { Logo } from '../../ui/icon.tsx';
import type { RowSource } from '../tabs/row-source.ts';
import { Workbench } from '../tabs/workbench.tsx';
import { followTab } from './calls.ts';
import type { Reach } from './open.ts';
import { SectionList } from './section-list.tsx';
import { type Origin, SiteReader } from './site-reader.ts';
import { pieceSource, sectionSource } from './sources.ts';

interface Found {
  origin: Origin;
  pager: Pager | null;
  access: Access;
  isGranted: boolean;
}

async function find(tabId: number, reach: Reach): Promise<Found> {
  const start = await followTab(tabId).start();
  if (!/^https?:/.test(start.url)) throw new WinnowError('not-a-site', t('followNotOnSite'));
  const pager = await followTab(tabId).pager();
  if (reach === 'piece' && !pager) throw new WinnowError('no-other-pages', t('followNoOtherPages'));
  const tab = { ...(await browser.tabs.get(tabId)), id: tabId };
  // Firefox opens a tab in a container only for an extension that may use cookies.
  const inContainer = tab.cookieStoreId?.startsWith('firefox-container');
  const access: Access = { urls: [start.url], permissions: inContainer ? ['cookies'] : [] };
  return { origin: { ...start, tab }, pager, access, isGranted: await hasAccess(access) };
}

function readerOf(origin: Origin, reach: Reach): SiteReader {
  const closed = new AbortController();
  addEventListener('pagehide', () => closed.abort());
  return new SiteReader(origin, reach, closed.signal);
}

export function FollowPage({ tabId, reach, title }: { tabId: number; reach: Reach; title: string }): ComponentChildren {
  const [found, setFound] = useState<Found>();
  const [failure, setFailure] = useState<Notice>();
  const [source, setSource] = useState<RowSource>();
  const { run, notice } = useAction();
  const piece = ({ origin, pager }: Found): RowSource =>
    pieceSource(readerOf(origin, reach), origin, pager?.number ?? 1);

  useEffect(() => {
    find(tabId, reach).then(
      (result) => {
        setFound(result);
        if (reach === 'piece' && result.isGranted) setSource(piece(result));
      },
      (error) => setFailure(failureNotice(error)),
    );
  }, []);

  function beforeReading(result: Found): ComponentChildren {
    const { origin, access } = result;
    const { hostname } = new URL(origin.url);
    const start = (create: () => RowSource): Promise<void> =>
      run(async () => {
        if (!result.isGranted && !(await requestAccess(access)))
          return { tone: 'info', message: t('followAccessRefused', hostname) };
        return void setSource(create());
      });
    if (reach === 'section') {
      return (
        <SectionList
          origin={origin}
          notice={notice}
          onStart={(pages) => start(() => sectionSource(readerOf(origin, reach), origin, pages))}
        />
      );
    }
    return (
      <Card title={t('followAccessTitle')}>
        <p>{t('followAccessWhy', hostname)}</p>
        <div class="row">
          <Button kind="primary" name="allow" onClick={() => start(() => piece(result))}>
            {t('followAccessAllow')}
          </Button>
        </div>
        <NoticeBox notice={notice} />
      </Card>
    );
  }

  return (
    <main class={source ? 'stack' : reach === 'piece' ? 'stack gate' : 'stack listing'}>
      <h1 class="row">
        <Logo size={28} />
        {title}
      </h1>
      <NoticeBox notice={failure} />
      {source ? (
        <Workbench source={source} />
      ) : found ? (
        beforeReading(found)
      ) : (
        !failure && <Progress label={t('tabsWaiting')} />
      )}
    </main>
  );
}
