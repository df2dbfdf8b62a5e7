import browser from 'webextension-polyfill';
import { MAX_SCROLL_SECONDS } from '../../../capture/limits.ts';
import type { PageSummary } from '../../../filters/pages/page-filter.ts';
import { type Problem, WinnowError } from '../../../page/problem.ts';
import type { SiftedPage } from '../../../page/verdict.ts';
import { compose } from '../../../pipeline/compose.ts';
import { importingLoaders } from '../../../pipeline/loaders.ts';
import { estimateTokens } from '../../../text/tokens.ts';
import { t } from '../../platform/i18n.ts';
import { pageTab } from '../../platform/messaging/page.ts';
import { pageUrl } from '../../platform/pages.ts';
import { generalSettings } from '../../platform/settings/general.ts';
import type { Recipe } from '../../platform/settings/recipe.ts';
import { pdfTab } from '../pdf/tab.ts';

export interface OpenTab {
  id: number;
  title: string;
  url: string;
  incognito: boolean;
}

export interface TabContent extends SiftedPage {
  summary: PageSummary;
  tokens: number;
  problems: Problem[];
}

export type TabScope = 'selected' | 'window';

const TIMEOUT_SECONDS = 30;
const STATUS_SECONDS = 3;
const opened = new URLSearchParams(location.search);

/** The tabs that were selected when the popup opened this page. */
export const selectedIds = (opened.get('selected')?.match(/\d+/g) ?? []).map(Number);

export async function listTabs(scope: TabScope): Promise<OpenTab[]> {
  const windowId = Number(opened.get('window'));
  const tabs = await browser.tabs.query(scope === 'selected' ? {} : windowId ? { windowId } : { currentWindow: true });
  return tabs
    .map(({ id = -1, title = '', url, pendingUrl, incognito }) => ({
      id,
      title,
      url: url || pendingUrl || '',
      incognito,
    }))
    .filter(({ id, url }) => (scope === 'selected' ? selectedIds.includes(id) : !url.startsWith(pageUrl('tabs'))));
}

async function read(id: number, filters?: Recipe['filters']): Promise<TabContent> {
  const tab = await browser.tabs.get(id).catch(() => {
    throw new WinnowError('tab-closed', t('tabClosed'));
  });
  // A script sent to a sleeping tab would wait for it to wake.
  if (tab.discarded || tab.status === 'unloaded' || (tab as { frozen?: boolean }).frozen) {
    throw new WinnowError('sleeping-tab', t('unreachableSleeping'));
  }
  const { page, sifting } = await pageTab(id).read(filters);
  const { links, images } = await generalSettings.load();
  // Its pictures may be all that it waits for, but then again they may not.
  if (tab.status === 'loading' && !page.shortfalls.some(({ code }) => code === 'still-loading'))
    page.problems.push({ code: 'still-loading', message: t('tabsStillLoading') });
  const clip = await compose(page, sifting, { links, images }, importingLoaders);
  return {
    page,
    sifting,
    summary: clip,
    tokens: estimateTokens(clip.markdown),
    problems: clip.problems,
  };
}

/** Nothing, if `work` takes longer. */
function within<Result>(seconds: number, work: Promise<Result>): Promise<Result | undefined> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => resolve(undefined), seconds * 1000);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** Reads a tab as it is: it is never woken or reloaded. */
export async function readTab(id: number, filters?: Recipe['filters']): Promise<TabContent> {
  // A tab that is on screen may have to be scrolled through.
  const isShowing = await browser.tabs.get(id).then(
    ({ active }) => active,
    () => false,
  );
  const seconds = TIMEOUT_SECONDS + (isShowing ? MAX_SCROLL_SECONDS : 0);
  const reading = read(id, filters);
  let pagesRead = 0;
  while (
    !(await within(
      seconds,
      reading.then(() => true),
    ))
  ) {
    // A long PDF is given more time for as long as it gets on.
    const status = await within(
      STATUS_SECONDS,
      pdfTab(id)
        .status()
        .catch(() => undefined),
    );
    const done = status ? (status.progress?.done ?? Infinity) : 0;
    if (done <= pagesRead) throw new WinnowError('timeout', t('tabsTimedOut', seconds));
    pagesRead = done;
  }
  return reading;
}
