import { charsOf, share, sum } from '../measures.ts';
import type { Run } from '../sheet.ts';
import { cellsAt, coveredBy, type Extent, type Grid, unruledRows } from './grid.ts';
import { cellsOf, type Line } from './lines.ts';
import { isContentsEntry, markerOf } from './markers.ts';

/** In font sizes. */
const MAX_ROW_GAP = 3;
const MAX_WRAP_GAP = 1.7;
const MAX_MEAN_CELL_CHARS = 40;
const MAX_ROWS = 200;

function isRowLike(line: Line): boolean {
  if (line.tag && line.tag.role !== 'P') return false;
  const cells = cellsOf(line.drawn).length;
  return (
    cells > 1 &&
    !isContentsEntry(line) &&
    !(cells === 2 && (markerOf(line) || /^\d+(?:\.\d+)+ \p{L}{2}/u.test(line.text)))
  );
}

/** How many lines from `start` keep to the same columns, and those columns. */
function alignedFrom(lines: Line[], start: number): { count: number; columns: Extent[] } {
  const first = lines[start] as Line;
  let columns = coveredBy(first.drawn, first.size);
  let count = 1;
  for (; start + count < lines.length && count < MAX_ROWS; count++) {
    const [above, line] = [lines[start + count - 1] as Line, lines[start + count] as Line];
    const gap = (line.y - above.y) / line.size;
    const wider = coveredBy([...columns, ...line.drawn], line.size);
    const isWrapped =
      gap < MAX_WRAP_GAP &&
      (line.left > (columns[0] as Extent).right || (line.drawn[0] as Run).order < (above.drawn.at(-1) as Run).order);
    // A tall cell may start above the rest of its row, which was drawn before it.
    const isRaised = (lines[start + count + 1]?.drawn[0]?.order ?? Infinity) < (line.drawn[0] as Run).order;
    if (gap > MAX_ROW_GAP || wider.length < columns.length || !(isRowLike(line) || isWrapped || isRaised)) break;
    columns = wider;
  }
  return { count, columns };
}

function gridOf(lines: Line[], columns: Extent[]): Grid | undefined {
  const borders = columns.slice(1).map(({ left }) => left);
  const runs = lines.flatMap((line) => line.drawn);
  if (lines.length < 2 || share(lines, ({ mono }) => mono > 0.9) > 0.6) return undefined;
  const rows = unruledRows(runs, borders).map((row) => cellsAt(row, borders));
  const filled = sum(rows, (row) => row.filter((cell) => cell.length > 0).length);
  if (filled < 0.6 * rows.length * columns.length || charsOf(runs) > MAX_MEAN_CELL_CHARS * filled) return undefined;
  // Two columns with wrapped text are terms and their definitions. Two lines of justified text may line up by chance.
  if (columns.length === 2) return rows.length > 2 && rows.length === lines.length ? { rows } : undefined;
  return rows.length > 2 || (rows.length === 2 && filled === 2 * columns.length && charsOf(runs) < 15 * filled)
    ? { rows }
    : undefined;
}

/** Replaces each stretch of lines that only their alignment makes a table. */
export function withAlignedTables(lines: Line[]): (Line | Grid)[] {
  const items: (Line | Grid)[] = [];
  for (let at = 0; at < lines.length; ) {
    const line = lines[at] as Line;
    const { count, columns } = isRowLike(line) ? alignedFrom(lines, at) : { count: 1, columns: [] };
    const stretch = lines.slice(at, at + count);
    const grid = gridOf(stretch, columns);
    items.push(...(grid ? [grid] : stretch));
    at += count;
  }
  return items;
}
