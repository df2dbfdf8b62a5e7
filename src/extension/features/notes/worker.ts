import browser from 'webextension-polyfill';
import { keepAlive } from '../../platform/keep-alive.ts';
import type { Extent } from '../../platform/settings/recipe.ts';
import type { WorkerFeature } from '../../worker/feature.ts';
import type { NotesWorkerCalls } from './calls.ts';
import { RETRY_ALARM, remindOfUnsent } from './outbox-store.ts';

const load = (): Promise<typeof import('./worker-calls.ts')> => import('./worker-calls.ts');
const sendTab = async (tabId: number, extent: Extent): Promise<unknown> => (await load()).sendTab(tabId, extent);
const retryDue = async (): Promise<void> => (await load()).retryDue();

export const notesInWorker: WorkerFeature<NotesWorkerCalls> = {
  calls: async () => (await load()).calls,
  commands: { 'send-to-notes': (tab) => sendTab(tab.id, { scope: 'seen' }) },
  menus: [
    {
      id: 'send-page',
      title: 'notesMenuPage',
      contexts: ['page'],
      run: (tab) => sendTab(tab.id, { scope: 'page', query: '' }),
    },
    {
      id: 'send-selection',
      title: 'notesMenuSelection',
      contexts: ['selection'],
      run: (tab) => sendTab(tab.id, { scope: 'selection', query: '' }),
    },
  ],
  start() {
    // Browsers forget the badge and the alarm when they quit or update the extension.
    browser.runtime.onStartup.addListener(remindOfUnsent);
    browser.runtime.onInstalled.addListener(remindOfUnsent);
    browser.alarms.onAlarm.addListener(({ name }) => void (name === RETRY_ALARM && keepAlive(retryDue)));
  },
};
