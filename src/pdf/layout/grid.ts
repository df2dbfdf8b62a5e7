import { groupBy } from '../measures.ts';
import type { Run } from '../sheet.ts';
import { CELL_GAP, rowsOf } from './lines.ts';

/** A table as it is drawn: the runs of each cell of each row. */
export interface Grid {
  rows: Run[][][];
  /** Known only from tags. */
  hasHeader?: boolean;
}

export const MAX_COLUMNS = 40;

/** Those of `runs` that are in none of the tables. */
export function outside(grids: Grid[], runs: Run[]): Run[] {
  const taken = new Set(grids.flatMap(({ rows }) => rows.flat(2)));
  return runs.filter((run) => !taken.has(run));
}

export interface Extent {
  left: number;
  right: number;
}

/** The stretches that text covers from left to right, between the gaps that no run crosses. */
export function coveredBy(spans: readonly Extent[], size: number): Extent[] {
  const covered: Extent[] = [];
  for (const { left, right } of spans.toSorted((a, b) => a.left - b.left)) {
    const last = covered.at(-1);
    if (last && left - last.right < CELL_GAP * size) last.right = Math.max(last.right, right);
    else covered.push({ left, right });
  }
  return covered;
}

/** `borders` are where each column but the first starts. */
const columnOf = ({ left, size }: Run, borders: number[]): number =>
  borders.findLastIndex((border) => border < left + 0.2 * size) + 1;

export function cellsAt(runs: Run[], borders: number[]): Run[][] {
  const cells = groupBy(runs, (run) => columnOf(run, borders));
  return Array.from({ length: borders.length + 1 }, (_, column) => cells.get(column) ?? []);
}

/**
 * Finds the rows of a table that has no rules between them. A line with text in the first column starts one,
 * unless it was drawn straight after the line above it and before the rest of that row, as a wrapped cell is.
 */
export function unruledRows(runs: Run[], borders: number[]): Run[][] {
  const drawn = new Map(runs.map((run) => [run.order, columnOf(run, borders)]));
  const lines = rowsOf(runs);
  const isReturn = ([first]: Run[]): boolean =>
    !!first && columnOf(first, borders) === 0 && drawn.get(first.order - 1) !== 0;
  const isByColumn =
    lines.length > 2 &&
    !lines.slice(1).some(isReturn) &&
    lines.every((line) => cellsAt(line, borders).every((cell) => cell.length > 0));
  const starts = lines.filter((line) => isByColumn || isReturn(line)).map((line) => line[0] as Run);
  // Where cells are centred on their row, a tall one starts above the first, so the order of drawing decides.
  const isByRow = !isByColumn && starts.every((start, at) => start.order > (starts[at - 1]?.order ?? -1));
  const rowOf = (run: Run): number => {
    const byOrder = starts.findLastIndex((start) => start.order <= run.order);
    const byHeight = starts.findLastIndex((start) => start.y <= run.y + 0.6 * run.size);
    return isByRow && byOrder === byHeight + 1 ? byOrder : byHeight;
  };
  return [...groupBy(lines.flat(), rowOf)].sort(([a], [b]) => a - b).map(([, row]) => row);
}
