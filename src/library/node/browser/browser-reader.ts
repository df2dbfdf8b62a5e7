import { existsSync } from 'node:fs';
import pLimit from 'p-limit';
import type { Browser, HTTPRequest, Page as Tab } from 'puppeteer-core';
import { WinnowError } from '../../../page/problem.ts';
import { clipPage } from '../../clip-page.ts';
import { judgesFor } from '../../judges.ts';
import { DEFAULT_CONCURRENCY } from '../../many.ts';
import { fileAddressOf, isOnWeb, withoutPasswords } from '../address.ts';
import { parseMarkup } from '../domino.ts';
import { type LoadOptions, webAddressOf } from '../load.ts';
import { type CheckRedirect, HttpError, type Network, timedOut } from '../network.ts';
import { markIfGoesOn } from '../partial.ts';
import type { Following, Opened, Reader } from '../reader.ts';
import type { Order } from './in-page.ts';
import { launch } from './launch.ts';
import { readTab } from './read-tab.ts';

/** Scrolling through a long list takes time of its own, on top of the time for loading. */
const MAX_READING_MS = 120_000;

/** An extension may look into closed shadow roots, and a driver may not. */
const OPEN_SHADOWS = `{
  const attach = Element.prototype.attachShadow;
  Element.prototype.attachShadow = function (init) { return attach.call(this, { ...init, mode: 'open' }); };
}`;

/** Has every address that the tab is sent on to checked first. A refusal goes to `onRefusal`. */
async function checkNavigations(tab: Tab, check: CheckRedirect, onRefusal: (error: unknown) => void): Promise<void> {
  let isFirst = true;
  const decide = async (request: HTTPRequest): Promise<void> => {
    if (!request.isNavigationRequest() || request.frame() !== tab.mainFrame()) return request.continue();
    try {
      if (!isFirst) await check(new URL(request.url()));
      isFirst = false;
    } catch (error) {
      onRefusal(error);
      return request.abort();
    }
    return request.continue();
  };
  await tab.setRequestInterception(true);
  tab.on('request', (request) => void decide(request).catch(() => {}));
}

/** `other` is for what a browser does not show as a page, such as a PDF. */
async function navigate(tab: Tab, url: URL, timeoutMs: number): Promise<'page' | 'other'> {
  const response = await tab
    .goto(url.href, { waitUntil: 'domcontentloaded', timeout: timeoutMs })
    .catch((error: Error) => {
      if (error.name === 'TimeoutError') throw timedOut(timeoutMs);
      // This is how a download ends.
      if (/ERR_ABORTED|NS_BINDING_ABORTED/.test(error.message)) return undefined;
      throw new WinnowError(
        'unreachable',
        `The request failed: ${/\b(?:NS_)?ERR\w+/.exec(error.message)?.[0] ?? error.message}.`,
      );
    });
  if (response === undefined) return 'other';
  if (!response || !isOnWeb(url)) return 'page';
  const headers = response.headers();
  if (response.status() >= 400) throw new HttpError(response.status(), response.statusText(), headers['retry-after']);
  return /html/i.test(headers['content-type'] ?? 'html') ? 'page' : 'other';
}

async function openIn(
  tab: Tab,
  url: URL,
  options: LoadOptions,
  network: Network,
  following?: Following,
): Promise<Opened | undefined> {
  tab.on('dialog', (dialog) => void dialog.dismiss().catch(() => {}));
  await tab.evaluateOnNewDocument(OPEN_SHADOWS);
  if ((await network.inTurn(url, () => navigate(tab, url, network.timeoutMs))) === 'other') return undefined;
  const orderFor = (address: string): Order => ({
    url: String(options.url ?? address),
    wanted: following?.wanted ?? 'next',
  });
  const { captured, leads } = await readTab(tab, orderFor, network.timeoutMs);
  return {
    url: withoutPasswords(tab.url()),
    leads,
    async clip(wanted) {
      if ('problem' in captured) throw new WinnowError(captured.problem.code, captured.problem.message);
      const result = await clipPage(captured.page, judgesFor(parseMarkup('')), wanted);
      if (!following) await markIfGoesOn(result, leads?.pager);
      return result;
    },
  };
}

/** Gives nothing for what is no page. The tab is closed whatever happens, be it a script that never ends. */
async function render(
  browser: Browser,
  url: URL,
  options: LoadOptions,
  network: Network,
  following?: Following,
): Promise<Opened | undefined> {
  const { signal, timeoutMs } = network;
  signal?.throwIfAborted();
  // A tab behind another draws nothing as it is scrolled.
  const tab = await browser.newPage({ type: 'window' });
  let stop: (reason: unknown) => void = () => {};
  const stopped = new Promise<never>((_, reject) => {
    stop = reject;
  });
  const abort = (): void => stop(signal?.reason);
  let timer: NodeJS.Timeout | undefined;
  tab.once('domcontentloaded', () => {
    timer = setTimeout(() => stop(timedOut(MAX_READING_MS)), Math.max(timeoutMs, MAX_READING_MS));
  });
  signal?.addEventListener('abort', abort);
  try {
    if (following) await checkNavigations(tab, following.checkRedirect, stop);
    return await Promise.race([stopped, openIn(tab, url, options, network, following)]);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', abort);
    await tab.close().catch(() => {});
  }
}

/** Reads pages in one browser. `plain` takes those that a browser adds nothing to. */
export async function browserReader(plain: Reader, options: LoadOptions, network: Network): Promise<Reader> {
  const browser = await launch();
  const inTurn = pLimit(DEFAULT_CONCURRENCY);
  return {
    async open(source, following) {
      if (typeof source !== 'string' && !(source instanceof URL))
        throw new WinnowError('bad-option', 'A browser needs a file or an address, and cannot read a stream.');
      const url = webAddressOf(source, network) ?? fileAddressOf(String(source));
      const isPage = isOnWeb(url) || (/\.x?html?$/i.test(url.pathname) && existsSync(url));
      const opened = isPage && (await inTurn(() => render(browser, url, options, network, following)));
      return opened || plain.open(source, following);
    },
    close: () => browser.close(),
  };
}
