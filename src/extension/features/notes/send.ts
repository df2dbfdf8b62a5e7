import type { NoteSource, SendReport } from '../../../page/note.ts';
import { t } from '../../platform/i18n.ts';
import { headlineOf, type Notice, resultNotice, toProblem } from '../../platform/notice.ts';
import { notesWorker, type TabSource } from './calls.ts';

function failure(error: unknown): SendReport {
  const { code, message } = toProblem(error);
  return { state: 'failed', message: code === 'no-answer' ? t('notesNoAnswer') : message, problems: [] };
}

/** Never throws. */
export function sendToNotes(source: NoteSource): Promise<SendReport> {
  return notesWorker.sendClip(source).catch(failure);
}

/** One note each, with the reports in the same order. Never throws. For extension pages only. */
export function sendEachToNotes(sources: TabSource[]): Promise<SendReport[]> {
  return notesWorker.sendClips(sources).catch((error) => sources.map(() => failure(error)));
}

export function reportNotice({ state, message, problems }: SendReport): Notice {
  const tone = ({ saved: 'success', handed: 'info', failed: 'error' } as const)[state];
  // A note that waits may yet be sent with nobody watching, so what it lacks is said now.
  const headline = state === 'failed' ? `${message} ${headlineOf('note', problems)}`.trim() : message;
  return resultNotice('note', { tone, message: headline }, problems);
}
