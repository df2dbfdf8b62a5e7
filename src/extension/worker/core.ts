import * as v from 'valibot';
import browser from 'webextension-polyfill';
import type { ModuleName } from '../content/host.ts';
import { injectScript } from '../platform/inject.ts';
import type { CoreWorkerCalls } from '../platform/messaging/core.ts';
import { pageTab } from '../platform/messaging/page.ts';
import { targetTabId } from '../platform/messaging/worker.ts';
import { failureNotice } from '../platform/notice.ts';
import { openOptions, pageUrl } from '../platform/pages.ts';
import { type GeneralSettings, generalSettings } from '../platform/settings/general.ts';
import { extentSchema } from '../platform/settings/recipe.ts';
import { showPopup } from '../platform/toolbar.ts';
import { writeClipboard } from './clipboard.ts';
import { copyTab } from './copy.ts';
import type { WorkerFeature } from './feature.ts';
import { onGesture } from './gesture.ts';
import { closeAndUpdate } from './update.ts';

/** A button without a popup reports its clicks. */
function setUpButton({ toolbarCopies }: GeneralSettings): Promise<void> {
  return browser.action.setPopup({ popup: toolbarCopies ? '' : pageUrl('popup') });
}

/** Browsers forget the button's set-up when they quit, and when the extension is turned off. */
const restoreButton = (): Promise<void> => generalSettings.load().then(setUpButton);

export const coreInWorker: WorkerFeature<CoreWorkerCalls> = {
  calls: {
    copy: {
      from: 'any',
      input: v.object({ tabId: v.optional(v.number()), ...extentSchema.entries }),
      async run({ tabId: asked, ...extent }, caller) {
        const tabId = targetTabId(caller, asked);
        try {
          return await copyTab(tabId, extent);
        } catch (error) {
          // The popup may have closed, so the page says it too, where it can.
          if (caller.kind === 'page')
            pageTab(tabId)
              .notify(failureNotice(error))
              .catch(() => undefined);
          throw error;
        }
      },
    },
    writeClipboard: {
      from: 'any',
      input: v.object({ text: v.string(), html: v.optional(v.string()) }),
      run: writeClipboard,
    },
    inject: {
      from: 'content',
      input: v.custom<ModuleName>((name) => typeof name === 'string' && /^[a-z]+$/.test(name)),
      run: (module, caller) => injectScript(targetTabId(caller), module),
    },
    openOptions: { from: 'any', input: v.string(), run: (section) => openOptions(section) },
  },
  // The browser's own `_execute_action` cannot be told from a click, which may be set to copy.
  commands: { 'copy-page': (tab) => copyTab(tab.id), 'open-popup': (tab) => showPopup(tab.id) },
  menus: [
    {
      id: 'copy-page',
      title: 'menuCopyPage',
      contexts: ['page'],
      run: (tab) => copyTab(tab.id, { scope: 'page', query: '' }),
    },
    {
      id: 'copy-selection',
      title: 'menuCopySelection',
      contexts: ['selection'],
      run: (tab) => copyTab(tab.id, { scope: 'selection', query: '' }),
    },
    { id: 'show-popup', title: 'menuShowPopup', contexts: ['action'], run: (tab) => showPopup(tab.id) },
  ],
  start() {
    browser.action.onClicked.addListener((clicked) => onGesture(clicked, (tab) => copyTab(tab.id)));
    generalSettings.watch(setUpButton, new AbortController().signal);
    browser.runtime.onStartup.addListener(restoreButton);
    browser.runtime.onInstalled.addListener(restoreButton);
    if (import.meta.env.FIREFOX) browser.runtime.onUpdateAvailable.addListener(closeAndUpdate);
  },
  settle: restoreButton,
};
