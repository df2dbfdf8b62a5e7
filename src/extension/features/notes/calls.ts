import type { Entry } from '../../../destinations/outbox.ts';
import type { DestinationId, NoteChoices, NoteSource, SendReport } from '../../../page/note.ts';
import { workerClient } from '../../platform/messaging/worker.ts';
import type { Extent } from '../../platform/settings/recipe.ts';

export type TabSource = NoteSource & {
  private?: boolean | undefined;
  choices?: NoteChoices;
  tabId?: number | undefined;
};

export interface NotesWorkerCalls {
  /** Sends what the tab's session keeps, and reports on the page too. */
  sendTab(request: Extent & { tabId: number; choices: NoteChoices }): SendReport;
  sendClip(source: NoteSource): SendReport;
  sendClips(sources: TabSource[]): SendReport[];
  sendTest(destination: DestinationId): SendReport;
  outbox(): Entry[];
  /** Throws `may-duplicate` where the user must agree first. */
  retry(request: { id: string; mayDuplicate: boolean }): SendReport;
  /** Leaves alone those that may have arrived. */
  retryAll(): SendReport[];
  file(id: string): { name: string; text: string };
  remove(id: string): void;
  /** Replaces the caller's tab with a new one at the folder's settings. */
  reopenOptions(): void;
}

export const notesWorker = workerClient<NotesWorkerCalls>('notes');

/** The worker posts on this `BroadcastChannel` when the outbox changes. */
export const OUTBOX_CHANNEL = 'outbox';

export const FOLDER_SETTINGS = '#notes-folder';
