import { fold } from '../../../../text/fold.ts';
import { detectLanguage, languageCode } from '../../../../text/language.ts';
import { partsOf } from '../../../../text/split.ts';
import type { Entry } from '../store/records.ts';
import { forEachToken } from './words.ts';

/** A place is a clip's number in its segment, above this many bits for a position in that clip. */
export const POSITION_BITS = 25;
export const SEGMENT_CLIPS = 2 ** (32 - POSITION_BITS);
export const HEAD_LINES = 3;

/** A clip without its markup. */
export interface PlainText {
  /** The title, the tags and the address, then one for each block. */
  lines: string[];
  /** The position of each line's first word. */
  starts: Uint32Array;
}

/** What filters and ranking need of a clip. */
export interface Listing {
  id: string;
  at: string;
  url: string;
  tags: string[];
  language: string;
  /** In positions. */
  length: number;
  /** Positions before this are in the title, the tags or the address. */
  headLength: number;
}

/** Some clips that are indexed together. It never changes: when one of them does, it is made again. */
export interface Segment {
  key: string;
  ids: string[];
  listings: Listing[];
}

/** A segment's words that start alike. A search loads only the shards of the words that it looks for. */
export interface Shard {
  /** Sorted, and joined by line breaks. */
  words: string;
  /** Where each word's places end. */
  ends: Uint32Array;
  /** In order within each word. */
  places: Uint32Array;
}

export const shardOf = (spelling: string): number => (spelling.codePointAt(0) ?? 0) % 64;

function pack(places: Map<string, number[]>, words: string[]): Shard {
  let end = 0;
  const lists = words.sort().map((word) => places.get(word) as number[]);
  const ends = Uint32Array.from(lists, (list) => (end += list.length));
  const packed = new Uint32Array(end);
  for (const [index, list] of lists.entries()) packed.set(list, (ends[index] as number) - list.length);
  return { words: words.join('\n'), ends, places: packed };
}

/** Indexes words as they are spelled, not their stems, so that one index serves every language and half-typed words. */
export class SegmentBuilder {
  readonly #listings: Listing[] = [];
  readonly #places = new Map<string, number[]>();
  /** For a word as written, the lists of its own spelling and of its parts. */
  readonly #lists = new Map<string, number[][]>();

  add({ id, at, tags, metadata }: Entry, lines: string[]): PlainText {
    const first = this.#listings.length * 2 ** POSITION_BITS;
    const starts = new Uint32Array(lines.length);
    let position = 0;
    for (const [index, line] of lines.entries()) {
      starts[index] = position;
      forEachToken(line, (written) => {
        for (const list of this.#listsOf(written)) list.push(first + position);
        position++;
      });
      // The gap keeps a phrase within one block.
      position++;
    }
    const sample = lines
      .slice(HEAD_LINES, HEAD_LINES + 30)
      .join('\n')
      .slice(0, 1000);
    const language = detectLanguage(sample, languageCode(metadata.language));
    const headLength = starts[HEAD_LINES] ?? position;
    this.#listings.push({ id, at, url: metadata.url, tags, language, length: position, headLength });
    return { lines, starts };
  }

  finish(): { segment: Segment; shards: Map<number, Shard> } {
    const listings = this.#listings;
    const words = new Map<number, string[]>();
    for (const word of this.#places.keys()) words.get(shardOf(word))?.push(word) ?? words.set(shardOf(word), [word]);
    return {
      segment: { key: crypto.randomUUID(), ids: listings.map(({ id }) => id), listings },
      shards: new Map([...words].map(([shard, own]) => [shard, pack(this.#places, own)])),
    };
  }

  #listsOf(written: string): number[][] {
    let lists = this.#lists.get(written);
    if (lists) return lists;
    lists = [...new Set([written, ...partsOf(written)].map(fold))].map((spelling) => {
      const list = this.#places.get(spelling) ?? [];
      this.#places.set(spelling, list);
      return list;
    });
    this.#lists.set(written, lists);
    return lists;
  }
}
