import browser from 'webextension-polyfill';
import { pageTab } from '../platform/messaging/page.ts';
import type { Notice } from '../platform/notice.ts';
import { leaveNotice } from '../platform/toolbar.ts';

/** Shows a notice on the page, or at the toolbar button where no script can run. Never throws. */
export async function notify(tabId: number, notice: Notice): Promise<void> {
  try {
    await pageTab(tabId).notify(notice);
  } catch {
    const tab = await browser.tabs.get(tabId).catch(() => activeTab());
    if (tab) await leaveNotice(tab, notice).catch(() => undefined);
  }
}

async function activeTab(): Promise<browser.Tabs.Tab | undefined> {
  return (await browser.tabs.query({ active: true, lastFocusedWindow: true }))[0];
}
