import puppeteer, { type Browser, type LaunchOptions } from 'puppeteer-core';
import { sandboxFlags } from '../../src/library/node/browser/installed.ts';
import { findBrowser } from './find.ts';

const patience = { timeout: 120_000, protocolTimeout: 300_000 };

export async function startChromium(options: LaunchOptions = {}): Promise<Browser> {
  return puppeteer.launch({
    executablePath: await findBrowser('chromium'),
    pipe: true,
    ...patience,
    ...options,
    args: [...sandboxFlags(), '--disable-component-update', ...(options.args ?? [])],
  });
}

/** Firefox otherwise wipes a temporary add-on's storage when it quits. */
export const keepAddOnData = {
  'extensions.webextensions.keepStorageOnUninstall': true,
  'extensions.webextensions.keepUuidOnUninstall': true,
};

/** Under automation Firefox fakes the focus, and typing would not reach the popup. */
export const realFocus = { 'focusmanager.testmode': false, 'remote.prefs.recommended': false };

export async function startFirefox(options: LaunchOptions = {}): Promise<Browser> {
  return puppeteer.launch({
    browser: 'firefox',
    executablePath: await findBrowser('firefox'),
    ...patience,
    ...options,
  });
}
