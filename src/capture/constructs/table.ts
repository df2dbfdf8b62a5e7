import type { Block, Box, Cell, Inline } from '../../page/page.ts';
import * as Attribute from '../attributes.ts';
import type { Draft } from '../draft.ts';
import type { Scope } from '../scope.ts';
import * as Within from '../within.ts';

const MAX_SPAN = 1000;
const MAX_CELL_BLOCKS = 6;
const MAX_CELL_CHARS = 700;
const ROW_GROUP = /^t(?:head|body|foot)$/;

interface CellRun extends Omit<Cell, 'content'> {
  start: number;
  end: number;
}

interface RowRun {
  element: Element;
  /** Its `thead`, `tbody` or `tfoot`. */
  group: Scope | undefined;
  cells: CellRun[];
}

const isEmpty = ({ cells }: RowRun): boolean => cells[0]?.start === cells.at(-1)?.end;

/** Empty rows are left out, so spans over them shrink. No span leaves its group of rows. */
function fitRowSpans(rows: RowRun[]): void {
  const filledFrom = new Int32Array(rows.length + 1);
  for (let index = rows.length - 1, groupEnd = rows.length; index >= 0; index--) {
    const row = rows[index] as RowRun;
    filledFrom[index] = (filledFrom[index + 1] as number) + Number(!isEmpty(row));
    if (row.group !== rows[index + 1]?.group) groupEnd = index + 1;
    for (const cell of row.cells)
      cell.rows = (filledFrom[index] as number) - (filledFrom[Math.min(index + cell.rows, groupEnd)] as number);
  }
}

function span(element: Element, name: string): number {
  const value = Number.parseInt(element.getAttribute(name) ?? element.getAttribute(`aria-${name}`) ?? '', 10);
  // A row span of 0 reaches the end of the table.
  if (value === 0 && name === 'rowspan') return MAX_SPAN;
  return value > 1 ? Math.min(value, MAX_SPAN) : 1;
}

/** A cell holds one line of Markdown, so its blocks are joined by breaks. */
function joinBlocks(blocks: Block[], boxes: Box[]): Inline[] {
  if (blocks.length === 1 && blocks[0]?.kind === 'paragraph') return blocks[0].content;
  const content: Inline[] = [];
  const addLine = (line: Inline[]): void => {
    if (content.length > 0) content.push({ type: 'break' });
    for (const item of line) content.push(item);
  };
  for (const block of blocks) {
    if (block.kind === 'code') {
      for (const text of block.text.split('\n')) addLine(text.trim() ? [{ type: 'code', text }] : []);
      continue;
    }
    const box = boxes[block.box] as Box;
    const item = box.role === 'item' ? box : boxes[box.parent];
    const startsItem = item?.role === 'item' && item.start === box.start;
    if (block.content.length > 0)
      addLine(startsItem ? [item.number === undefined ? '• ' : `${item.number}. `, ...block.content] : block.content);
  }
  return content;
}

/** Turns a row's first block into the whole row. `runs` are each cell's blocks. */
function mergeRow(row: Block, cells: CellRun[], runs: Block[][], boxes: Box[]): void {
  let text = '';
  let linkChars = 0;
  let controlChars = 0;
  let folded = true;
  row.cells = cells.map(({ header, columns, rows, align }, index): Cell => {
    const run = runs[index] as Block[];
    let holdsRows = false;
    for (let at = 0; at < run.length; at++) {
      const block = run[at] as Block;
      text += at > 0 ? ` ${block.text}` : block.text;
      linkChars += block.linkChars;
      controlChars += block.controlChars;
      folded &&= block.folded;
      holdsRows ||= block.kind === 'row';
    }
    text += '\t';
    const content = holdsRows ? [run.map((block) => block.text).join('; ')] : joinBlocks(run, boxes);
    return { content, header, columns, rows, align };
  });
  row.kind = 'row';
  row.text = text.trim();
  row.content = [];
  row.names = '';
  row.linkChars = linkChars;
  row.controlChars = controlChars;
  row.folded = folded;
  row.level = undefined;
  row.language = undefined;
}

/** Cells are read as ordinary blocks. If the table turns out to hold data, each row's blocks then become one. */
export class TableReader {
  holdsTable = false;
  private readonly rows: RowRun[] = [];
  private readonly scope: Scope;
  private readonly draft: Draft;
  private readonly box: number;

