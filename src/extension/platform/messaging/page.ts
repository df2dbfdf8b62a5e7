import browser from 'webextension-polyfill';
import type { PageCalls } from '../../content/page-calls.ts';
import type { Envelope } from './protocol.ts';
import { tabClient } from './tab.ts';

/** The tab's session, from the worker or an extension page. */
export const pageTab = tabClient<PageCalls>('page');

/** Reaches only a tab that Winnow's script is in already. */
export function resetTab(tabId: number): Promise<unknown> {
  return browser.tabs.sendMessage(tabId, { to: 'tab', feature: 'page', call: 'reset' } satisfies Envelope);
}
