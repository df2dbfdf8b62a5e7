import type { DestinationId, SendReport } from '../../../../page/note.ts';
import { WinnowError } from '../../../../page/problem.ts';
import { t } from '../../../platform/i18n.ts';
import { coreWorker } from '../../../platform/messaging/core.ts';
import { type Notice, resultNotice } from '../../../platform/notice.ts';
import { reportNotice, sendEachToNotes } from '../../notes/send.ts';
import { markdownOf } from '../markdown.ts';
import { readClippings } from '../store/database.ts';
import type { Clipping, Entry } from '../store/records.ts';
import { titleOf } from '../wording.ts';

/** What the page's parts ask of it. It shows how each ends. */
export interface Actions {
  run(work: () => Promise<Notice>): void;
  /** With Undo. */
  remove(ids: string[]): void;
  busy: boolean;
}

export async function clippingOf({ id }: Entry): Promise<Clipping> {
  const [clipping] = await readClippings([id]);
  if (!clipping) throw new WinnowError('not-in-history', t('historyGone'));
  return clipping;
}

export async function copyClip(entry: Entry): Promise<Notice> {
  await coreWorker.writeClipboard({ text: markdownOf(await clippingOf(entry)) });
  return resultNotice('copy', { tone: 'success', message: t('historyCopiedClip', titleOf(entry)) }, entry.problems);
}

/** Without a destination, it goes where a new note from its site would. */
export async function sendClip(entry: Entry, destination: DestinationId | undefined): Promise<Notice> {
  const { kind, metadata, problems, query, title, tags } = entry;
  const markdown = markdownOf(await clippingOf(entry));
  const choices = { destination, title, tags: kind === 'note' ? tags : undefined };
  const [report] = await sendEachToNotes([{ markdown, metadata, problems, query, choices }]);
  return reportNotice(report as SendReport);
}
