import type { Block, BlockId, Inline, Page } from '../../../../page/page.ts';

/** From `start` up to, but not including, `end`. */
export interface Place {
  start: number;
  end: number;
}

/** Capture drops runs of private-use characters, so these are a picture. */
export const PICTURE = /[\uE000-\uEFFF]{3}/g;

/** A picture as three characters, so that it is found as words are. The host is left out, as sites move their files. */
function pictureCode(url: string): string {
  let hash = 0;
  for (const character of url.replace(/^\w+:\/\/[^/]*/, '')) hash = (Math.imul(hash, 31) + character.charCodeAt(0)) | 0;
  return String.fromCharCode(...[0, 11, 22].map((shift) => 0xe000 + ((hash >>> shift) & 0x7ff)));
}

export function textOfInline(item: Inline): string {
  if (typeof item === 'string') return item;
  if ('content' in item) return textOfInlines(item.content);
  if (item.type === 'code') return item.text;
  if (item.type === 'math') return item.tex;
  if (item.type === 'image') return pictureCode(item.url);
  return item.type === 'break' ? '\n' : '';
}

export const textOfInlines = (content: Inline[]): string => content.map(textOfInline).join('');

/** A row's cells with a tab between them, or any other block's content. */
function inlinesOf({ kind, text, content, cells }: Block): Inline[] {
  if (cells) return cells.flatMap((cell, index) => (index > 0 ? ['\t', ...cell.content] : cell.content));
  if (kind === 'math') return [{ type: 'math', tex: text }];
  return kind === 'code' ? [text] : content;
}

export const withoutSpace = (text: string): string => text.replace(/\s+/g, '');

/** How many of the sorted `numbers` are below `limit`. */
function countBelow(numbers: ArrayLike<number>, limit: number): number {
  let [low, high] = [0, numbers.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((numbers[middle] as number) < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** A picture or formula, which is marked whole or not at all. */
export interface Atom extends Place {
  /** A picture's address. */
  url: string | undefined;
}

/** All that a page says as one string, with a line break after each block. A mark's places are offsets in it. */
export class PageText {
  readonly page: Page;
  readonly text: string;
  /** The text without its white space, which any redesign changes. Matching is done in this. */
  readonly solid: string;
  readonly #starts = [0];
  /** Where each character of `solid` is in `text`. */
  readonly #offsets: Uint32Array;

  constructor(page: Page) {
    const texts = page.blocks.map((block) => `${textOfInlines(inlinesOf(block))}\n`);
    for (const { length } of texts) this.#starts.push((this.#starts.at(-1) as number) + length);
    this.page = page;
    this.text = texts.join('');
    this.solid = withoutSpace(this.text);
    this.#offsets = new Uint32Array(this.solid.length);
    for (let offset = 0, index = 0; index < this.solid.length; offset++)
      if (this.text.charCodeAt(offset) === this.solid.charCodeAt(index)) this.#offsets[index++] = offset;
  }

  slice({ start, end }: Place): string {
    return this.text.slice(start, end);
  }

  placeOf(id: BlockId): Place {
    return { start: this.#starts[id] as number, end: (this.#starts[id + 1] as number) - 1 };
  }

  blockAt(offset: number): BlockId {
    return countBelow(this.#starts, offset + 1) - 1;
  }

  toSolid({ start, end }: Place): Place {
    return { start: countBelow(this.#offsets, start), end: countBelow(this.#offsets, end) };
  }

  /** For a place that is not empty. */
  fromSolid({ start, end }: Place): Place {
    return { start: this.#offsets[start] as number, end: (this.#offsets[end - 1] as number) + 1 };
  }

  /** A place's part in each block, without the white space at its edges. */
  split({ start, end }: Place): Place[] {
    const parts: Place[] = [];
    for (let id = this.blockAt(start), last = this.blockAt(end - 1); id <= last; id++) {
      const block = this.placeOf(id);
      const solid = this.toSolid({ start: Math.max(start, block.start), end: Math.min(end, block.end) });
      if (solid.end > solid.start) parts.push(this.fromSolid(solid));
    }
    return parts;
  }

  atomsOf(id: BlockId): Atom[] {
    const atoms: Atom[] = [];
    let offset = this.placeOf(id).start;
    const visit = (item: Inline): void => {
      const start = offset;
      if (typeof item === 'object' && 'content' in item) item.content.forEach(visit);
      else offset += textOfInline(item).length;
      if (typeof item === 'string' || (item.type !== 'image' && item.type !== 'math')) return;
      atoms.push({ start, end: offset, url: item.type === 'image' ? item.url : undefined });
    };
    inlinesOf(this.page.blocks[id] as Block).forEach(visit);
    return atoms;
  }
}

export const overlaps = (first: Place, second: Place): boolean => first.start < second.end && second.start < first.end;

export const holds = (outer: Place, inner: Place): boolean => outer.start <= inner.start && inner.end <= outer.end;
