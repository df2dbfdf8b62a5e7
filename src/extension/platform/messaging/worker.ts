import browser from 'webextension-polyfill';
import { WinnowError } from '../../../page/problem.ts';
import { t } from '../i18n.ts';
import { type Client, createClient, type Handler, type InputOf, type OutputOf } from './protocol.ts';

/** Who sent a call to the worker, as the browser tells it. */
export interface Caller {
  kind: 'page' | 'content';
  /** The tab that the sender runs in. The popup has none. */
  tab: browser.Tabs.Tab | undefined;
  /** The address of the sender's own document, which may be a frame. */
  url: string | undefined;
}

export interface WorkerHandler<Input, Output> extends Handler<Input, Output, Caller> {
  /** `page` is the popup, options or tabs page; `content` is a script in a web page, which is trusted less. */
  from: Caller['kind'] | 'any';
}

export type WorkerHandlers<Calls> = {
  [Name in keyof Calls]: WorkerHandler<InputOf<Calls[Name]>, OutputOf<Calls[Name]>>;
};

/** Calls a feature's handlers in the worker, from an extension page or a content script. */
export function workerClient<Calls>(feature: string): Client<Calls> {
  return createClient('worker', feature, async (envelope) => {
    try {
      return await browser.runtime.sendMessage(envelope);
    } catch {
      throw new WinnowError('no-answer', t('noAnswer'));
    }
  });
}

/** The tab that a call is about. A content script can only ever speak of its own. */
export function targetTabId(caller: Caller, asked?: number): number {
  const tabId = caller.kind === 'content' ? caller.tab?.id : asked;
  if (tabId === undefined) throw new WinnowError('tab-closed', t('tabClosed'));
  return tabId;
}
