import type { Block, Box, Cell, Inline, Layout } from '../../page/page.ts';
import type { Draft } from '../draft.ts';
import type { Scope } from '../scope.ts';

// The three ways in which the blocks of a table's cells become the table's own blocks.

export interface CellRun extends Omit<Cell, 'content'> {
  start: number;
  end: number;
  /** Its `aria-colindex`. */
  index?: number | undefined;
}

export interface RowRun {
  element: Element;
  /** Its `thead`, `tbody` or `tfoot`. */
  group: Scope | undefined;
  cells: CellRun[];
  /** Its `aria-rowindex`. */
  index: number | undefined;
}

export const isFilled = ({ start, end }: CellRun): boolean => end > start;
export const emptyCell = (): CellRun => ({ start: 0, end: 0, header: false, columns: 1, rows: 1 });
const isEmpty = ({ cells }: RowRun): boolean => !cells.some(isFilled);

/** A table whose blocks, from `start` up to `end`, have been read and taken out of the draft. */
interface ReadTable {
  rows: RowRun[];
  start: number;
  end: number;
  blocksOf(start: number, end: number): Block[];
  draft: Draft;
  scope: Scope;
}

/** Puts a row's cells in their columns, with empty ones where a column was hidden or left out. */
function inColumnOrder(cells: CellRun[], columns: number[]): CellRun[] {
  if (cells.some(({ index }) => !index)) return cells;
  const byIndex = new Map(cells.map((cell) => [cell.index, cell]));
  let covered = 0;
  return columns.flatMap((index) => {
    const cell = byIndex.get(index);
    if (!cell) return index < covered ? [] : emptyCell();
    covered = index + cell.columns;
    return cell;
  });
}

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

/** From a row's first cell to its last, in either direction. */
function spanning(first: Layout | undefined, last: Layout | undefined): Layout | undefined {
  if (!first || !last) return first;
  const left = Math.min(first.left, last.left);
  return { left, width: Math.max(first.left + first.width, last.left + last.width) - left, fontPx: first.fontPx };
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
      row.hasPagerLink ||= block.hasPagerLink;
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
  row.layout = spanning(row.layout, runs.at(-1)?.[0]?.layout);
  row.level = undefined;
  row.language = undefined;
}

/** Each row becomes one block, where it stood. */
export function inOrder({ rows, start, end, blocksOf, draft }: ReadTable): Block[] {
  const blocks: Block[] = [];
  let next = start;
  fitRowSpans(rows);
  for (const { element, cells } of rows) {
    const [first, last] = [cells[0], cells.at(-1)];
    if (!first || !last || last.end === first.start) continue;
    for (const loose of blocksOf(next, first.start)) blocks.push(loose);
    const runs = cells.map((cell, index) => blocksOf(cell.start, cells[index + 1]?.start ?? cell.end));
    const own = blocksOf(first.start, last.end);
    draft.origins.extend(own[0] as Block, own.at(-1) as Block, element);
    mergeRow(own[0] as Block, cells, runs, draft.boxes);
    blocks.push(own[0] as Block);
    next = last.end;
  }
  return blocks.concat(blocksOf(next, end));
}

function outsideCells({ rows, start, end, blocksOf }: ReadTable): Block[] {
  const inCells = new Set(rows.flatMap(({ cells }) => cells.flatMap((cell) => blocksOf(cell.start, cell.end))));
  return blocksOf(start, end).filter((block) => !inCells.has(block));
}

/** Rows and cells go where their numbers say, in whatever order and pieces they were read. */
export function byIndex(table: ReadTable): Block[] {
  const { rows, blocksOf, draft } = table;
  // What stands outside the cells was read again at each step of scrolling.
  const loose = [...new Map(outsideCells(table).map((block) => [block.text, block])).values()];
  const columns = [...new Set(rows.flatMap(({ cells }) => cells.flatMap(({ index }) => index ?? [])))];
  columns.sort((left, right) => left - right);
  if (rows.every(({ index }) => index)) rows.sort((above, below) => Number(above.index) - Number(below.index));
  const merged = rows.flatMap((row) => {
    const cells = inColumnOrder(row.cells, columns);
    const runs = cells.map(({ start, end }) => blocksOf(start, end));
    const [first] = runs.flat();
    if (!first) return [];
    draft.origins.gather(first, runs.flat(), row.element);
    mergeRow(first, cells, runs, draft.boxes);
    return first;
  });
  const isCaption = ({ kind }: Block): boolean => kind === 'caption';
  return [...loose.filter(isCaption), ...merged, ...loose.filter((block) => !isCaption(block))];
}

/** No table: each cell's blocks stand under the name of its column. */
export function asSamples(table: ReadTable): Block[] {
  const { rows, blocksOf, draft, scope } = table;
  const [head, ...body] = rows as [RowRun, ...RowRun[]];
  const names = head.cells.map(({ start, end }) =>
    blocksOf(start, end)
      .map(({ text }) => text)
      .join(' '),
  );
  const labelled = body.flatMap(({ cells }) =>
    cells.flatMap((cell, column) => {
      const name = cells.length === names.length && isFilled(cell) && names[column];
      const blocks = blocksOf(cell.start, cell.end);
      return name ? [draft.createBlock('term', name, [name], scope), ...blocks] : blocks;
    }),
  );
  return [...outsideCells(table), ...labelled];
}
