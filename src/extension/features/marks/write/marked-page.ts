import { contextOf, restoreContext } from '../../../../filters/context.ts';
import { visitInlines } from '../../../../page/inline.ts';
import type { Block, BlockId, Box, Inline } from '../../../../page/page.ts';
import { repeatedTitle } from '../../../../page/title-block.ts';
import type { SiftedPage, Sifting, Verdict } from '../../../../page/verdict.ts';
import type { PageMark } from '../../history/store/mark.ts';
import type { Anchored } from '../anchor/marks.ts';
import { type PageText, type Place, textOfInlines } from '../anchor/page-text.ts';
import { highlighted, sliced, withNote } from './inlines.ts';

export interface Wording {
  /** Over the marks that were not found. Without one they follow the others. */
  lostHeading?: string;
  /** Under a code sample or formula, which can hold no mark. Lines count from 1. */
  markedAbove(lines?: [first: number, last: number]): string;
}

/** A mark's part of a block, from the block's start. */
interface Run extends Place {
  /** The box of the comment that it ends in. */
  note?: number | undefined;
}

const KEPT: Verdict = { keep: true, score: 1, why: 'user' };
const DROPPED: Verdict = { keep: false, score: 0, why: 'no-match' };

const isVerbatim = ({ kind }: Block): boolean => kind === 'code' || kind === 'math';

const citing = ({ note }: Run): Inline[] => (note === undefined ? [] : [{ type: 'footnote', box: note }]);

function paragraph(content: Inline[], box: number): Block {
  const text = textOfInlines(content);
  return {
    id: -1,
    kind: 'paragraph',
    text,
    content,
    box,
    heading: -1,
    linkChars: 0,
    controlChars: 0,
    folded: false,
    isMarked: true,
  };
}

/** `runs` are in order. Those that touch become one mark. */
function decorated(content: Inline[], runs: Run[]): Inline[] {
  const joined: Place[] = [];
  for (const { start, end } of runs) {
    const last = joined.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else joined.push({ start, end });
  }
  const { length } = textOfInlines(content);
  return runs.reduce(
    (all, { end, note }) => (note === undefined || end <= 0 || end > length ? all : withNote(all, end, note)),
    joined.reduce(highlighted, content),
  );
}

function underSample(block: Block, run: Run, wording: Wording): Block {
  const { kind, text, box } = block;
  const lineAt = (offset: number): number => text.slice(0, offset).split('\n').length;
  const lines: [number, number] = [lineAt(run.start), lineAt(run.end)];
  const label: Inline =
    kind === 'code' && lines[0] === lines[1]
      ? { type: 'code', text: text.slice(run.start, run.end) }
      : wording.markedAbove(kind === 'code' ? lines : undefined);
  return paragraph([{ type: 'mark', content: [label] }, ...citing(run)], box);
}

function withMarksInline(block: Block, runs: Run[], wording: Wording): Block[] {
  if (isVerbatim(block)) return [block, ...runs.map((run) => underSample(block, run, wording))];
  let offset = 0;
  const cells = block.cells?.map((cell) => {
    const own = runs.map((run) => ({ ...run, start: run.start - offset, end: run.end - offset }));
    offset += textOfInlines(cell.content).length + 1;
    return { ...cell, content: decorated(cell.content, own) };
  });
  return [{ ...block, isMarked: true, ...(cells ? { cells } : { content: decorated(block.content, runs) }) }];
}

function excerptOf(block: Block, run: Run, wording: Wording): Block[] {
  if (!isVerbatim(block))
    return [{ ...block, isMarked: true, content: [...sliced(block.content, run), ...citing(run)] }];
  const before = block.text.slice(block.text.lastIndexOf('\n', run.start) + 1, run.start);
  // The first line keeps its indentation, as the others do.
  const text =
    block.kind === 'math' ? block.text : (before.trim() ? '' : before) + block.text.slice(run.start, run.end);
  const note = run.note === undefined ? [] : [paragraph([wording.markedAbove(), ...citing(run)], block.box)];
  return [{ ...block, text }, ...note];
}

/** A page with blocks replaced and added. Comments become footnotes, so every output writes them as it does the page's. */
class Rewrite {
  readonly #text: PageText;
  readonly #replaced = new Map<BlockId, Block[]>();
  readonly #added: { box: Box; blocks: Block[] }[] = [];

  constructor(text: PageText) {
    this.#text = text;
  }

  replace(id: BlockId, blocks: Block[]): void {
    this.#replaced.set(id, blocks);
  }

