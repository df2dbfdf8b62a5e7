import browser from 'webextension-polyfill';
import { WinnowError } from '../../../page/problem.ts';
import { sendToStandIn, stoodIn } from '../../features/pdf/closed-tab.ts';
import { t } from '../i18n.ts';
import { injectScript } from '../inject.ts';
import { type Client, createClient, type Envelope } from './protocol.ts';

const isThere: Envelope = { to: 'tab', feature: 'page', call: 'offersSelection' };

/** A page that is put in the back-forward cache neither answers nor fails, so each load in the tab is followed up. */
async function sendUntilLeft(tabId: number, envelope: Envelope): Promise<unknown> {
  const send = (message: Envelope) => browser.tabs.sendMessage(tabId, message, { frameId: 0 });
  let giveUp: (answer: undefined) => void = () => undefined;
  const followUp = (updatedId: number, { status }: browser.Tabs.OnUpdatedChangeInfoType): void => {
    if (updatedId === tabId && status === 'complete') send(isThere).catch(() => giveUp(undefined));
  };
  browser.tabs.onUpdated.addListener(followUp);
  try {
    return await new Promise((resolve, reject) => {
      giveUp = resolve;
      send(envelope).then(resolve, reject);
    });
  } finally {
    browser.tabs.onUpdated.removeListener(followUp);
  }
}

async function deliver(tabId: number, envelope: Envelope): Promise<unknown> {
  const send = () => sendUntilLeft(tabId, envelope);
  const interrupted = async (): Promise<never> => {
    const isOpen = await browser.tabs.get(tabId).then(Boolean, () => false);
    throw isOpen ? new WinnowError('page-changed', t('pageLeft')) : new WinnowError('tab-closed', t('tabClosed'));
  };
  try {
    const answer = await send();
    stoodIn.delete(tabId);
    return answer ?? interrupted();
  } catch (error) {
    // Any other failure came after delivery. Sending again would read whatever page took this one's place.
    if (!/Receiving end does not exist/.test((error as Error).message)) return interrupted();
  }
  try {
    await injectScript(tabId, 'core');
  } catch (error) {
    if (!import.meta.env.FIREFOX || (error as WinnowError).code !== 'pdf') throw error;
    return (await sendToStandIn(tabId, envelope).catch(interrupted)) ?? interrupted();
  }
  stoodIn.delete(tabId);
  return (await send().catch(interrupted)) ?? interrupted();
}

/** Calls a module's handlers in a tab, from the worker or an extension page. Scripts are injected as needed. */
export function tabClient<Calls>(module: string): (tabId: number) => Client<Calls> {
  return (tabId) => createClient('tab', module, (envelope) => deliver(tabId, envelope));
}
