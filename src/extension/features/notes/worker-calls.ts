import * as v from 'valibot';
import browser from 'webextension-polyfill';
import { noteText } from '../../../destinations/note/build.ts';
import { plannedRetry } from '../../../destinations/retry-plan.ts';
import { DESTINATION_IDS, type DestinationId, type NoteChoices, type SendReport } from '../../../page/note.ts';
import { t } from '../../platform/i18n.ts';
import { metadataSchema } from '../../platform/messaging/metadata.ts';
import { pageTab } from '../../platform/messaging/page.ts';
import { problemsSchema } from '../../platform/messaging/problems.ts';
import { noInput } from '../../platform/messaging/protocol.ts';
import type { WorkerHandlers } from '../../platform/messaging/worker.ts';
import { pageUrl } from '../../platform/pages.ts';
import { type Extent, extentSchema } from '../../platform/settings/recipe.ts';
import { notify } from '../../worker/notify.ts';
import { FOLDER_SETTINGS, type NotesWorkerCalls } from './calls.ts';
import { dispatch, dispatchAll, outbox, plainReport, prepare, retryEach } from './dispatch.ts';
import { remindOfUnsent } from './outbox-store.ts';
import { sampleSource } from './sample.ts';
import { reportNotice } from './send.ts';

/** A send that takes longer says that it is under way. */
const QUIET_MS = 1000;
/** An alarm can ring a moment early. */
const ALARM_SLACK_MS = 1000;

const text = v.optional(v.string());
const destination = v.picklist(DESTINATION_IDS);
const choices = v.object({
  destination: v.optional(destination),
  template: text,
  title: text,
  tags: v.optional(v.array(v.string())),
});
const source = {
  markdown: v.string(),
  query: text,
  problems: v.optional(problemsSchema),
  metadata: metadataSchema,
};

export async function sendTab(tabId: number, extent: Extent, chosen?: NoteChoices): Promise<SendReport> {
  const { incognito } = await browser.tabs.get(tabId);
  const { markdown, metadata, query, problems } = await pageTab(tabId).clip({
    ...extent,
    output: { frontMatter: false },
  });
  const clip = { markdown, metadata, query: query || undefined, problems };
  const prepared = await prepare({ source: clip, choices: chosen, tabId, private: incognito });
  prepared.parcel.tabId = tabId;
  const message = t('notesSendingTo', t(`notesTo_${prepared.parcel.entry.destination}`));
  const slow = setTimeout(() => notify(tabId, { tone: 'info', message }), QUIET_MS);
  const report = await dispatch(prepared).finally(() => clearTimeout(slow));
  void notify(tabId, reportNotice(report));
  return report;
}

/** Takes the same way as any note, but not through storage. */
async function sendTest(to: DestinationId): Promise<SendReport> {
  const { parcel } = await prepare({ source: sampleSource(), choices: { destination: to }, private: true });
  return plainReport(await outbox.deliver(parcel), parcel);
}

export async function retryDue(): Promise<void> {
  const soon = Date.now() + ALARM_SLACK_MS;
  await retryEach((entry) => (plannedRetry(entry) ?? soon) < soon).finally(remindOfUnsent);
}

/**
 * Chromium withdraws access to a picked folder when our last tab closes, and offers "Allow on every visit" only after
 * that, once no handle from the picker is left. Ending the visit now brings that question into the set-up.
 */
async function reopenOptions(tab: browser.Tabs.Tab | undefined): Promise<void> {
  if (tab?.id === undefined) return;
  const { id } = await browser.tabs.create({ url: 'about:blank', windowId: tab.windowId, index: tab.index });
  await browser.tabs.remove(tab.id);
  await browser.tabs.update(id, { url: pageUrl('options', FOLDER_SETTINGS) });
}

export const calls: WorkerHandlers<NotesWorkerCalls> = {
  sendTab: {
    from: 'page',
    input: v.object({ tabId: v.number(), choices, ...extentSchema.entries }),
    run: ({ tabId, choices: chosen, ...extent }) => sendTab(tabId, extent, chosen),
  },
  sendClip: {
    from: 'any',
    input: v.object(source),
    run: async (clip, { tab }) =>
      dispatch(await prepare({ source: clip, tabId: tab?.id, private: tab?.incognito ?? false })),
  },
  sendClips: {
    from: 'page',
    input: v.array(
      v.object({
        ...source,
        private: v.optional(v.boolean()),
        choices: v.optional(choices),
        tabId: v.optional(v.number()),
      }),
    ),
    run: (clips, { tab }) =>
      dispatchAll(
        clips.map((clip) => ({
          source: clip,
          choices: clip.choices,
          tabId: clip.tabId,
          private: Boolean(clip.private || tab?.incognito),
        })),
      ),
  },
  sendTest: { from: 'page', input: destination, run: sendTest },
  outbox: { from: 'page', input: noInput, run: () => outbox.list() },
  retry: {
    from: 'page',
    input: v.object({ id: v.string(), mayDuplicate: v.boolean() }),
    async run({ id, mayDuplicate }) {
      const parcel = await outbox.reopen(id, { mayDuplicate });
      return plainReport(await outbox.deliver(parcel), parcel);
    },
  },
  retryAll: { from: 'page', input: noInput, run: () => retryEach(() => true) },
  file: {
    from: 'page',
    input: v.string(),
    async run(id) {
      const note = await outbox.note(id);
      return { name: `${note.name}.md`, text: noteText(note) };
    },
  },
  remove: { from: 'page', input: v.string(), run: (id) => outbox.remove(id) },
  reopenOptions: { from: 'page', input: noInput, run: (_, { tab }) => reopenOptions(tab) },
};
