import browser from 'webextension-polyfill';
import { hostPattern } from '../../platform/permissions.ts';

/** A request that is open for longer is most likely waiting for news, not for the page's text. */
const MAX_WAIT_MS = 6000;

/** Gives the function that tells whether a tab is waiting for data or a script from the site, until `signal` aborts. */
export function watchRequests(url: string, signal: AbortSignal): (tabId: number) => boolean {
  const open = new Map<string, { tabId: number; since: number }>();
  const filter: browser.WebRequest.RequestFilter = { urls: [hostPattern(url)], types: ['xmlhttprequest', 'script'] };
  const begin = ({ requestId, tabId }: { requestId: string; tabId: number }): undefined =>
    void open.set(requestId, { tabId, since: Date.now() });
  const end = ({ requestId }: { requestId: string }): void => void open.delete(requestId);
  const { onBeforeRequest, onCompleted, onErrorOccurred } = browser.webRequest;
  onBeforeRequest.addListener(begin, filter);
  onCompleted.addListener(end, filter);
  onErrorOccurred.addListener(end, filter);
  signal.addEventListener('abort', () => {
    onBeforeRequest.removeListener(begin);
    onCompleted.removeListener(end);
    onErrorOccurred.removeListener(end);
  });
  return (id) => [...open.values()].some(({ tabId, since }) => tabId === id && Date.now() - since < MAX_WAIT_MS);
}
