import type { Metadata, PageType } from './page.ts';
import type { Problem } from './problem.ts';
import type { Reason } from './verdict.ts';

export interface Reference {
  number: number;
  url: string;
  text: string;
}

export interface Size {
  words: number;
  /** An estimate. */
  tokens: number;
}

/** `html`, `text`, `unfilteredMarkdown`, `references` and `size` are worked out when first read. */
export interface Clip {
  /** Empty when a query matches nothing; `problems` then holds `no-match`. */
  markdown: string;
  metadata: Metadata;
  pageType?: PageType | undefined;
  /** In page order, with the last filter's score. A PDF's blocks have the page that they start on. */
  blocks: { text: string; kept: boolean; score: number; why: Reason; page?: number }[];
  problems: Problem[];
  /** What the clip lacks, in a few words, such as "40 of 500 rows". Absent when it is whole. */
  missing?: string | undefined;
  readonly html: string;
  readonly text: string;
  readonly unfilteredMarkdown: string;
  readonly references: Reference[];
  readonly size: { kept: Size; page: Size };
}
