import type { Browser, CDPSession, Page } from 'puppeteer-core';
import { launchChromium } from '../../test/support/browsers.ts';

const LOAD_TIMEOUT_MS = 60_000;
/** A renderer that loads page after page grows and slows, so it is replaced. */
const PAGES_PER_BROWSER = 40;
/** Style sheets are asked for and refused; blocking the rest by policy spares thousands of failed requests. */
const POLICY =
  "default-src 'none'; style-src * 'unsafe-inline'; img-src data:; sandbox allow-same-origin allow-scripts";

/** One renderer serves every site, since starting a process for each page takes longer than loading it. */
function launchForSavedPages(): Promise<Browser> {
  return launchChromium({
    args: ['--disable-site-isolation-trials', '--renderer-process-limit=1', '--disable-back-forward-cache'],
    protocolTimeout: 600_000,
  });
}

/** A tab that shows saved pages at their own addresses, with scripts off and every other request refused. */
export class SavedPageTab {
  private body: Buffer | undefined;
  readonly page: Page;
  readonly session: CDPSession;

  private constructor(page: Page, session: CDPSession) {
    this.page = page;
    this.session = session;
    session.on('Fetch.requestPaused', ({ requestId }) => {
      const { body } = this;
      this.body = undefined;
      const responseHeaders = [
        { name: 'Content-Type', value: 'text/html; charset=utf-8' },
        { name: 'Content-Security-Policy', value: POLICY },
      ];
      // An empty answer to a refresh or redirect leaves the page in place.
      const answer = body
        ? { responseCode: 200, responseHeaders, body: body.toString('base64') }
        : { responseCode: 204 };
      session.send('Fetch.fulfillRequest', { requestId, ...answer }).catch(() => undefined);
    });
  }

  static async open(browser: Browser): Promise<SavedPageTab> {
    const page = await browser.newPage();
    const session = await page.createCDPSession();
    await session.send('Fetch.enable', { patterns: [{ resourceType: 'Document' }] });
    return new SavedPageTab(page, session);
  }

  async load(url: string, html: Buffer): Promise<void> {
    const address = url.replace(/#.*/, '');
    this.body = html;
    await this.page.goto(address, { waitUntil: 'load', timeout: LOAD_TIMEOUT_MS });
    await this.run('new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)))');
  }

  async run<Result>(expression: string): Promise<Result> {
    const { result, exceptionDetails } = await this.session.send('Runtime.evaluate', {
      expression,
      awaitPromise: true,
      returnByValue: true,
    });
    if (exceptionDetails) throw new Error(exceptionDetails.exception?.description ?? exceptionDetails.text);
    return result.value;
  }
}

/** Hands each item a tab to load its page in, in `lanes` browsers at once. */
export async function visitSavedPages<Item>(
  items: Item[],
  lanes: number,
  visit: (tab: SavedPageTab, item: Item, index: number) => Promise<void>,
): Promise<void> {
  const pending = [...items.entries()];
  const lane = async (): Promise<void> => {
    while (pending.length > 0) {
      const batch = pending.splice(0, PAGES_PER_BROWSER);
      const browser = await launchForSavedPages();
      try {
        const tab = await SavedPageTab.open(browser);
        for (const [index, item] of batch) {
          await visit(tab, item, index);
          if (index % 200 === 199) console.error(`${index + 1} of ${items.length} pages`);
        }
      } finally {
        await browser.close();
      }
    }
  };
  await Promise.all(Array.from({ length: lanes }, lane));
}
