import { cpSync, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Browser, ElementHandle, Page } from 'puppeteer-core';
import { browserNames as allBrowsers, type BrowserName } from '../../scripts/browser/find.ts';
import { distFolder } from '../../scripts/build/extension.ts';
import { targetOf } from '../../scripts/build/manifest.ts';
import { startChromiumHost } from './chromium-host.ts';
import { type Desktop, startDesktop } from './desktop.ts';
import { gotoPrivileged, startFirefoxHost } from './firefox-host.ts';
import { type BrowserHost, type Command, type HostOptions, until } from './host.ts';

export type { BrowserName };

/** Both, unless WINNOW_BROWSERS names one. */
export const browserNames = allBrowsers.filter((name) => (process.env.WINNOW_BROWSERS ?? name).includes(name));

const starters = { chromium: startChromiumHost, firefox: startFirefoxHost };

/** The built extension in a real browser, driven as a user would. No debugger stays on its worker. */
export class Extension {
  readonly name: BrowserName;
  readonly #options: HostOptions;
  readonly #opened: Page[] = [];
  #host: BrowserHost;
  #control: Promise<Page> | undefined;
  #shortcuts: Record<string, string> | undefined;

  constructor(name: BrowserName, options: HostOptions, host: BrowserHost) {
    this.name = name;
    this.#options = options;
    this.#host = host;
  }

  get browser(): Browser {
    return this.#host.browser;
  }

  get origin(): string {
    return this.#host.origin;
  }

