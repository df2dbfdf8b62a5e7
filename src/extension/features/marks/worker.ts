import * as v from 'valibot';
import browser from 'webextension-polyfill';
import { pageKey } from '../../../page/address.ts';
import { WinnowError } from '../../../page/problem.ts';
import { t } from '../../platform/i18n.ts';
import type { Caller } from '../../platform/messaging/worker.ts';
import { hasAccess } from '../../platform/permissions.ts';
import { copyTab } from '../../worker/copy.ts';
import type { MenuItem, WorkerFeature } from '../../worker/feature.ts';
import { markSchema } from '../history/store/mark.ts';
import { changeMarks, marksOf } from '../history/store/marks.ts';
import { type Action, type MarksWorkerCalls, marksTab } from './calls.ts';
import { COLOURS } from './colours.ts';

/** An app changes its address without a new document, which only the tab shows. A frame of another site gets no say. */
function addressesOf({ url = '', tab }: Caller): string[] {
  return tab?.url && URL.parse(tab.url)?.origin === URL.parse(url)?.origin ? [url, tab.url] : [url];
}

/** Whether the marks of `url` may be stored or read for this caller. */
function usesStore(caller: Caller, url: string): boolean {
  if (caller.kind === 'content' && !addressesOf(caller).map(pageKey).includes(pageKey(url)))
    throw new WinnowError('forbidden', t('forbidden'));
  return !caller.tab?.incognito;
}

/** Only a page that has marks gets their script. */
export async function restoreMarks({ id, url, incognito }: browser.Tabs.Tab): Promise<void> {
  if (id !== undefined && url && !incognito && (await marksOf(url)).length > 0) await marksTab(id).show();
}

async function restoreIfGranted(tab: browser.Tabs.Tab): Promise<void> {
  if (tab.url?.startsWith('http') && (await hasAccess({ urls: [tab.url] }))) await restoreMarks(tab);
}

function onTabUpdate(_: number, { status }: browser.Tabs.OnUpdatedChangeInfoType, tab: browser.Tabs.Tab): void {
  if (status === 'complete') restoreIfGranted(tab).catch(() => undefined);
}

/** Without the listener, Chromium does not start the worker for every page of a user who has granted no site. */
async function followLoads(): Promise<void> {
  browser.tabs.onUpdated.addListener(onTabUpdate);
  const { origins = [] } = await browser.permissions.getAll();
  if (origins.length === 0 && !import.meta.env.FIREFOX) browser.tabs.onUpdated.removeListener(onTabUpdate);
}

const menuItem = (action: Exclude<Action, 'mark'>): MenuItem => ({
  id: `mark-${action}`,
  parentId: 'mark',
  title: `marksMenu_${action}`,
  contexts: ['selection', 'image'],
  run: (tab, { srcUrl, selectionText }) =>
    marksTab(tab.id).act({ action, picture: selectionText ? undefined : srcUrl }),
});

export const marksInWorker: WorkerFeature<MarksWorkerCalls> = {
  calls: {
    load: { from: 'any', input: v.string(), run: (url, caller) => (usesStore(caller, url) ? marksOf(url) : null) },
    change: {
      from: 'content',
      input: v.object({
        url: v.string(),
        title: v.string(),
        put: v.array(markSchema),
        remove: v.array(v.string()),
        markdown: v.optional(v.string()),
      }),
      run: (change, caller) => (usesStore(caller, change.url) ? changeMarks(change) : null),
    },
  },
  commands: {
    'mark-selection': (tab) => marksTab(tab.id).act({ action: 'mark' }),
    'copy-marks': (tab) => copyTab(tab.id, { scope: 'page', query: '', marks: 'only' }),
  },
  menus: [
    { id: 'mark', title: 'marksMark', contexts: ['selection', 'image'], run: async () => undefined },
    ...[...COLOURS, 'comment' as const, 'remove' as const].map(menuItem),
  ],
  start() {
    browser.tabs.onUpdated.addListener(onTabUpdate);
    browser.permissions.onAdded.addListener(followLoads);
  },
  settle: followLoads,
};
