import browser from 'webextension-polyfill';
import { WinnowError } from '../../../page/problem.ts';
import { t } from '../../platform/i18n.ts';
import { keepAlive } from '../../platform/keep-alive.ts';
import { pageUrl } from '../../platform/pages.ts';
import { requestAccess } from '../../platform/permissions.ts';
import { hasViewerIcon } from '../../platform/refusal.ts';
import { openStandInsWith } from './closed-tab.ts';

/** A stand-in holds its PDF and the user's choices, and keeps the background page running, for this long after a call. */
const IDLE_MS = 300_000;

interface Hidden {
  url: string;
  ready: Promise<unknown>;
  timer?: ReturnType<typeof setTimeout>;
  close(): void;
}

const hidden = new Map<number, Hidden>();
/** The prompts that are showing, by tab. */
const prompts = new Map<number, Promise<unknown>>();

function createHidden(tabId: number, url: string): Hidden {
  const frame = document.createElement('iframe');
  frame.src = pageUrl('pdf', `?${new URLSearchParams({ tab: String(tabId), url })}`);
  let end = (): void => undefined;
  const closed = new Promise<void>((resolve) => {
    end = resolve;
  });
  const loaded = new Promise((resolve) => frame.addEventListener('load', resolve));
  document.documentElement.append(frame);
  void keepAlive(() => closed);
  return {
    url,
    ready: Promise.race([loaded, closed]),
    close() {
      clearTimeout(this.timer);
      hidden.delete(tabId);
      frame.remove();
      end();
    },
  };
}

export async function openStandIn(tabId: number): Promise<void> {
  await prompts.get(tabId);
  const url = (await browser.tabs.get(tabId)).url?.split('#')[0];
  if (!url) throw new WinnowError('no-access', t('unreachableNoAccess'));
  if (hidden.get(tabId)?.url !== url) hidden.get(tabId)?.close();
  const standIn = hidden.get(tabId) ?? createHidden(tabId, url);
  hidden.set(tabId, standIn);
  clearTimeout(standIn.timer);
  standIn.timer = setTimeout(() => standIn.close(), IDLE_MS);
  await standIn.ready;
}

/**
 * Firefox takes the request only inside the gesture, and shows no prompt for a site that is granted. For a shortcut it
 * may find no window to prompt in. The reading then fails, which opens the popup, and that asks.
 */
function askForSite(tab: browser.Tabs.Tab | undefined): void {
  if (tab?.id === undefined || !tab.url?.startsWith('http') || !hasViewerIcon(tab) || hidden.has(tab.id)) return;
  const { id } = tab;
  const asked = requestAccess({ urls: [tab.url] }).catch(() => undefined);
  prompts.set(
    id,
    asked.then(() => prompts.delete(id)),
  );
}

/** Only Firefox's background page has a document to hold them, and only Firefox needs them. */
export function hostStandIns(): void {
  openStandInsWith(openStandIn);
  // The popup would hide the prompt, and asks by itself.
  browser.commands.onCommand.addListener((name, tab) => name === 'open-popup' || askForSite(tab));
  browser.contextMenus.onClicked.addListener(({ menuItemId }, tab) => menuItemId === 'show-popup' || askForSite(tab));
  browser.action.onClicked.addListener(askForSite);
  browser.tabs.onRemoved.addListener((tabId) => hidden.get(tabId)?.close());
  browser.tabs.onUpdated.addListener((tabId, { status, url }) => {
    // The viewer writes the page number into the address.
    const standIn = hidden.get(tabId);
    if (status === 'loading' && !(url?.includes('#') && url.split('#')[0] === standIn?.url)) standIn?.close();
  });
}
