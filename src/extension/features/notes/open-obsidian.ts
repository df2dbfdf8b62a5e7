import browser from 'webextension-polyfill';
import { WinnowError } from '../../../page/problem.ts';
import { t } from '../../platform/i18n.ts';
import { pageUrl } from '../../platform/pages.ts';

const FOUND_KEY = 'notes.obsidianFound';
const LOAD_MS = 20_000;
const ERROR_PAGE_MS = 2500;

/** The browser hands the address to the app, and the tab, by default the active one, stays on its page. */
export async function openObsidian(url: string, tabId: number | undefined): Promise<void> {
  if (import.meta.env.FIREFOX && !(await browser.storage.local.get(FOUND_KEY))[FOUND_KEY]) return openFromOwnTab(url);
  const id = tabId ?? (await browser.tabs.query({ active: true, lastFocusedWindow: true }))[0]?.id;
  await (id === undefined ? browser.tabs.create({ url }) : browser.tabs.update(id, { url }));
}

/**
 * Where no app takes the address, Firefox replaces the tab's page with an error, and there is no way back. So the
 * page at stake is one of ours until a handover has worked.
 */
async function openFromOwnTab(url: string): Promise<void> {
  const settings = pageUrl('options', '#notes');
  const { id = -1 } = await browser.tabs.create({ url: settings });
  const standing = (): boolean => browser.extension.getViews({ tabId: id }).length > 0;
  await loadEnded(id, LOAD_MS, standing);
  await Promise.all([loadEnded(id, LOAD_MS), browser.tabs.update(id, { url })]);
  await loadEnded(id, ERROR_PAGE_MS, () => !standing());
  if (standing()) return browser.storage.local.set({ [FOUND_KEY]: true });
  await browser.tabs.update(id, { url: settings });
  throw new WinnowError('no-app', t('notesNoObsidian'));
}

/** Resolves when a load in the tab ends with `isAwaited` true, or when the time is up. */
function loadEnded(tabId: number, limitMs: number, isAwaited = (): boolean => true): Promise<void> {
  return new Promise((resolve) => {
    const end = (): void => {
      browser.tabs.onUpdated.removeListener(onUpdated);
      resolve();
    };
    const onUpdated = (id: number, { status }: { status?: string }): void => {
      if (id === tabId && status === 'complete' && isAwaited()) end();
    };
    browser.tabs.onUpdated.addListener(onUpdated);
    setTimeout(end, limitMs);
  });
}
