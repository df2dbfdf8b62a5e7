import * as v from 'valibot';
import browser from 'webextension-polyfill';
import { WinnowError } from '../../../page/problem.ts';
import { t } from '../../platform/i18n.ts';
import { noInput } from '../../platform/messaging/protocol.ts';
import { type Caller, targetTabId } from '../../platform/messaging/worker.ts';
import { noticeSchema } from '../../platform/notice.ts';
import { pageUrl } from '../../platform/pages.ts';
import { recipeSchema } from '../../platform/settings/recipe.ts';
import { type StandIn, standInAt } from '../../platform/stand-in.ts';
import { leaveNotice, showPercent } from '../../platform/toolbar.ts';
import type { WorkerFeature } from '../../worker/feature.ts';
import type { Handover, PdfWorkerCalls } from './calls.ts';
import { hostStandIns, openStandIn } from './stand-ins.ts';

/** A message may hold 64 MB. */
const PART_BYTES = 24 * 1024 * 1024;

const handoverSchema = v.object({
  choices: v.object({ pages: v.string(), password: v.string() }),
  recipe: v.partial(recipeSchema),
});

/** By the tab that will ask for each. They hold a password, so they are never stored. */
const handovers = new Map<number | undefined, Handover | undefined>();

/** A stand-in is trusted as a script in its PDF's tab would be. */
export async function standInAsCaller({ url, tabId }: StandIn, own: Caller['tab']): Promise<Caller> {
  if (tabId !== undefined) return { kind: 'content', url, tab: await browser.tabs.get(tabId) };
  // A file that the user picks changes the address, which only the tab shows.
  return { kind: 'content', url: standInAt(own?.url ?? '')?.url ?? url, tab: own };
}

async function openBeside(tabId: number, handover: Handover | undefined): Promise<void> {
  const { url = '', index, windowId } = await browser.tabs.get(tabId);
  const address = pageUrl('pdf', `?${new URLSearchParams({ url: url.split('#')[0] ?? '' })}`);
  const { id } = await browser.tabs.create({ url: address, windowId, index: index + 1, openerTabId: tabId });
  handovers.set(id, handover);
}

/** A script in a local file's tab may not read that file, but the worker may. */
async function readFile(offset: number, { url = '' }: Caller): Promise<string> {
  if (!url.startsWith('file:')) throw new WinnowError('forbidden', t('forbidden'));
  const part = (await (await fetch(url)).blob()).slice(offset, offset + PART_BYTES);
  const reader = new FileReader();
  await new Promise((resolve) => {
    reader.onloadend = resolve;
    reader.readAsDataURL(part);
  });
  return (reader.result as string).split(',')[1] ?? '';
}

export const pdfInWorker: WorkerFeature<PdfWorkerCalls> = {
  calls: {
    standIn: { from: 'page', input: v.number(), run: openStandIn },
    open: {
      from: 'any',
      input: v.object({ tabId: v.optional(v.number()), handover: v.optional(handoverSchema) }),
      run: ({ tabId, handover }, caller) => openBeside(targetTabId(caller, tabId), handover),
    },
    takeHandover: {
      from: 'content',
      input: noInput,
      run(_, { tab }) {
        const handover = handovers.get(tab?.id);
        handovers.delete(tab?.id);
        return handover;
      },
    },
    notify: { from: 'content', input: noticeSchema, run: (notice, { tab }) => tab && leaveNotice(tab, notice) },
    showProgress: {
      from: 'content',
      input: v.nullable(v.number()),
      run: (percent, caller) => showPercent(targetTabId(caller), percent),
    },
    readFile: { from: 'content', input: v.number(), run: readFile },
  },
  start() {
    if (import.meta.env.FIREFOX) hostStandIns();
  },
};