  /** Puts a box at the page's end, and gives its number. */
  #add(role: Box['role'], fill: (box: number) => Block[]): number {
    const index = this.#text.page.boxes.length + this.#added.length;
    const box: Box = { parent: 0, tag: 'div', names: '', start: 0, end: 0, elements: 0, role };
    this.#added.push({ box, blocks: fill(index) });
    return index;
  }

  #addComment({ comment }: PageMark): number | undefined {
    if (!comment.trim()) return undefined;
    const lines = (text: string): Inline[] =>
      text
        .split('\n')
        .flatMap((line, index): Inline[] => [...(index > 0 ? [{ type: 'break' as const }] : []), line.trim()]);
    const paragraphs = comment
      .replace(/[^\S\n]+/g, ' ')
      .trim()
      .split(/\n\s*\n/);
    return this.#add('footnote', (box) => paragraphs.map((text) => paragraph(lines(text), box)));
  }

  /** By block. A mark that was found only in part keeps its comment for `addLost`. */
  runsOf(anchored: Anchored[]): Map<BlockId, Run[]> {
    const runs = new Map<BlockId, Run[]>();
    for (const { mark, places, isWhole } of anchored) {
      for (const place of places) {
        const id = this.#text.blockAt(place.start);
        const { start } = this.#text.placeOf(id);
        const note = isWhole && place === places.at(-1) ? this.#addComment(mark) : undefined;
        runs.set(id, [...(runs.get(id) ?? []), { start: place.start - start, end: place.end - start, note }]);
      }
    }
    for (const own of runs.values()) own.sort((a, b) => a.start - b.start);
    return runs;
  }

  /** Quotes marks as they were stored. */
  addLost(anchored: Anchored[], { lostHeading }: Wording): void {
    const lost = anchored.filter(({ isWhole }) => !isWhole);
    if (lost.length > 0 && lostHeading)
      this.#add(undefined, (box) => [{ ...paragraph([lostHeading], box), kind: 'heading', level: 2 }]);
    for (const { mark } of lost) {
      const images = [...(mark.images ?? [])];
      const inline = (part: string): Inline =>
        part === '\uFFFC' ? { type: 'image', url: images.shift() ?? '', alt: '' } : part;
      const lines = mark.exact.split(/\s*\n\s*/).map((line) =>
        line
          .replace(/\s+/g, ' ')
          .split(/(\uFFFC)/)
          .filter(Boolean)
          .map(inline),
      );
      lines.at(-1)?.push(...citing({ start: 0, end: 0, note: this.#addComment(mark) }));
      this.#add('quote', (box) => lines.map((line) => paragraph(line, box)));
    }
  }

  /** Numbers the blocks anew. */
  finish(sifting: Sifting): SiftedPage {
    const { page } = this.#text;
    const blocks: Block[] = [];
    const verdicts: Verdict[] = [];
    const append = (added: Block[], verdict: Verdict): number => {
      const first = blocks.length;
      for (const block of added) verdicts[blocks.push({ ...block, id: blocks.length }) - 1] = verdict;
      return first;
    };
    const ids = page.blocks.map((block) =>
      append(this.#replaced.get(block.id) ?? [block], sifting.verdicts[block.id] as Verdict),
    );
    const newId = (id: BlockId): BlockId => (id < 0 ? id : (ids[id] as BlockId));
    ids.push(blocks.length);
    const boxes = page.boxes.map((box) => ({ ...box, start: newId(box.start), end: newId(box.end) }));
    for (const { box, blocks: added } of this.#added)
      boxes.push({ ...box, start: append(added, KEPT), end: blocks.length });
    (boxes[0] as Box).end = blocks.length;
    for (const block of blocks) block.heading = newId(block.heading);
    return { page: { ...page, blocks, boxes, hasFootnotes: true }, sifting: { ...sifting, verdicts } };
  }
}

/** What the filters kept, with the marks in it. Unless that is an excerpt, it gains every mark that it lacked. */
export function marksInline(text: PageText, sifting: Sifting, anchored: Anchored[], wording: Wording): SiftedPage {
  const { page } = text;
  const isExcerpt = sifting.excerpt || page.isSelection;
  const verdicts = [...sifting.verdicts];
  const isShown = ({ start }: Place): boolean => !isExcerpt || Boolean(verdicts[text.blockAt(start)]?.keep);
  const rewrite = new Rewrite(text);
  const runs = rewrite.runsOf(
    anchored.map(({ mark, places, isWhole }) => ({
      mark,
      places: places.filter(isShown),
      isWhole: isWhole || isExcerpt,
    })),
  );
  for (const id of runs.keys()) if (!verdicts[id]?.keep) verdicts[id] = KEPT;
  if (!isExcerpt) {
    restoreContext(page, verdicts, false);
    rewrite.addLost(anchored, wording);
  }
  const title = repeatedTitle(
    page,
    page.blocks.filter(({ id }) => verdicts[id]?.keep),
  );
  for (const [id, own] of runs) {
    const block = page.blocks[id] as Block;
    const marked = withMarksInline(block, own, wording);
    // The title is written from the metadata, so its marks follow it.
    rewrite.replace(
      id,
      block === title ? [block, ...marked.map(({ content }) => paragraph(content, block.box))] : marked,
    );
  }
  return rewrite.finish({ ...sifting, verdicts });
}

/** The marked passages alone. A cell comes in its row and under its header, and a passage with the notes that it cites. */
export function marksOnly(text: PageText, anchored: Anchored[], wording: Wording): SiftedPage {
  const { page } = text;
  const rewrite = new Rewrite(text);
  const runs = rewrite.runsOf(anchored.filter(({ isWhole }) => isWhole));
  const verdicts = page.blocks.map(({ id }) => (runs.has(id) ? KEPT : DROPPED));
  const keptWhole = new Set<BlockId>();
  for (const [id, own] of runs) {
    const block = page.blocks[id] as Block;
    const shown = block.cells ? [block] : own.flatMap((run) => excerptOf(block, run, wording));
    rewrite.replace(id, shown);
    if (block.cells)
      for (const row of [id, ...contextOf(page, verdicts, block, false)])
        if (page.blocks[row]?.cells) keptWhole.add(row);
    for (const each of shown)
      visitInlines(each, (item) => {
        const { start = 0, end = 0 } = (item.type === 'footnote' && page.boxes[item.box]) || {};
        for (let cited = start; cited < end; cited++) keptWhole.add(cited);
      });
  }
  for (const id of keptWhole) {
    const own = runs.get(id);
    verdicts[id] = KEPT;
    if (own) rewrite.replace(id, withMarksInline(page.blocks[id] as Block, own, wording));
  }
  rewrite.addLost(anchored, wording);
  return rewrite.finish({ verdicts, problems: [], excerpt: true });
}
