import pLimit from 'p-limit';
import browser from 'webextension-polyfill';

/** The tab that keeps the window open from one page to the next. */
const BLANK = 'about:blank';
const IDLE_MS = 3000;

/** A window without the focus, for the pages that draw themselves only while they are on show. */
export class Stage {
  readonly #turn = pLimit(1);
  #window: Promise<number | undefined> | undefined;
  #idle: ReturnType<typeof setTimeout> | undefined;

  /** Shows a tab while `work` runs. The tab stays in this window until its owner closes it. */
  show<Result>(tabId: number, work: () => Promise<Result>): Promise<Result> {
    return this.#turn(async () => {
      clearTimeout(this.#idle);
      try {
        const windowId = await this.#open(tabId);
        await browser.tabs.move(tabId, { windowId: windowId as number, index: -1 });
        await browser.tabs.update(tabId, { active: true, muted: true });
        return await work();
      } finally {
        this.#idle = setTimeout(() => this.close(), IDLE_MS);
      }
    });
  }

  close(): void {
    this.#window?.then((id) => (id === undefined ? undefined : browser.windows.remove(id))).catch(() => undefined);
    this.#window = undefined;
  }

  async #open(tabId: number): Promise<number | undefined> {
    const known = await this.#window;
    // The user may have closed it.
    if (known !== undefined && (await browser.windows.get(known).catch(() => undefined))) return known;
    const { windowId } = await browser.tabs.get(tabId);
    // The same width gives the same layout.
    const { width, height, incognito } = await browser.windows.get(windowId as number);
    const size = width && height ? { width, height } : {};
    this.#window = browser.windows.create({ url: BLANK, focused: false, incognito, ...size }).then(({ id }) => id);
    return this.#window;
  }
}
