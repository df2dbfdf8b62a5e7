import pLimit from 'p-limit';
import browser from 'webextension-polyfill';
import type { Pager } from '../../../follow/pager.ts';
import { pause } from '../../../http/retry.ts';
import { pageKey } from '../../../page/address.ts';
import { WinnowError } from '../../../page/problem.ts';
import { t } from '../../platform/i18n.ts';
import { readTab, type TabContent } from '../tabs/read-tab.ts';
import { followTab, type Start } from './calls.ts';
import type { Reach } from './open.ts';
import { type Probe, probe } from './probe.ts';
import { watchRequests } from './requests.ts';
import { Stage } from './stage.ts';

/** The user's own tab, and what it showed. */
export interface Origin extends Start {
  tab: browser.Tabs.Tab & { id: number };
}

export interface PageContent extends TabContent {
  pager: Pager | undefined;
}

const AT_ONCE = 4;
const TIMEOUT_SECONDS = 30;
const POLL_MS = 100;
/** A picture or an advert that never arrives does not hold a page up for longer than this. */
const MAX_LOAD_MS = 5000;
/** Firefox calls a new tab complete before it has begun to load. */
const UNREACHABLE_MS = 2000;
const MAX_DRAW_MS = 12_000;
/** How long a page's text must stay the same. In the background, timers fire only once a second. */
const QUIET_MS = { scripts: 200, timers: 1300, empty: 4000 };
const MIN_CHARS = 100;
const MAX_SIGN_IN_CHARS = 500;

const looksEmpty = ({ hasScripts, isBusy, mainChars }: Probe): boolean =>
  hasScripts && (isBusy || mainChars < MIN_CHARS);

const timedOut = (): WinnowError => new WinnowError('timeout', t('followTimedOut', TIMEOUT_SECONDS));

async function look(tabId: number): Promise<Probe | undefined> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  // A page that is busy, or shows a dialog, never answers.
  const silence = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(timedOut()), TIMEOUT_SECONDS * 1000);
  });
  const answer = browser.scripting
    .executeScript({ target: { tabId }, func: probe, injectImmediately: true })
    .catch(() => []);
  const injections = await Promise.race([answer, silence]).finally(() => clearTimeout(timer));
  const seen = injections[0]?.result as Probe | undefined;
  return seen?.url.startsWith('http') ? seen : undefined;
}

function refuseOtherThanAsked({ url, status, asksForPassword, chars }: Probe, asked: string): void {
  const isSignIn = asksForPassword && (pageKey(url) !== pageKey(asked) || chars < MAX_SIGN_IN_CHARS);
  if (isSignIn || status === 401) throw new WinnowError('sign-in', t('followSignIn'));
  if (status >= 400) throw new WinnowError('http-status', t('followStatus', String(status)));
  if (new URL(url).hostname !== new URL(asked).hostname) throw new WinnowError('other-site', t('followOtherSite'));
}

/** Reads a site's pages in tabs of its own, so that they have the user's login, their styles and their scripts. */
export class SiteReader {
  readonly #origin: Origin;
  readonly #reach: Reach;
  readonly #limit = pLimit(AT_ONCE);
  readonly #stage = new Stage();
  readonly #opened = new Set<number>();
  readonly #isFetching: (tabId: number) => boolean;

  /** Needs access to the site. Its tabs close when `closed` aborts. */
  constructor(origin: Origin, reach: Reach, closed: AbortSignal) {
    this.#origin = origin;
    this.#reach = reach;
    this.#isFetching = watchRequests(origin.url, closed);
    closed.addEventListener('abort', () => {
      for (const id of this.#opened) this.#close(id);
      this.#stage.close();
    });
  }

  /** The page that the user is on is read where it is, with what they have opened and corrected. */
  async read(url: string, signal: AbortSignal): Promise<PageContent> {
    const own = await browser.tabs.get(this.#origin.tab.id).catch(() => undefined);
    const isOpen = own?.url && !own.discarded && pageKey(own.url) === pageKey(url);
    return isOpen ? this.#content(this.#origin.tab.id) : this.#limit(() => this.#visit(url, own, signal));
  }

  async #content(tabId: number): Promise<PageContent> {
    const content = await readTab(tabId, this.#origin.filters);
    const pager = this.#reach === 'piece' ? await followTab(tabId).pager() : null;
    return { ...content, pager: pager ?? undefined };
  }

  #close(tabId: number): void {
    if (this.#opened.delete(tabId)) browser.tabs.remove(tabId).catch(() => undefined);
  }

  async #visit(url: string, own: browser.Tabs.Tab | undefined, cancelled: AbortSignal): Promise<PageContent> {
    cancelled.throwIfAborted();
    const { windowId, cookieStoreId } = own ?? this.#origin.tab;
    // A Firefox container has a login of its own.
    const container = cookieStoreId?.startsWith('firefox-container') && { cookieStoreId };
    const id = (await browser.tabs.create({ url, windowId, active: false, ...container })).id as number;
    this.#opened.add(id);
    const close = (): void => this.#close(id);
    cancelled.addEventListener('abort', close);
    try {
      cancelled.throwIfAborted();
      return await this.#readOpened(id, url);
    } finally {
      cancelled.removeEventListener('abort', close);
      close();
    }
  }

  async #readOpened(id: number, url: string): Promise<PageContent> {
    const seen = await this.#drawn(id, url, false);
    // No script runs in a PDF or on an error page, and reading the tab says which it is.
    if (!seen) return this.#content(id);
    if (!seen.waitsForFrame && !looksEmpty(seen)) {
      const content = await this.#content(id);
      // Only a tab on show can be scrolled through.
      if (content.page.shortfalls.length === 0) return content;
    }
    return this.#stage.show(id, async () => {
      const shown = await this.#drawn(id, url, true);
      const content = await this.#content(id);
      // Some systems count a window behind another as hidden.
      const unseen = shown?.waitsForFrame ? [{ code: 'not-shown', message: t('followNotShown') }] : [];
      return { ...content, problems: [...content.problems, ...unseen] };
    });
  }

  /** Waits until the tab has loaded, and its scripts have stopped adding text. Gives nothing if no script can run there. */
  async #drawn(id: number, url: string, isShown: boolean): Promise<Probe | undefined> {
    const began = Date.now();
    let [last, changedAt, parsedAt]: [Probe | undefined, number, number] = [undefined, began, Infinity];
    for (; ; await pause(POLL_MS)) {
      const tab = await browser.tabs.get(id).catch(() => {
        throw new WinnowError('tab-closed', t('followClosed'));
      });
      const seen = await look(id);
      const now = Date.now();
      const isLoading = tab.status !== 'complete' && now - parsedAt < MAX_LOAD_MS;
      if (seen?.isParsed) parsedAt = Math.min(parsedAt, now);
      if (isLoading || seen?.chars !== last?.chars || this.#isFetching(id)) changedAt = now;
      last = seen;
      if (!seen && now - changedAt > UNREACHABLE_MS) {
        if (tab.url?.startsWith(new URL(url).origin)) return undefined;
        throw new WinnowError('other-site', t('followOtherSite'));
      }
      if (!seen?.isParsed || isLoading) {
        if (now - began > TIMEOUT_SECONDS * 1000) throw timedOut();
        continue;
      }
      refuseOtherThanAsked(seen, url);
      const wait = isShown && looksEmpty(seen) ? 'empty' : seen.hasSetTimers && !isShown ? 'timers' : 'scripts';
      if (!seen.hasScripts || now - changedAt >= QUIET_MS[wait] || now - parsedAt > MAX_DRAW_MS) return seen;
    }
  }
}