  constructor(scope: Scope, draft: Draft) {
    this.scope = scope;
    this.draft = draft;
    this.box = draft.box;
  }

  addRow(scope: Scope): void {
    const { node, parent } = scope;
    this.rows.push({ element: node, group: parent && ROW_GROUP.test(parent.tag) ? parent : undefined, cells: [] });
  }

  addEmptyCell(): void {
    const start = this.draft.blocks.length;
    this.rows.at(-1)?.cells.push({ start, end: start, header: false, columns: 1, rows: 1 });
  }

  addCell(scope: Scope, isHeader = false): void {
    const { element, tag, role, parent } = scope;
    const start = this.draft.blocks.length;
    const header = isHeader || tag === 'th' || role.endsWith('header') || parent?.parent?.tag === 'thead';
    scope.within = (scope.within & ~Within.CELL) | (header ? Within.HEADER_CELL : Within.DATA_CELL);
    const spans = (scope.attributes & ~Attribute.CLASS) !== 0;
    const cell: CellRun = {
      start,
      end: start,
      header,
      columns: spans ? span(element, 'colspan') : 1,
      rows: spans ? span(element, 'rowspan') : 1,
    };
    if (this.rows.length === 1 && spans) {
      const align = /center|right/.exec(
        element.getAttribute('align') ?? /text-align[^;]*/.exec(element.getAttribute('style') ?? '')?.[0] ?? '',
      );
      if (align) cell.align = align[0] as 'center' | 'right';
    }
    this.rows.at(-1)?.cells.push(cell);
    scope.onLeave = () => {
      this.draft.endLine();
      cell.end = this.draft.blocks.length;
    };
  }

  private holdsData(): boolean {
    const { blocks } = this.draft;
    const rows = this.rows.filter((row) => row.cells.some((cell) => cell.end > cell.start));
    const hasHeaders = rows.some((row) => row.cells.some((cell) => cell.header));
    const headed = rows.length > 1 && !!rows[0]?.cells.every((cell) => cell.header || cell.end === cell.start);
    if (/presentation|none/.test(this.scope.role) || (this.holdsTable && !headed)) return false;
    const filled = (cells: CellRun[]): number => cells.filter((cell) => cell.end > cell.start).length;
    if (!rows.some((row) => filled(row.cells) > 1))
      return headed && rows.every((row) => row.cells.every((cell) => cell.end - cell.start < 2));
    if (rows.length < 2 && !hasHeaders) return false;
    const allowance = headed ? 5 : 1;
    return rows.every((row) =>
      row.cells.every(({ start, end }) => {
        if (end - start > MAX_CELL_BLOCKS * allowance) return false;
        let chars = 0;
        for (let index = start; index < end; index++) {
          const { kind, text } = blocks[index] as Block;
          if (!headed && ((kind === 'heading' && end - start > 1) || (kind === 'code' && text.includes('\n'))))
            return false;
          chars += text.length;
        }
        return chars <= MAX_CELL_CHARS * allowance * (hasHeaders ? 2 : 1);
      }),
    );
  }

  /** Gives whether the table held data. */
  finish(): boolean {
    const { draft } = this;
    draft.endLine();
    if (!this.holdsData()) return false;
    const table = draft.boxes[this.box] as Box;
    fitRowSpans(this.rows);
    const read = draft.blocks.splice(table.start);
    let next = 0;
    const keep = (block: Block): void => {
      block.box = this.box;
      draft.blocks.push(block);
    };
    const keepLooseBlocksUpTo = (end: number): void => {
      while (next < end) keep(read[next++] as Block);
    };
    for (const { element, cells } of this.rows) {
      const first = cells[0];
      const last = cells[cells.length - 1];
      if (!first || !last || last.end === first.start) continue;
      keepLooseBlocksUpTo(first.start - table.start);
      const row = read[next] as Block;
      next = last.end - table.start;
      draft.extendOrigin(row, read[next - 1] as Block, element);
      const runs = cells.map((cell, index) =>
        read.slice(cell.start - table.start, (cells[index + 1]?.start ?? cell.end) - table.start),
      );
      mergeRow(row, cells, runs, draft.boxes);
      keep(row);
    }
    keepLooseBlocksUpTo(read.length);
    draft.dropBoxesFrom(this.box + 1);
    table.role = 'table';
    return true;
  }
}
