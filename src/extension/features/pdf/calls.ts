import { workerClient } from '../../platform/messaging/worker.ts';
import type { Notice } from '../../platform/notice.ts';
import type { Recipe } from '../../platform/settings/recipe.ts';

/** How the user wants a PDF read. */
export interface PdfChoices {
  /** As typed. Empty for every page. */
  pages: string;
  password: string;
}

export interface PdfStatus {
  pages: string;
  /** While it is being read. Until its pages are counted, `total` is 0. */
  progress?: { done: number; total: number } | undefined;
}

export interface PdfTabCalls {
  /** Nothing, for a tab that shows no PDF. */
  status(): PdfStatus | undefined;
  /** Holds from the next reading on, or at once for one that is under way. */
  choose(change: Partial<PdfChoices>): void;
  cancel(): void;
}

/** What a hidden stand-in hands to the tab that shows its reader view. */
export interface Handover {
  choices: PdfChoices;
  recipe: Partial<Recipe>;
}

export interface PdfWorkerCalls {
  /** Settles once a hidden page answers for the tab. */
  standIn(tabId: number): void;
  /** Opens the PDF of a tab in our own page, beside it. */
  open(request: { tabId?: number | undefined; handover?: Handover | undefined }): void;
  takeHandover(): Handover | undefined;
  /** Shows at the toolbar button what a hidden stand-in has to say. */
  notify(notice: Notice): void;
  /** The same for how far it has read, from 0 to 100. Null when it has ended. */
  showProgress(percent: number | null): void;
  /** Part of the local file that the caller's tab shows, in Base64. Empty past its end. */
  readFile(offset: number): string;
}

export const pdfWorker = workerClient<PdfWorkerCalls>('pdf');
