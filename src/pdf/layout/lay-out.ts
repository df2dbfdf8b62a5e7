import type { Pace } from '../../page/pace.ts';
import type { Block, Box } from '../../page/page.ts';
import type { Bookmark, Sheet } from '../sheet.ts';
import { BlockWriter } from './blocks.ts';
import { findBookmarks } from './bookmarks.ts';
import { isLine, passagesOf } from './flow.ts';
import { markHeadings } from './headings.ts';
import { Joiner } from './joining.ts';
import { type Footnote, takeFootnotes } from './notes.ts';
import { partsOf } from './parts.ts';
import { Style } from './style.ts';

export interface Layout {
  blocks: Block[];
  boxes: Box[];
  hasFootnotes: boolean;
  /** The largest text of the first page, if it stands out. */
  title: string | undefined;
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
  await pace.map(parts, (part) => writer.write(part));
  await pace.map(notes, (note, at) => writer.writeNote(note, at));
  const { blocks, boxes } = writer;

  const onCover = parts.flatMap((part) => (part.kind !== 'table' && part.lines[0]?.frame.page === 1 ? [part] : []));
  const sizeOf = ({ lines: [first] }: (typeof onCover)[number]): number =>
    first?.drawn[0]?.angle === sheets[0]?.runs[0]?.angle && first && /\p{L}{2}/u.test(first.text) ? first.size : 0;
  const [largest] = onCover.toSorted((a, b) => sizeOf(b) - sizeOf(a));
  const title =
    largest && sizeOf(largest) > 1.14 * bodySize && largest.lines.length < 5 ? writer.textOf(largest.lines) : undefined;
  return { blocks, boxes, hasFootnotes: notes.some(({ isCited }) => isCited), title };
}
