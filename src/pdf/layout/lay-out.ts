import type { Pace } from '../../page/pace.ts';
import type { Block, Box } from '../../page/page.ts';
import type { Bookmark, Sheet } from '../sheet.ts';
import { BlockWriter } from './blocks.ts';
import { findBookmarks } from './bookmarks.ts';
import { isLine, passagesOf } from './flow.ts';
import { markHeadings } from './headings.ts';
import { Joiner } from './joining.ts';
import type { Line } from './lines.ts';
import { type Footnote, takeFootnotes } from './notes.ts';
import type { Part } from './part.ts';
import { partsOf } from './parts.ts';
import { Style } from './style.ts';

export interface Layout {
  blocks: Block[];
  boxes: Box[];
  hasFootnotes: boolean;
  /** The largest text of the first page, if it stands out. */
  title: string | undefined;
}

const MAX_TITLE_LINES = 4;

function titleLines(parts: Part[], bodySize: number): Line[] | undefined {
  const sizeOf = ([first]: Line[]): number => first?.size ?? 0;
  const [largest] = parts
    .flatMap((part) => (part.kind === 'heading' || part.kind === 'paragraph' ? [part.lines] : []))
    .filter(([first]) => first?.frame.page === 1 && !first.frame.isTurned && /\p{L}{2}/u.test(first.text))
    .sort((a, b) => sizeOf(b) - sizeOf(a));
  return largest && sizeOf(largest) > 1.14 * bodySize && largest.length <= MAX_TITLE_LINES ? largest : undefined;
}

/** Reads sheets, whose running heads are gone, as one document. */
export async function layOut(sheets: Sheet[], bookmarks: Bookmark[], bodySize: number, pace: Pace): Promise<Layout> {
  const notes: Footnote[] = [];
  const pages = await pace.map(sheets, (sheet) => {
    const passages = passagesOf(sheet, bodySize);
    takeFootnotes(passages, bodySize, notes);
    return passages.flatMap(({ items }) => items);
  });
  const items = pages.flat();
  const lines = items.filter(isLine);
  const style = new Style(lines, bodySize);
  const parts = partsOf(items, findBookmarks(lines, bookmarks, bodySize), style);
  markHeadings(parts, style);
  const writer = new BlockWriter(new Joiner(lines), style);
  const partsOfNote = (note: Footnote): Part[] => partsOf(note.lines, new Map(), style);
  // A note that nothing refers to goes at the end of its section.
  const uncited = notes.filter(({ isCited }) => !isCited).reverse();
  const writeUncited = (beforePage: number): void => {
    while ((uncited.at(-1)?.lines[0]?.frame.page ?? Infinity) < beforePage)
      for (const part of partsOfNote(uncited.pop() as Footnote)) writer.write(part);
  };
  await pace.map(parts, (part) => {
    if (part.kind === 'heading') writeUncited(part.lines[0]?.frame.page ?? 0);
    writer.write(part);
  });
  writeUncited(Infinity);
  await pace.map(notes, (note, at) => note.isCited && writer.writeNote(partsOfNote(note), at));
  const { blocks, boxes } = writer;
  const title = titleLines(parts, bodySize);
  return { blocks, boxes, hasFootnotes: notes.some(({ isCited }) => isCited), title: title && writer.textOf(title) };
}
