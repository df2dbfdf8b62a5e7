import type browser from 'webextension-polyfill';
import type { MessageKey } from '../platform/i18n.ts';
import type { WorkerHandlers } from '../platform/messaging/worker.ts';

export type Tab = browser.Tabs.Tab & { id: number };

export interface MenuItem {
  id: string;
  /** The item whose submenu this is in. */
  parentId?: string;
  title: MessageKey;
  /** `action` is the toolbar button's own menu. */
  contexts: ('page' | 'selection' | 'image' | 'action')[];
  run(tab: Tab, click: browser.Menus.OnClickData): Promise<unknown>;
}

/**
 * What a feature adds to the worker. Commands and menu items run inside the user's gesture, and what they throw is
 * shown to the user. The worker stays alive until each command, menu item or call has settled.
 */
export interface WorkerFeature<Calls = object> {
  /** Or the function that imports them, so that their code does not start each time the worker wakes. */
  calls: WorkerHandlers<Calls> | (() => Promise<WorkerHandlers<Calls>>);
  /** By their names in manifest.json. */
  commands?: Record<string, (tab: Tab) => Promise<unknown>>;
  menus?: MenuItem[];
  /** Runs each time the worker starts. Add listeners before any `await`. */
  start?(): void;
  /** Runs soon after each start, once whatever woke the worker has had its turn. */
  settle?(): Promise<unknown>;
}