  /** The real keyboard and mouse. Launch with `headed`. */
  get desktop(): Desktop {
    if (!this.#options.desktop) throw new Error('This browser is headless.');
    return this.#options.desktop;
  }

  get downloads(): string {
    return join(this.#options.folder, 'downloads');
  }

  /** Opens a web page in a new tab. */
  async open(url: string): Promise<Page> {
    const page = await this.browser.newPage();
    this.#opened.push(page);
    if (/^(https?|file):/.test(url) || this.name === 'chromium') await page.goto(url, { timeout: 120_000 });
    else await gotoPrivileged(page, url);
    return page;
  }

  /** Opens a web page in a private window. Launch with `privateWindows`. */
  async openPrivate(url: string): Promise<Page> {
    const before = new Set(await this.browser.pages());
    await this.evaluate((address) => chrome.windows.create({ url: address, incognito: true }), url);
    const page = await until(url, async () =>
      (await this.browser.pages()).find((each) => !before.has(each) && each.url() === url),
    );
    this.#opened.push(page);
    await page.waitForFunction(`document.readyState === 'complete'`);
    return page;
  }

  /** Closes what a test opened, and puts the settings back to their defaults. */
  async reset(): Promise<void> {
    for (const page of this.#opened.splice(0).reverse())
      if (!page.isClosed()) await page.close().catch(() => undefined);
    await this.evaluate(() => chrome.storage.local.clear());
  }

  /** Presses the keys that the browser has bound to a command, which grants `activeTab`. */
  async press(page: Page, command: Command): Promise<void> {
    const shortcut = (await this.shortcuts())[command];
    if (!shortcut) throw new Error(`${this.name} has bound no keys to ${command}.`);
    await (this.#options.desktop ? this.pressKeys(page, shortcut) : this.#host.press(page, command, shortcut));
  }

  /** Presses real keys, such as `Alt+Shift+Q`, on a page. Launch with `headed`. */
  async pressKeys(page: Page, ...keys: string[]): Promise<void> {
    await this.raise(page);
    await this.desktop.press(...keys);
  }

  /** Brings a page to the front, with the keyboard's focus. Launch with `headed`. */
  async raise(page: Page): Promise<void> {
    await until('the page to have the focus', async () => {
      await this.#host.raise(page);
      return page.evaluate('document.hasFocus()');
    });
  }

  /** Answers the browser's own permission prompt, for a page that had the focus when it asked. Launch with `headed`. */
  answerPrompt(page: Page, answer: 'allow' | 'deny'): Promise<void> {
    return this.#host.answerPrompt(page, this.desktop, answer === 'allow');
  }

  async shortcuts(): Promise<Record<string, string>> {
    this.#shortcuts ??= Object.fromEntries(
      (await this.evaluate(() => chrome.commands.getAll())).map(({ name, shortcut }) => [name, shortcut]),
    );
    return this.#shortcuts ?? {};
  }

  /** Gives a command other keys, as the browser's page of shortcuts does. */
  async bind(commandName: string, keybinding: string): Promise<void> {
    this.#shortcuts = undefined;
    if (this.name === 'firefox')
      return this.evaluate((change) => (chrome.commands as any).update(change), {
        name: commandName,
        shortcut: keybinding,
      });
    const change = JSON.stringify({ extensionId: new URL(this.origin).host, commandName, keybinding });
    await (await this.open('chrome://extensions/shortcuts')).evaluate(
      `chrome.developerPrivate.updateExtensionCommand(${change})`,
    );
  }

  clickToolbar(page: Page): Promise<void> {
    return this.#host.clickToolbar(page);
  }

  clickMenu(page: Page, id: string): Promise<void> {
    return this.#host.clickMenu(page, id);
  }

  /** The popup for a page, once it has drawn itself. Close it when done. */
  async openPopup(page: Page): Promise<Page> {
    const popup = await this.#host.openPopup(page);
    this.#opened.push(popup);
    await until('the popup', () => popup.evaluate(`Boolean(document.querySelector('main'))`));
    return popup;
  }

  /** The pages lie beside the options page, whose place differs between releases. */
  #pageUrl(name: string): string {
    const { options_ui } = JSON.parse(readFileSync(join(this.#options.folder, 'build/manifest.json'), 'utf8'));
    return `${this.origin}/${options_ui.page.replace('/options/', `/${name}/`)}`;
  }

  /** Opens one of the extension's pages, in a window of its own. */
  async openPage(name: 'options' | 'tabs' | 'follow' | 'history' | 'popup' | 'welcome', suffix = ''): Promise<Page> {
    const page = await this.#host.openWindow(this.#pageUrl(name) + suffix);
    this.#opened.push(page);
    return page;
  }

  /** Runs a function in an extension page, where `chrome` is the extension API in both browsers. */
  async evaluate<Result, Values extends unknown[]>(
    run: (...values: Values) => Result,
    ...values: Values
  ): Promise<Awaited<Result>> {
    this.#control ??= this.#host.openWindow(this.#pageUrl('options'));
    const json = await (await this.#control).evaluate(
      // tsx wraps inner functions in calls of `__name`.
      `(async (__name = (inner) => inner) => JSON.stringify([await (${run})(...${JSON.stringify(values)})]))()`,
    );
    return JSON.parse(json as string)[0];
  }

  /** Replaces a section of the settings. Fields left out take their defaults. */
  setSettings(section: string, value: object): Promise<void> {
    return this.evaluate((items) => chrome.storage.local.set(items), {
      [`settings.${section}`]: { version: 1, value },
    });
  }

  clipboard(): Promise<{ text: string; html: string }> {
    return this.#host.clipboard();
  }

  setClipboard(text: string): Promise<void> {
    return this.#host.setClipboard(text);
  }

  /** Does what should copy something, and gives the text that then reaches the clipboard. */
  async copied(action: () => Promise<unknown>): Promise<string> {
    const before = `before the copy ${Math.random()}`;
    await this.setClipboard(before);
    await until('the clipboard to be set', async () => (await this.clipboard()).text === before);
    await action();
    return until('a copy', async () => {
      const { text } = await this.clipboard();
      return text === before ? undefined : text;
    });
  }

  copyPage(page: Page): Promise<string> {
    return this.copied(() => this.press(page, 'copy-page')).catch(async (cause) => {
      throw new Error(`Nothing was copied. Winnow said: ${await this.lastWord(page)}`, { cause });
    });
  }

  /** What Winnow says about a page: on it, or where no script can run, in the popup or at the toolbar button. */
  async lastWord(page: Page): Promise<string> {
    const toast = await this.toast(page).catch(() => '');
    const toolbar = await this.evaluate(async () => {
      const popups = chrome.extension.getViews({ type: 'popup' }).map((view) => view.document.body?.textContent);
      const tabs = await chrome.tabs.query({});
      const titles = await Promise.all(tabs.map(({ id }) => chrome.action.getTitle({ tabId: id })));
      return [...popups, ...titles.filter((title) => title !== 'Winnow')];
    });
    return [toast, ...toolbar].filter(Boolean).join('\n');
  }

  /** The closed shadow root of one of our overlays, such as `reader`, if it is showing. */
  async overlay(page: Page, name: string): Promise<ElementHandle<ShadowRoot> | null> {
    await this.#host.exposeShadowRoot(page, `[data-winnow="${name}"]`);
    const root = await page.evaluateHandle(
      '{ const root = window.winnowTestRoot; delete window.winnowTestRoot; root }',
    );
    return root.asElement() as ElementHandle<ShadowRoot> | null;
  }

  /** The text of the toast on a page, or an empty string. */
  async toast(page: Page): Promise<string> {
    const root = await this.overlay(page, 'toast');
    return (
      (await root?.evaluate((each) => [...each.querySelectorAll('p')].map((line) => line.textContent).join('\n'))) ?? ''
    );
  }

  /** Waits for a toast that is not about progress. */
  nextToast(page: Page): Promise<string> {
    return until('a toast', async () => {
      const done = await (await this.overlay(page, 'toast'))?.$('.toast:not(.progress)');
      return done && this.toast(page);
    });
  }

  /** Runs a function body with Firefox's own privileges. */
  inFirefox(body: string): Promise<any> {
    if (!this.#host.inBrowser) throw new Error(`This is ${this.name}.`);
    return this.#host.inBrowser(body);
  }

  /** As the browser does when the worker is idle. The next event starts it again. */
  stopWorker(): Promise<void> {
    return this.#host.stopWorker();
  }

  /** Installs the build again under the open tabs, as an update does. The extension's own pages close. */
  async update(manifestChanges: object = {}): Promise<void> {
    const manifest = JSON.parse(readFileSync(join(distFolder(targetOf[this.name]), 'manifest.json'), 'utf8'));
    writeFileSync(
      join(this.#options.folder, 'build/manifest.json'),
      JSON.stringify({ ...manifest, ...manifestChanges }),
    );
    // Asking for the keys afterwards would open a window, and Firefox sends a command to the newest one.
    await this.shortcuts();
    if (Object.keys(manifestChanges).length > 0) this.#shortcuts = undefined;
    await this.#closeControl();
    await this.#host.install();
  }

  /** Puts today's build in place of the one that it was launched with, in the same profile. */
  async upgrade(): Promise<void> {
    const build = join(this.#options.folder, 'build');
    await rm(build, { recursive: true });
    cpSync(distFolder(targetOf[this.name]), build, { recursive: true });
    await this.#closeControl();
    await this.#host.install();
    this.#shortcuts = undefined;
    await this.shortcuts();
    await this.#closeControl();
  }

  async #closeControl(): Promise<void> {
    await (await this.#control)?.close();
    this.#control = undefined;
  }

  /** Quits the browser and starts it again with the same profile. */
  async restart(): Promise<void> {
    await this.browser.close();
    this.#control = undefined;
    this.#host = await starters[this.name](this.#options);
  }

  async close(): Promise<void> {
    await this.browser.close();
    this.#options.desktop?.close();
    // Firefox may still be writing to its profile.
    await rm(this.#options.folder, { recursive: true, force: true, maxRetries: 20, retryDelay: 250 });
  }
}

interface LaunchOptions extends Omit<HostOptions, 'folder' | 'desktop'> {
  /** The browser has real windows on a virtual screen, and shortcuts are pressed with real keys. */
  headed?: boolean;
  /** The folder of another build than today's. */
  build?: string;
}

export async function launchExtension(
  name: BrowserName,
  { headed, build = distFolder(targetOf[name]), ...given }: LaunchOptions = {},
): Promise<Extension> {
  const folder = mkdtempSync(join(tmpdir(), 'winnow-'));
  cpSync(build, join(folder, 'build'), { recursive: true });
  mkdirSync(join(folder, 'downloads'));
  const options = { ...given, folder, desktop: headed ? await startDesktop() : undefined };
  const host = await starters[name](options).catch((error) => {
    options.desktop?.close();
    throw error;
  });
  const extension = new Extension(name, options, host);
  // Asked now, so that no window opens in the middle of a test.
  await extension.shortcuts();
  return extension;
}
