import { buildNote } from '../../../destinations/note/build.ts';
import { type Entry, Outbox, type Parcel, type SendResult } from '../../../destinations/outbox.ts';
import { plannedRetry } from '../../../destinations/retry-plan.ts';
import type { NoteChoices, NoteSource, SendReport } from '../../../page/note.ts';
import { type Problem, WinnowError } from '../../../page/problem.ts';
import { plural, t } from '../../platform/i18n.ts';
import { toProblem } from '../../platform/notice.ts';
import { keepDelivery, keepNote } from '../history/store/clips.ts';
import { withPageValues } from '../marks/note-values.ts';
import { noteDefaults } from './defaults.ts';
import { openDestination } from './destinations.ts';
import { outboxStore } from './outbox-store.ts';
import { writers } from './writers.ts';

export const outbox = new Outbox({
  store: outboxStore,
  open: openDestination,
  toProblem,
  delivered: ({ entry: { id, destination } }, { confirmed, place }) =>
    keepDelivery(id, { destination, state: confirmed ? 'saved' : 'handed', place }),
});

export interface Order {
  source: NoteSource;
  choices?: NoteChoices | undefined;
  /** Where the page is open. */
  tabId?: number | undefined;
  private: boolean;
}

export interface Prepared {
  parcel: Parcel;
  private: boolean;
  /** Why the history lacks it. */
  unkept: Problem[];
}

/** Fills in the template, and stores the clip in the outbox and the history. */
export async function prepare({ source, choices = {}, ...order }: Order): Promise<Prepared> {
  if (!source.markdown.trim()) throw new WinnowError('empty', t('notesEmpty'));
  const { templates, ...defaults } = await noteDefaults(source.metadata.url);
  const name = choices.template ?? defaults.template;
  const named = templates.find((template) => template.name === name);
  const details = { template: named ?? templates[0], title: choices.title, tags: choices.tags ?? defaults.tags };
  const note = buildNote(
    await withPageValues(source, details.template, order.tabId),
    { ...details, now: new Date() },
    writers,
  );
  if (!named) note.problems?.push({ code: 'no-template', message: t('notesNoTemplate', name) });
  const destination = choices.destination ?? defaults.destination;
  const { id, clippedAt: at, title, tags } = note;
  const [parcel, unkept] = await Promise.all([
    outbox.accept(note, destination, { keep: !order.private }),
    order.private ? [] : keepNote(source, { id, at, title, tags, delivery: { destination, state: 'unsent' } }),
  ]);
  return { parcel, private: order.private, unkept };
}

/** The report also reminds of any other clips that wait. */
export async function dispatch(prepared: Prepared): Promise<SendReport> {
  const report = firstReport(await outbox.deliver(prepared.parcel), prepared);
  const waiting = (await failed().catch(() => [])).filter(({ id }) => id !== prepared.parcel.entry.id).length;
  if (waiting > 0) report.problems.push({ code: 'others-unsent', message: plural('notesOthersUnsent', waiting) });
  return report;
}

/** Stores every clip before sending the first. */
export async function dispatchAll(orders: Order[]): Promise<SendReport[]> {
  const send = sendingTogether();
  return Promise.all(
    (await Promise.allSettled(orders.map(prepare))).map(async (each): Promise<SendReport> => {
      if (each.status === 'rejected') return { state: 'failed', message: toProblem(each.reason).message, problems: [] };
      return firstReport(await send(each.value.parcel), each.value);
    }),
  );
}

/** Nothing tells when Obsidian has read the clipboard, so a second note could land under the first one's name. */
function sendingTogether(): (parcel: Parcel) => Promise<SendResult> {
  let handovers = 0;
  return (parcel) =>
    parcel.entry.destination === 'obsidian' && handovers++ > 0
      ? outbox.hold(parcel, { code: 'one-at-a-time', message: t('notesOneAtATime') })
      : outbox.deliver(parcel);
}

async function failed(): Promise<Entry[]> {
  return (await outbox.list()).filter(({ state }) => state === 'failed');
}

/** Sends the chosen clips again, oldest first. One that may have arrived is not sent, and its report says so. */
export async function retryEach(isChosen: (entry: Entry) => boolean): Promise<SendReport[]> {
  const send = sendingTogether();
  const reports: Promise<SendReport>[] = [];
  for (const { id } of (await failed()).filter(isChosen).reverse()) {
    try {
      const parcel = await outbox.reopen(id, { mayDuplicate: false });
      reports.push(send(parcel).then((outcome) => plainReport(outcome, parcel)));
    } catch (error) {
      const { code, message } = toProblem(error);
      // Otherwise it has just been sent or deleted from elsewhere.
      if (code !== 'under-way' && code !== 'not-in-outbox')
        reports.push(Promise.resolve({ state: 'failed', message, problems: [] }));
    }
  }
  return Promise.all(reports);
}

/** The outcome alone, for where the user can see what became of the clip. */
export function plainReport(outcome: SendResult, { note: { problems = [] } }: Parcel): SendReport {
  if ('cause' in outcome) return { state: 'failed', message: outcome.cause.message, problems: [...problems] };
  const { confirmed, place } = outcome.receipt;
  return {
    state: confirmed ? 'saved' : 'handed',
    message: t(confirmed ? 'notesSaved' : 'notesHanded', place),
    problems: [...problems, ...outcome.receipt.problems],
  };
}

function firstReport(outcome: SendResult, { parcel, ...prepared }: Prepared): SendReport {
  const report = plainReport(outcome, parcel);
  report.problems.push(...prepared.unkept);
  if (report.state !== 'failed') return report;
  const kept = t(plannedRetry(parcel.entry) ? 'notesKeptToRetry' : 'notesKept');
  const lost = t(prepared.private ? 'notesNotKeptPrivate' : 'notesNotKept');
  const cause = /[\p{Sentence_Terminal}…]\p{Cf}*$/u.test(report.message) ? report.message : `${report.message}.`;
  return { ...report, message: `${cause} ${parcel.stored ? kept : lost}` };
}
