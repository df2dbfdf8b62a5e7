import { plainText } from '../../page/inline.ts';
import type { Block, BlockKind, Box, BoxRole, Cell, Inline } from '../../page/page.ts';
import { sum } from '../measures.ts';
import { codeOf } from './code.ts';
import type { Table } from './flow.ts';
import { inlinesOf } from './inlines.ts';
import type { Joiner } from './joining.ts';
import { type Line, withoutStart } from './lines.ts';
import { isContentsEntry, markerOf } from './markers.ts';
import type { Part, TextPart } from './part.ts';
import type { Style } from './style.ts';

const MAX_LIST_DEPTH = 8;

/** A list item that later blocks may still belong to. */
interface OpenItem {
  list: number;
  box: number;
  /** Where its marker and its text start, from the margin. */
  markerIndent: number;
  textIndent: number;
}

const linkCharsOf = (content: Inline[]): number =>
  sum(content, (item) => (typeof item === 'object' && item.type === 'link' ? plainText(item.content).length : 0));

/** Writes parts as the blocks and boxes of a `Page`. */
export class BlockWriter {
  readonly blocks: Block[] = [];
  readonly boxes: Box[] = [{ parent: -1, tag: 'pdf', names: '', start: 0, end: 0, elements: 0 }];
  private readonly joiner: Joiner;
  private readonly style: Style;
  /** The box that is written in, outside any list. */
  private base = 0;
  private readonly items: OpenItem[] = [];
  private readonly headings: Block[] = [];
  /** The references to each note. Its box is made last, and they are told of it then. */
  private readonly references = new Map<number, Extract<Inline, { type: 'footnote' }>>();

  constructor(joiner: Joiner, style: Style) {
    this.joiner = joiner;
    this.style = style;
  }

  write(part: Part): void {
    if (part.kind === 'table') this.writeTable(part.table);
    else if (part.kind === 'heading') this.writeHeading(part);
    else this.writeText(part);
  }

  /** Notes are written last, after all that refers to them. */
  writeNote(parts: Part[], note: number): void {
    const reference = this.references.get(note);
    this.headings.length = 0;
    this.items.length = 0;
    this.base = reference ? this.open(0, 'aside', 'footnote') : 0;
    if (reference) reference.box = this.base;
    for (const part of parts) this.write(part);
  }

  textOf(lines: Line[]): string {
    return plainText(inlinesOf(lines, { joiner: this.joiner, hasCode: false, referTo: () => '' }));
  }

  private contentOf(lines: Line[], part?: TextPart): Inline[] {
    return inlinesOf(lines, {
      joiner: this.joiner,
      broken: part?.kind === 'heading' ? undefined : part?.broken,
      isPlain: part?.kind === 'heading',
      hasCode: !this.style.isTypewritten,
      referTo: (note) => {
        const reference = { type: 'footnote' as const, box: 0 };
        this.references.set(note, reference);
        return reference;
      },
    });
  }

  private open(parent: number, tag: string, role: BoxRole, number?: number): number {
    const start = this.blocks.length;
    return (
      this.boxes.push({
        parent,
        tag,
        names: '',
        start,
        end: start,
        elements: 0,
        role,
        ...(number !== undefined && { number }),
      }) - 1
    );
  }

  private add(kind: BlockKind, content: Inline[], lines: Line[], box: number, more?: Partial<Block>): Block {
    const [page = 1, lastPage = page] = [lines[0]?.frame.page, lines.at(-1)?.frame.page];
    const block: Block = {
      id: this.blocks.length,
      kind,
      text: plainText(content),
      content,
      box,
      heading: this.headings.at(-1)?.id ?? -1,
      linkChars: linkCharsOf(content),
      controlChars: 0,
      folded: false,
      page,
      ...(lastPage > page && { lastPage }),
      ...more,
    };
    this.blocks.push(block);
    for (let around = this.boxes[box]; around; around = this.boxes[around.parent]) {
      around.end = this.blocks.length;
      around.elements++;
    }
    return block;
  }

  private writeHeading(part: TextPart): void {
    const { level = 2, lines } = part;
    this.items.length = 0;
    while ((this.headings.at(-1)?.level ?? 0) >= level) this.headings.pop();
    this.headings.push(this.add('heading', this.contentOf(lines, part), lines, 0, { level }));
  }

  /** The box of the innermost item whose text starts no further in than `indent`. */
  private boxAt(indent: number, size: number): number {
    while (indent < (this.items.at(-1)?.textIndent ?? -Infinity) - 0.45 * size) this.items.pop();
    return this.items.at(-1)?.box ?? this.base;
  }

  private writeText(part: TextPart): void {
    const [first, ...rest] = part.lines as [Line, ...Line[]];
    const indent = first.left - first.frame.left;
    if (part.kind === 'code') {
      this.add('code', [], part.lines, this.boxAt(indent, first.size), { text: codeOf(part.lines) });
      return;
    }
    const marker = part.kind === 'paragraph' && !isContentsEntry(first) ? markerOf(first) : undefined;
    if (!marker || marker.kind === 'label') {
      // A first line may be indented as far as an item's text is.
      const hang = rest[0]?.frame === first.frame ? Math.min(0, rest[0].left - first.left) : 0;
      this.add(part.kind, this.contentOf(part.lines, part), part.lines, this.boxAt(indent + hang, first.size));
      return;
    }
    const line = withoutStart(first, marker.length);
    let sibling: OpenItem | undefined;
    const { items } = this;
    while (items.length >= MAX_LIST_DEPTH || indent < (items.at(-1)?.markerIndent ?? -Infinity) + 0.7 * first.size)
      sibling = items.pop();
    const list =
      sibling?.list ?? this.open(items.at(-1)?.box ?? this.base, marker.number === undefined ? 'ul' : 'ol', 'list');
    const box = this.open(list, 'li', 'item', marker.number);
    items.push({
      list,
      box,
      markerIndent: indent,
      textIndent: Math.max(line.left - first.frame.left, indent + 0.6 * first.size),
    });
    this.add('paragraph', this.contentOf([line, ...rest], part), part.lines, box);
  }

  private writeTable({ rows, hasHeader, left, frame }: Table): void {
    const { bodySize } = this.style;
    // A table in the middle of the page is not indented under an item.
    const isCentred = left - frame.left > (this.items.at(-1)?.textIndent ?? 0) + 3 * bodySize;
    const box = this.open(this.boxAt(isCentred ? 0 : left - frame.left, bodySize), 'table', 'table');
    // A list of names and values has no header.
    const [name] = rows[0]?.[0] ?? [];
    const isHeaded = hasHeader ?? !(name && (name.mono > 0.5 || name.text.endsWith(':')) && name.bold < 0.5);
    rows.forEach((row, at) => {
      const header = isHeaded && at === 0;
      const cells = row.map((lines): Cell => ({ content: this.contentOf(lines), header, columns: 1, rows: 1 }));
      const text = cells.map(({ content }) => plainText(content)).join(' ');
      this.add('row', [], row.flat(), box, { cells, text });
    });
  }
}
