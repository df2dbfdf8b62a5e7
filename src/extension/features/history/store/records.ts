import type { DestinationId } from '../../../../page/note.ts';
import type { Metadata } from '../../../../page/page.ts';
import type { Problem } from '../../../../page/problem.ts';
import type { PageMark } from './mark.ts';

/** Of the database and of backups. A change to these shapes raises it, and brings a migration for both. */
export const STORE_VERSION = 1;

export const ENTRY_KINDS = ['note', 'copy', 'marks'] as const;

export interface Delivery {
  destination: DestinationId;
  /** `handed`: the destination cannot confirm. */
  state: 'saved' | 'handed' | 'unsent';
  /** Where the note went, in the destination's words. */
  place?: string | undefined;
}

/** What a list needs of a note, a copy or a marked page. */
export interface Entry {
  id: string;
  kind: (typeof ENTRY_KINDS)[number];
  /** The `pageKey` of its address. */
  page: string;
  /** When it was clipped, or its marks last changed. ISO 8601, in UTC. */
  at: string;
  /** The page's, unless the user gave another. */
  title: string;
  metadata: Metadata;
  tags: string[];
  /** What went wrong in making the clip. These keep a partial clip partial. */
  problems: Problem[];
  query?: string | undefined;
  delivery?: Delivery | undefined;
  markCount?: number | undefined;
}

/** Stored apart from its entry, so that a list loads no text. */
export interface Body {
  /** Without front matter. Of a marked page, its marks as they were last rendered, or empty. */
  markdown: string;
  marks?: PageMark[] | undefined;
}

export interface Clipping {
  entry: Entry;
  body: Body;
}

/** A page has one entry for all its marks. */
export const marksId = (page: string): string => `marks:${page}`;
