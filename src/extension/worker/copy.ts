import browser from 'webextension-polyfill';
import type { NoteSource } from '../../page/note.ts';
import type { Confirmation } from '../content/page-calls.ts';
import { keepCopies } from '../features/history/store/clips.ts';
import { t } from '../platform/i18n.ts';
import { pageTab } from '../platform/messaging/page.ts';
import { type Notice, toProblem } from '../platform/notice.ts';
import { generalSettings } from '../platform/settings/general.ts';
import type { Extent } from '../platform/settings/recipe.ts';
import { claimClipboard, prepareClipboard } from './clipboard.ts';
import { notify } from './notify.ts';

/** Starting the clipboard page holds up the whole browser, so the script is sent on its way to the tab first. */
const TAB_HEAD_START_MS = 12;

const latestCopies = new Map<number, Promise<Notice>>();

/** Puts a copy in the history, and says so if it cannot. A tab that has closed may have been a private one. */
async function keep(tabId: number, source: NoteSource, confirmation: Notice): Promise<Notice> {
  const { incognito } = await browser.tabs.get(tabId).catch(() => ({ incognito: true }));
  const { frontMatter } = await generalSettings.load();
  const markdown = frontMatter ? source.markdown.replace(/^---\n.*?\n---\n+/s, '') : source.markdown;
  const [problem] = incognito ? [] : await keepCopies([{ ...source, markdown }]);
  if (!problem) return confirmation;
  const details = [...(confirmation.details ?? []), problem.message];
  const notice: Notice = { tone: 'warning', message: confirmation.message, details };
  await notify(tabId, notice);
  return notice;
}

async function copy(tabId: number, extent: Extent, write: ReturnType<typeof claimClipboard>): Promise<Notice> {
  // A failure here comes up again in `write`.
  setTimeout(() => prepareClipboard().catch(() => undefined), TAB_HEAD_START_MS);
  await write(await pageTab(tabId).forClipboard(extent));
  const { source, ...confirmation } = await pageTab(tabId)
    .confirmCopy()
    .catch(async (): Promise<Confirmation> => {
      // The tab has moved on or closed since, but the copy stands.
      const notice: Notice = { tone: 'success', message: t('copied') };
      await notify(tabId, notice);
      return notice;
    });
  return source ? keep(tabId, source, confirmation) : confirmation;
}

/** Copies what a tab's session keeps, in the user's format, and confirms it. The clipboard is written last. */
export async function copyTab(tabId: number, extent: Extent = {}, write = claimClipboard()): Promise<Notice> {
  const copying = copy(tabId, extent, write);
  latestCopies.set(tabId, copying);
  try {
    return await copying;
  } catch (error) {
    // Of two quick presses in one tab, the second speaks for both.
    const latest = latestCopies.get(tabId);
    if (toProblem(error).code === 'superseded' && latest && latest !== copying) return await latest;
    throw error;
  }
}
