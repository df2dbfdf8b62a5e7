import type { PageValues } from '../../../page/note.ts';
import { tabClient } from '../../platform/messaging/tab.ts';
import { workerClient } from '../../platform/messaging/worker.ts';
import type { PageMark } from '../history/store/mark.ts';
import type { MarksChange } from '../history/store/marks.ts';
import type { Colour } from './colours.ts';

export const MAX_COMMENT_CHARS = 10_000;

export interface Listed extends Pick<PageMark, 'id' | 'exact' | 'colour' | 'comment'> {
  found: 'whole' | 'part' | 'no';
}

/** `mark` uses the last colour, and hands the keyboard to the mark's bar. */
export type Action = Colour | 'mark' | 'comment' | 'remove';

export interface MarksTabCalls {
  /** Paints the page's marks, and keeps them painted. */
  show(): void;
  /** Acts on the selection, or on the picture with this address. */
  act(request: { action: Action; picture?: string | undefined }): void;
  /** Marks each block that answers the session's query. */
  markMatches(): void;
  list(): Listed[];
  edit(change: { id: string; colour?: Colour | undefined; comment?: string | undefined }): void;
  remove(id: string): void;
  reveal(id: string): void;
  /** What a note's template may ask for beyond the clip. Throws if the tab has left `url`. */
  templateValues(url: string): PageValues;
}

export const marksTab = tabClient<MarksTabCalls>('marks');

/** Null for a private window, whose marks stay in the tab. A content script can only name its own page. */
export interface MarksWorkerCalls {
  load(url: string): PageMark[] | null;
  change(change: MarksChange): PageMark[] | null;
}

export const marksWorker = workerClient<MarksWorkerCalls>('marks');
