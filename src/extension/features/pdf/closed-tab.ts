import browser from 'webextension-polyfill';
import type { Envelope } from '../../platform/messaging/protocol.ts';
import { portName } from '../../platform/stand-in.ts';
import { pdfWorker } from './calls.ts';

/** The tabs whose last call from this document went to a stand-in. */
export const stoodIn = new Set<number>();

let openStandIn = (tabId: number): Promise<void> => pdfWorker.standIn(tabId);

/** The background page cannot send itself a message. */
export function openStandInsWith(open: typeof openStandIn): void {
  openStandIn = open;
}

/** Delivers a call to the page that stands in for a tab in Firefox's PDF viewer. */
export async function sendToStandIn(tabId: number, envelope: Envelope): Promise<unknown> {
  await openStandIn(tabId);
  stoodIn.add(tabId);
  return browser.runtime.sendMessage({ ...envelope, standsFor: tabId });
}

/** Opens a port to a tab's session. Make a call to the tab first. */
export function connectToTab(tabId: number, name: string): browser.Runtime.Port {
  return stoodIn.has(tabId)
    ? browser.runtime.connect({ name: portName(name, tabId) })
    : browser.tabs.connect(tabId, { name, frameId: 0 });
}
