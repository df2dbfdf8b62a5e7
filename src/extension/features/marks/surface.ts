import type { Capture, TextSpan } from '../../../capture/capture.ts';
import type { BlockId, Page } from '../../../page/page.ts';
import { liveImages } from '../reader/article/live-images.ts';
import { align } from './anchor/align.ts';
import { type Atom, holds, overlaps, PageText, type Place } from './anchor/page-text.ts';

/** The nodes that show a reading of the page: its own, or the reader view's. */
export interface Drawing {
  page: Page;
  textSpans(id: BlockId): TextSpan[];
  element(id: BlockId): Element | undefined;
  picture(id: BlockId, url: string): Element | undefined;
}

/** A character of the page's text, and where it is drawn. */
interface Glyph {
  offset: number;
  node: Text;
  index: number;
}

const texts = new WeakMap<Page, PageText>();

export function textOf(page: Page): PageText {
  const text = texts.get(page) ?? new PageText(page);
  texts.set(page, text);
  return text;
}

export function pageDrawing({ page, live }: Pick<Capture, 'page' | 'live'>): Drawing {
  const findImage = liveImages(live);
  return {
    page,
    textSpans: live.textSpans,
    element: live.element,
    picture: (id, url) => findImage(url, live.element(id)),
  };
}

function isSelected(range: Range, { node, index }: Glyph): boolean {
  if (node === range.startContainer && index < range.startOffset) return false;
  return node !== range.endContainer || index < range.endOffset;
}

/** Turns places in the page's text into nodes, and selections into places. */
export class Surface {
  readonly text: PageText;
  readonly drawing: Drawing;
  readonly #glyphs = new Map<BlockId, Glyph[]>();

  constructor(drawing: Drawing) {
    this.drawing = drawing;
    this.text = textOf(drawing.page);
  }

  /** `place` is within one block. */
  spansAt(place: Place): TextSpan[] {
    const spans: TextSpan[] = [];
    for (const { offset, node, index } of this.#glyphsOf(this.text.blockAt(place.start))) {
      if (offset < place.start || offset >= place.end) continue;
      const last = spans.at(-1);
      if (last?.node === node) last.end = index + 1;
      else {
        // The white space between two nodes is painted too.
        if (last) last.end += /^\s*/.exec(last.node.data.slice(last.end))?.[0].length ?? 0;
        spans.push({ node, start: last ? node.data.slice(0, index).trimEnd().length : index, end: index + 1 });
      }
    }
    return spans;
  }

  /** The pictures in a place, or its displayed formula. */
  elementsAt(place: Place): Element[] {
    const id = this.text.blockAt(place.start);
    return this.text.atomsOf(id).flatMap((atom) => (overlaps(atom, place) && this.#elementOf(id, atom)) || []);
  }

  /** Each within one block. */
  placesIn(range: Range): Place[] {
    const touched: Place[] = [];
    for (const { id } of this.text.page.blocks) {
      const nodes = new Set(this.drawing.textSpans(id).flatMap(({ node }) => (range.intersectsNode(node) ? node : [])));
      const glyphs =
        nodes.size > 0 ? this.#glyphsOf(id).filter((glyph) => nodes.has(glyph.node) && isSelected(range, glyph)) : [];
      const [first, last] = [glyphs[0], glyphs.at(-1)];
      if (first && last) touched.push(this.#withFormulas(id, range, first, last));
      for (const atom of this.text.atomsOf(id)) {
        const element = this.#elementOf(id, atom);
        if (element && range.intersectsNode(element)) touched.push(atom);
      }
    }
    if (touched.length === 0) return [];
    return this.text.split(
      touched.reduce((a, b) => ({ start: Math.min(a.start, b.start), end: Math.max(a.end, b.end) })),
    );
  }

  pictures(): { place: Place; element: Element }[] {
    return this.text.page.blocks.flatMap(({ id }) =>
      this.text.atomsOf(id).flatMap((place) => {
        const element = place.url && this.#elementOf(id, place);
        return element ? { place, element } : [];
      }),
    );
  }

  /** A formula in a line has no text nodes, so it is selected if the selection goes on past the text beside it. */
  #withFormulas(id: BlockId, range: Range, first: Glyph, last: Glyph): Place {
    const place = { start: first.offset, end: last.offset + 1 };
    const isBlank = (start: number, end: number): boolean => start <= end && !this.text.slice({ start, end }).trim();
    for (const { start, end, url } of this.text.atomsOf(id)) {
      if (url) continue;
      if (range.startContainer !== first.node && isBlank(end, first.offset)) place.start = start;
      if (range.endContainer !== last.node && isBlank(last.offset + 1, start)) place.end = end;
    }
    return place;
  }

  #elementOf(id: BlockId, { url }: Atom): Element | undefined {
    if (url) return this.drawing.picture(id, url);
    return this.text.page.blocks[id]?.kind === 'math' ? this.drawing.element(id) : undefined;
  }

  #glyphsOf(id: BlockId): Glyph[] {
    const known = this.#glyphs.get(id);
    if (known) return known;
    const { text } = this.text;
    const atoms = this.text.atomsOf(id);
    const block = this.text.placeOf(id);
    const offsets = [...this.text.slice(block).matchAll(/\S/g)]
      .map(({ index }) => block.start + index)
      .filter((start) => !atoms.some((atom) => holds(atom, { start, end: start + 1 })));
    const drawn = this.drawing.textSpans(id).flatMap(({ node, start, end }) =>
      Array.from(node.data.slice(start, end).matchAll(/\S/g), (match) => ({
        node,
        index: start + match.index,
        character: match[0],
      })),
    );
    const pairs = align(
      offsets.map((offset) => text[offset]).join(''),
      drawn.map(({ character }) => character).join(''),
    );
    const glyphs = Array.from(pairs, ([at, drawnAt]) => ({ ...drawn[drawnAt], offset: offsets[at] }) as Glyph);
    this.#glyphs.set(id, glyphs);
    return glyphs;
  }
}
