import browser from 'webextension-polyfill';
import type { Envelope } from '../../platform/messaging/protocol.ts';
import { pageUrl } from '../../platform/pages.ts';

let opening: Promise<void> | undefined;
let closing: Promise<void> | undefined;
let closeTimer: ReturnType<typeof setTimeout> | undefined;
let closeAt = 0;

function close(): void {
  closing = chrome.offscreen.closeDocument().catch(() => undefined);
}

async function open(): Promise<void> {
  // A page that is on its way out still counts as open.
  await closing;
  if ((await chrome.runtime.getContexts({ contextTypes: ['OFFSCREEN_DOCUMENT'] })).length > 0) return;
  const justification = 'A service worker has no clipboard, and cannot start a thread for the search model.';
  await chrome.offscreen.createDocument({
    url: pageUrl('offscreen'),
    reasons: ['CLIPBOARD', 'WORKERS'],
    justification,
  });
}

/** Starts Chromium's one offscreen page, and keeps it for at least `lingerMs`. */
export function openOffscreen(lingerMs: number): Promise<void> {
  closeAt = Math.max(closeAt, Date.now() + lingerMs);
  clearTimeout(closeTimer);
  closeTimer = setTimeout(close, closeAt - Date.now());
  opening ??= open().finally(() => {
    opening = undefined;
  });
  return opening;
}

export function sendOffscreen(envelope: Envelope): Promise<unknown> {
  return browser.runtime.sendMessage(envelope);
}
