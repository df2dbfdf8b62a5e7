import { charsOf, groupBy, least, most } from '../measures.ts';
import type { Run } from '../sheet.ts';
import { type Grid, MAX_COLUMNS } from './grid.ts';

/** A table with a longer cell, or a heading in it, only lays out a page. */
const MAX_CELL_CHARS = 1500;

const columnOf = ({ tag }: Run): number => tag?.cell?.column ?? 0;
const rowOf = ({ tag }: Run): number => tag?.cell?.row ?? 0;

function inOrderOf(runs: Run[], placeOf: (run: Run) => number): Run[][] {
  return [...groupBy(runs, placeOf)].sort(([a], [b]) => a - b).map(([, own]) => own);
}

/** Puts the cells of a row that has too few where they stand. `ends` are where the text of each column ends. */
function placed(cells: Run[][], columns: number, ends: number[]): Run[][] {
  const row: Run[][] = Array.from({ length: columns }, () => []);
  let column = -1;
  for (const [at, cell] of cells.entries()) {
    const left = least(cell, (run) => run.left);
    const seen = ends.length > 0 ? ends.filter((end) => end < left).length : columnOf(cell[0] as Run);
    column = Math.min(Math.max(column + 1, seen), columns - cells.length + at);
    row[column] = cell;
  }
  return row;
}

function gridOf(runs: Run[]): Grid | undefined {
  const rows = inOrderOf(runs, rowOf).map((row) => inOrderOf(row, columnOf));
  const columns = most(runs, columnOf) + 1;
  const isLayout = runs.some(({ tag }) => /^H/.test(tag?.role ?? '')) || most(rows.flat(), charsOf) > MAX_CELL_CHARS;
  if (columns < 2 || columns > MAX_COLUMNS || rows.length < 2 || isLayout) return undefined;
  // Tags leave out empty cells and say nothing of spans, so the full rows show where each column is.
  const full = rows.filter((row) => row.length === columns).flat(2);
  const ends = inOrderOf(full, columnOf).map((column) => most(column, ({ right }) => right));
  const hasHeader = rows[0]?.flat().some(({ tag }) => tag?.cell?.isHeader);
  return { rows: rows.map((row) => placed(row, columns, ends)), ...(hasHeader && { hasHeader }) };
}

/** The tables that a page's tags declare. */
export function taggedTables(runs: Run[]): Grid[] {
  const inCells = runs.filter(({ tag }) => tag?.cell);
  return [...groupBy(inCells, ({ tag }) => tag?.cell?.table).values()].flatMap((table) => gridOf(table) ?? []);
}
