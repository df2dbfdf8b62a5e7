import * as v from 'valibot';
import browser from 'webextension-polyfill';
import { pageTab } from '../../platform/messaging/page.ts';
import { noInput } from '../../platform/messaging/protocol.ts';
import { targetTabId } from '../../platform/messaging/worker.ts';
import { pageUrl } from '../../platform/pages.ts';
import type { WorkerFeature } from '../../worker/feature.ts';
import { highlightTab } from '../highlight/calls.ts';
import { readerTab } from '../reader/calls.ts';
import type { WelcomeWorkerCalls } from './calls.ts';

export const welcomeInWorker: WorkerFeature<WelcomeWorkerCalls> = {
  calls: {
    search: {
      from: 'content',
      input: v.string(),
      async run(query, caller) {
        const tabId = targetTabId(caller);
        await pageTab(tabId).preview({ query, scope: 'page' });
        await highlightTab(tabId).step(1);
      },
    },
    toggleReader: { from: 'content', input: noInput, run: (_, caller) => readerTab(targetTabId(caller)).toggle() },
  },
  start() {
    browser.runtime.onInstalled.addListener(({ reason }) => {
      if (reason === 'install') void browser.tabs.create({ url: pageUrl('welcome') });
    });
  },
};
