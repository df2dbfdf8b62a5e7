import type { Problem } from '../../../page/problem.ts';
import type { SiftedPage } from '../../../page/verdict.ts';
import type { OpenTab, TabContent } from './read-tab.ts';

/** With neither content nor failure, the page is still to be read. A page that is in no tab of the user's has a negative id. */
export interface Row {
  tab: OpenTab;
  content?: TabContent;
  failure?: Problem;
}

/** What the workbench calls its rows. */
export interface Wording {
  list: string;
  query: string;
  send: string;
  duplicate: string;
  progress(done: number, total: number): string;
  size(count: number, amount: string): string;
}

/** Where the workbench's pages come from: open tabs, or a site's links. */
export interface RowSource {
  wording: Wording;
  /** Shows the rows as it comes to know them, and each again when it has been read. */
  readAll(show: (rows: Row[]) => void, signal: AbortSignal): Promise<void>;
  read(tab: OpenTab, signal: AbortSignal): Promise<TabContent>;
  /** What a document of these rows lacks, for its headline. */
  lacks(rows: Row[]): Problem[];
  /** Makes one page of them all, where they are the pages of one piece. */
  join?(pages: SiftedPage[]): SiftedPage;
  /** For rows that are not found in their order. */
  compare?(a: Row, b: Row): number;
}

export const isPending = (row: Row): boolean => !row.content && !row.failure;
