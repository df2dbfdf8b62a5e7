import browser from 'webextension-polyfill';
import { pageUrl } from '../../platform/pages.ts';

/** All the pages of an article or thread, or the pages that the navigation lists. */
export type Reach = 'piece' | 'section';

export async function openFollowPage(tabId: number, reach: Reach): Promise<void> {
  const { index, windowId, incognito } = await browser.tabs.get(tabId);
  // Chromium shows an extension's pages only in ordinary windows.
  const place = incognito && !import.meta.env.FIREFOX ? {} : { windowId, index: index + 1, openerTabId: tabId };
  await browser.tabs.create({ url: pageUrl('follow', `?tab=${tabId}&reach=${reach}`), ...place });
}
