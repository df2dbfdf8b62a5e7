import { setTimeout as pause } from 'node:timers/promises';
import type { Browser, Page } from 'puppeteer-core';
import type { Command } from '../../scripts/build/manifest.ts';
import type { Desktop } from './desktop.ts';

export type { Command };

export const welcomePath = '/src/extension/pages/welcome/index.html';

/** Optional permissions, as if the user had already allowed them. */
export interface Grant {
  permissions?: string[];
  origins?: string[];
}

export interface HostOptions {
  /** Holds the profile, the downloads and a copy of the build. */
  folder: string;
  grant?: Grant | undefined;
  /** Lets the extension run in private windows. */
  privateWindows?: boolean | undefined;
  /** Leaves the welcome page open. Otherwise it is closed before a test starts. */
  keepWelcome?: boolean | undefined;
  /** The language of the browser's own interface, such as `ar`. */
  language?: string | undefined;
  /** Where the browser opens real windows. Without one it is headless. */
  desktop?: Desktop | undefined;
}

/** What differs between the browsers in driving the extension. */
export interface BrowserHost {
  browser: Browser;
  origin: string;
  /** Installs the build, or updates it under the open tabs. */
  install(): Promise<void>;
  /** Opens one of the extension's pages in a window of its own. */
  openWindow(url: string): Promise<Page>;
  press(page: Page, command: Command, shortcut: string): Promise<void>;
  /** On a desktop: gives the page's window the keyboard. */
  raise(page: Page): Promise<void>;
  /** On a desktop: answers the permission prompt that the page has asked for. */
  answerPrompt(page: Page, desktop: Desktop, allow: boolean): Promise<void>;
  clickToolbar(page: Page): Promise<void>;
  clickMenu(page: Page, id: string): Promise<void>;
  openPopup(page: Page): Promise<Page>;
  clipboard(): Promise<{ text: string; html: string }>;
  setClipboard(text: string): Promise<void>;
  /** Puts the closed shadow root of the element that matches `selector` in the page's `window.winnowTestRoot`. */
  exposeShadowRoot(page: Page, selector: string): Promise<void>;
  stopWorker(): Promise<void>;
  /** Firefox only: runs a function body with the browser's own privileges. */
  inBrowser?(body: string): Promise<any>;
}

/** The first truthy answer. Failures count as "not yet". */
export async function until<Value>(
  what: string,
  ask: () => Value | Promise<Value>,
  everyMs = 25,
): Promise<NonNullable<Value>> {
  const deadline = Date.now() + 60_000;
  let cause: unknown;
  while (Date.now() < deadline) {
    try {
      const answer = await ask();
      if (answer) return answer;
    } catch (error) {
      cause = error;
    }
    await pause(everyMs);
  }
  throw new Error(`Timed out waiting for ${what}.`, { cause });
}
