import browser from 'webextension-polyfill';
import { pause } from '../../http/retry.ts';
import { resetTab } from '../platform/messaging/page.ts';

/** A frozen tab never answers. */
const ANSWER_MS = 2000;

/** Firefox ends a tab's scripts at an update, and leaves what they showed. So each tab closes all that first. */
export async function closeAndUpdate(): Promise<void> {
  const tabs = await browser.tabs.query({});
  await Promise.race([Promise.allSettled(tabs.map(({ id = -1 }) => resetTab(id))), pause(ANSWER_MS)]);
  browser.runtime.reload();
}
