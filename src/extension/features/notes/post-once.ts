import browser from 'webextension-polyfill';
import { pause } from '../../../http/retry.ts';
import { WinnowError } from '../../../page/problem.ts';
import { hostPattern } from '../../platform/permissions.ts';

/** The network errors of Chromium and Firefox that come before the first byte is sent. */
const NEVER_CONNECTED =
  /CONNECTION_REFUSED|NAME_NOT_RESOLVED|NAME_RESOLUTION_FAILED|UNKNOWN_HOST|ADDRESS_UNREACHABLE|CONNECTION_TIMED_OUT|ERROR_OFFLINE/;
const REPORT_MS = 1000;
const RULE_ID = 1;

/** Keeps the browser from repeating the request, and tells when it was never sent. One request at a time. */
export async function postOnce<Reply>(url: URL, post: () => Promise<Reply>): Promise<Reply> {
  // A browser silently repeats a request that is lost on a connection that it has used before. So none is kept open,
  // by a header that `fetch` may not set.
  const rule: browser.DeclarativeNetRequest.Rule = {
    id: RULE_ID,
    condition: { urlFilter: `|${url.origin}/`, tabIds: [browser.tabs.TAB_ID_NONE] },
    action: { type: 'modifyHeaders', requestHeaders: [{ header: 'connection', operation: 'set', value: 'close' }] },
  };
  await browser.declarativeNetRequest.updateSessionRules({ removeRuleIds: [RULE_ID], addRules: [rule] });
  try {
    return await watchConnection(url, post);
  } finally {
    // The outcome of the request matters more than a rule that the next one replaces.
    await browser.declarativeNetRequest.updateSessionRules({ removeRuleIds: [RULE_ID] }).catch(() => undefined);
  }
}

/**
 * `fetch` fails in the same way whether a server was down or took the request and hung up. Only the browser's own
 * report tells which, and so whether a retry could make a second copy. `webRequest` cannot be optional: Chromium reports
 * nothing until the extension next loads.
 */
async function watchConnection<Reply>(url: URL, post: () => Promise<Reply>): Promise<Reply> {
  const wasOffline = !navigator.onLine;
  let cause = '';
  const reported = new AbortController();
  const listener = (failed: browser.WebRequest.OnErrorOccurredDetailsType): void => {
    if (failed.tabId >= 0 || failed.method !== 'POST' || failed.url !== url.href) return;
    cause = failed.error;
    reported.abort();
  };
  browser.webRequest.onErrorOccurred.addListener(listener, { urls: [hostPattern(url.href)] });
  try {
    // By the time that a later call is answered, the browser knows of the listener.
    await browser.runtime.getPlatformInfo();
    return await post();
  } catch (error) {
    const { code, message } = error as WinnowError;
    if (code === 'unreachable') await pause(REPORT_MS, reported.signal).catch(() => undefined);
    const unsent = NEVER_CONNECTED.test(cause) || (wasOffline && /INTERNET_DISCONNECTED/.test(cause));
    throw unsent ? new WinnowError('no-connection', message) : error;
  } finally {
    browser.webRequest.onErrorOccurred.removeListener(listener);
  }
}
