import pLimit from 'p-limit';
import browser from 'webextension-polyfill';

const IDLE_MS = 3000;

/** A window without the focus, for the pages that draw themselves only while they are on show. */
export class Stage {
  readonly #turn = pLimit(1);
  /** A blank tab keeps the window open from one page to the next. */
  #keeperId: number | undefined;
  #idle: ReturnType<typeof setTimeout> | undefined;

  /** Shows a tab while `work` runs. The tab stays in this window until its owner closes it. */
  show<Result>(tabId: number, work: () => Promise<Result>): Promise<Result> {
    return this.#turn(async () => {
      clearTimeout(this.#idle);
      try {
        await browser.tabs.move(tabId, { windowId: await this.#open(tabId), index: -1 });
        await browser.tabs.update(tabId, { active: true, muted: true });
        return await work();
      } finally {
        this.#idle = setTimeout(() => this.close(), IDLE_MS);
      }
    });
  }

  /** The window goes with its last tab, so one that the user has opened there is not lost. */
  close(): void {
    if (this.#keeperId !== undefined) browser.tabs.remove(this.#keeperId).catch(() => undefined);
    this.#keeperId = undefined;
  }

  async #open(tabId: number): Promise<number> {
    const keeper = this.#keeperId !== undefined && (await browser.tabs.get(this.#keeperId).catch(() => undefined));
    if (keeper) return keeper.windowId as number;
    const { windowId } = await browser.tabs.get(tabId);
    // The same width gives the same layout.
    const { width, height, incognito } = await browser.windows.get(windowId as number);
    const size = width && height ? { width, height } : {};
    const { id, tabs } = await browser.windows.create({ url: 'about:blank', focused: false, incognito, ...size });
    this.#keeperId = tabs?.[0]?.id;
    return id as number;
  }
}
