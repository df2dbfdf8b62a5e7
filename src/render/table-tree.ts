import { plainText } from '../page/inline.ts';
import type { Block, Box, Cell, Page } from '../page/page.ts';
import { isHeaderRow } from '../page/table.ts';
import type { TreeElement } from '../page/tree.ts';
import { element } from './element.ts';
import { type InlineContext, inlineTree } from './inline-tree.ts';

const MAX_COLUMN_SPAN = 50;
/** Each leaves an empty cell in every row under it. */
const MAX_SPANNING_CELLS = 50;
const MAX_REPEATED_CHARS = 80;
const MAX_REPEATED_CELLS = 8;

interface Placed {
  cell: Cell;
  column: number;
  /** The last row that the cell reaches. */
  lastRow: number;
  firstRow: number;
}

/** The box with a row's table in it. A header that stays put while the rows scroll is a table of its own, before theirs. */
export function bodyOf({ blocks, boxes }: Page, row: Block): number {
  const { start, end } = boxes[row.box] as Box;
  const next = blocks[end];
  if (end - start > 1 || !next?.cells || !isHeaderRow(row) || isHeaderRow(next)) return row.box;
  // Such a header may have an empty cell over the scroll bar.
  const named = row.cells?.findLastIndex(({ content }) => content.length > 0) ?? 0;
  return named < next.cells.length && next.cells.length <= (row.cells?.length ?? 0) ? next.box : row.box;
}

/** Gives each cell its column, carrying row spans down through rows that are not kept as well. */
function place(rows: Block[]): Placed[][] {
  let above: Placed[] = [];
  return rows.map((row, index) => {
    const spanning = above.filter((placed) => placed.lastRow >= index).slice(0, MAX_SPANNING_CELLS);
    const line: Placed[] = [];
    let column = 0;
    let next = 0;
    const add = (placed: Placed): void => {
      line.push(placed);
      column = placed.column + Math.min(placed.cell.columns, MAX_COLUMN_SPAN);
    };
    for (const cell of row.cells ?? []) {
      while (next < spanning.length && (spanning[next] as Placed).column <= column) add(spanning[next++] as Placed);
      add({ cell, column, firstRow: index, lastRow: index + cell.rows - 1 });
    }
    above = line.concat(spanning.slice(next));
    return above;
  });
}

/**
 * A table as a plain grid, since Markdown has no spans. A short cell that spans rows is repeated in each,
 * so that every row can be read alone.
 */
export function tableTree(rows: Block[], kept: readonly boolean[], context: InlineContext): TreeElement {
  const lines = place(rows);
  const used = new Set<number>();
  for (const line of lines) for (const { cell, column } of line) if (cell.content.length > 0) used.add(column);
  const columns = new Map([...used].sort((a, b) => a - b).map((column, index) => [column, index]));
  const head = element('thead');
  const body = element('tbody');
  lines.forEach((line, index) => {
    const row = rows[index] as Block;
    if (!kept[row.id]) return;
    const isHead = head.children.length + body.children.length === 0 && rows.length > 1 && isHeaderRow(row);
    const cells: TreeElement[] = [];
    for (const { cell, column, firstRow } of line) {
      const position = columns.get(column);
      if (position === undefined) continue;
      const repeats =
        position < MAX_REPEATED_CELLS &&
        firstRow < index &&
        !isHeaderRow(row) &&
        plainText(cell.content).length <= MAX_REPEATED_CHARS;
      if (firstRow < index && !repeats) continue;
      while (cells.length < position) cells.push(element(isHead ? 'th' : 'td'));
      cells.push(
        element(
          isHead || cell.header ? 'th' : 'td',
          inlineTree(cell.content, context),
          cell.align && { align: cell.align },
        ),
      );
    }
    while (cells.length < Math.min(columns.size, isHead ? columns.size : MAX_COLUMN_SPAN))
      cells.push(element(isHead ? 'th' : 'td'));
    (isHead ? head : body).children.push({ ...element('tr', cells), block: row.id });
  });
  return element(
    'table',
    [head, body].filter((part) => part.children.length > 0),
  );
}
