import browser from 'webextension-polyfill';
import type { Notice } from './notice.ts';
import { pageUrl } from './pages.ts';

const GREEN = '#1c6b4f';

const noticeKey = (tabId: number): string => `notice.${tabId}`;

/** Marks the toolbar button, and for a failure opens the popup to explain. Browsers clear the mark on navigation. */
export async function leaveNotice({ id: tabId, active }: browser.Tabs.Tab, notice: Notice): Promise<void> {
  if (tabId === undefined) return;
  const failed = notice.tone === 'error';
  await Promise.all([
    browser.action.setBadgeText({ tabId, text: notice.tone === 'success' ? '✓' : '!' }),
    browser.action.setBadgeBackgroundColor({ tabId, color: failed ? '#b3261e' : GREEN }),
    browser.action.setTitle({ tabId, title: notice.message }),
    browser.storage.session.set({ [noticeKey(tabId)]: notice }),
  ]);
  if (failed && active) await showPopup(tabId);
}

/** Shows on the toolbar button how far some work has come, or with null clears that. */
export async function showPercent(tabId: number, percent: number | null): Promise<void> {
  await Promise.all([
    browser.action.setBadgeText({ tabId, text: percent === null ? null : `${percent}%` }),
    browser.action.setBadgeBackgroundColor({ tabId, color: GREEN }),
  ]);
}

/** The notice left for a tab, once. */
export async function takeNotice(tabId: number): Promise<Notice | undefined> {
  const key = noticeKey(tabId);
  if (!/[✓!]/.test(await browser.action.getBadgeText({ tabId }))) return undefined;
  const stored = await browser.storage.session.get(key);
  await Promise.all([
    browser.action.setBadgeText({ tabId, text: null }),
    browser.action.setTitle({ tabId, title: browser.runtime.getManifest().name }),
    browser.storage.session.remove(key),
  ]);
  return stored[key] as Notice | undefined;
}

/** Opens the popup, even when a click on the button is set to copy at once. */
export async function showPopup(tabId: number): Promise<void> {
  const usual = browser.action.getPopup({});
  // Not awaited, so that Firefox still sees the gesture.
  void browser.action.setPopup({ tabId, popup: pageUrl('popup') });
  try {
    await browser.action.openPopup();
  } finally {
    await browser.action.setPopup({ tabId, popup: import.meta.env.FIREFOX ? null : await usual });
  }
}
