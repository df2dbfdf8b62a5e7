import { charsOf, most, share, splitWhere, sum } from '../measures.ts';
import type { Rect, Run } from '../sheet.ts';
import { cellsAt, coveredBy, type Extent, type Grid, MAX_COLUMNS, outside, unruledRows } from './grid.ts';
import { rowsOf, textOf } from './lines.ts';
import { CAPTION } from './markers.ts';

/** Points by which rules may miss each other. */
const SLACK = 3;
const MIN_TABLE_WIDTH = 40;

const ascending = (a: number, b: number): number => a - b;

/** The space between two rules of one length. */
interface Band extends Rect {
  runs: Run[];
  /** The upright rules inside it. */
  borders: number[];
  hasSides: boolean;
}

/** Level rules, with the pieces that each cell draws joined up. */
function levelRules(rules: Rect[]): Rect[] {
  const level = rules.filter((rule) => rule.right - rule.left > rule.bottom - rule.top).sort((a, b) => a.top - b.top);
  return splitWhere(level, (a, b) => b.top - a.top > 1).flatMap((row) =>
    coveredBy(row, SLACK).map((extent) => ({ ...(row[0] as Rect), ...extent })),
  );
}

const flip = ({ left, top, right, bottom }: Rect): Rect => ({ left: top, top: left, right: bottom, bottom: right });

function bandsOf(stack: Rect[], runs: Run[], uprights: Rect[]): Band[] {
  return stack.slice(1).map(({ top: bottom }, at) => {
    const { left, right, top } = stack[at] as Rect;
    const crossing = uprights
      .filter((rule) => rule.top < top + 2 * SLACK && rule.bottom > bottom - 2 * SLACK)
      .map((rule) => rule.left);
    const borders = crossing.filter((x) => x > left + 2 * SLACK && x < right - 2 * SLACK);
    const own = runs.filter(
      (run) => run.y > top && run.y - 0.3 * run.size < bottom && run.right > left && run.left < right,
    );
    return { left, right, top, bottom, runs: own, borders, hasSides: crossing.some((x) => Math.abs(x - left) < SLACK) };
  });
}

/** A frame around code or a note has rules too, but no columns. */
function hasColumns({ runs, borders, left, right }: Band, size: number): boolean {
  if (rowsOf(runs).some((row) => CAPTION.test(textOf(row)))) return false;
  if (runs.some((run) => run.left < left - size || run.right > right + 3 * size)) return false;
  return (
    borders.length > 0 ||
    (coveredBy(runs, 0.8 * size).length > 1 &&
      share(runs, ({ font }) => font.isMono) < 1 &&
      !runs.some(({ text }) => text === '•'))
  );
}

/** Where the columns start that no upright rule marks. */
function openBorders(bands: Band[], ruled: number[], size: number): number[] {
  const columnsOf = (own: Band[]): Extent[] =>
    coveredBy(
      own.flatMap((band) => band.runs),
      0.8 * size,
    );
  // A heading over several columns would hide the gaps between them.
  const [all, body] = [columnsOf(bands), columnsOf(bands.slice(1))];
  const columns = body.length > all.length ? body : all;
  return columns.slice(1).flatMap(({ left }, at) => {
    const before = (columns[at] as Extent).right;
    return ruled.some((x) => x > before - size && x < left + size) ? [] : [before + 0.3 * size];
  });
}

function gridOf(bands: Band[], size: number): Grid | undefined {
  const uprights = bands.flatMap((band) => band.borders).sort(ascending);
  const ruled = uprights.filter((x, at) => x - (uprights[at - 1] ?? -Infinity) > SLACK);
  const lineCounts = bands.map((band) => rowsOf(band.runs).length);
  // Otherwise the rules only set off a header, or a total.
  const isRowRuled =
    bands.length > (ruled.length > 0 ? 2 : 3) && most(lineCounts, Number) <= 0.6 * sum(lineCounts, Number);
  const borders =
    isRowRuled && ruled.length > 0 ? ruled : [...ruled, ...openBorders(bands, ruled, size)].sort(ascending);
  if (borders.length === 0 || borders.length >= MAX_COLUMNS) return undefined;
  const rows = bands
    .flatMap((band) => (isRowRuled && !holdsRows(band, borders) ? [band.runs] : unruledRows(band.runs, borders)))
    .map((row) => cellsAt(row, borders));
  const isFilled = (row: Run[][]): boolean => row.filter((cell) => cell.length > 0).length > 1;
  // The rules under a running head and over a footer have whole columns of text between them.
  const isPage = rows.some((row) => row.filter((cell) => charsOf(cell) > 600).length > 1);
  return rows.filter(isFilled).length > 1 && share(rows, isFilled) >= 0.5 && !isPage ? { rows } : undefined;
}

/** Rules may part groups of rows: lines that are each drawn across the table, and hold numbers. */
function holdsRows({ runs }: Band, borders: number[]): boolean {
  const rows = unruledRows(runs, borders);
  return (
    rows.length > 1 &&
    rows.every((row) =>
      cellsAt(row, borders)
        .slice(1)
        .some((cell) => cell.length > 0 && cell.every(({ text }) => !/\p{L}{2}/u.test(text))),
    )
  );
}

/** Level rules of one length and place, each stack from the top, and the tallest first. */
function stacksOf(rules: Rect[]): Rect[][] {
  const alike = (own: Rect[], edge: 'left' | 'right'): Rect[][] =>
    splitWhere(
      own.toSorted((a, b) => a[edge] - b[edge]),
      (a, b) => b[edge] - a[edge] > SLACK,
    );
  const long = levelRules(rules).filter(({ left, right }) => right - left > MIN_TABLE_WIDTH);
  return alike(long, 'left')
    .flatMap((own) => alike(own, 'right'))
    .map((stack) => stack.sort((a, b) => a.top - b.top))
    .sort((a, b) => b.length - a.length);
}

/** The tables that a page's rules draw around some of `runs`. */
export function ruledTables(rules: Rect[], runs: Run[], size: number): Grid[] {
  const uprights = levelRules(rules.map(flip)).map(flip);
  const grids: Grid[] = [];
  let free = runs;
  for (const stack of stacksOf(rules)) {
    const bands = bandsOf(stack, free, uprights).filter(
      (band) => band.runs.length > 0 || band.bottom - band.top > 2 * size,
    );
    // Where tables have upright rules, what lies between two of them has none. A row that is one cell has its sides.
    const isGridded = bands.filter(({ borders }) => borders.length > 0).length > 1;
    const isInGrid = (band: Band, at: number): boolean =>
      band.borders.length > 0 || (band.hasSides && [at - 1, at + 1].every((beside) => bands[beside]?.borders.length));
    const fits = new Set(
      bands.filter((band, at) => band.runs.length > 0 && (isGridded ? isInGrid(band, at) : hasColumns(band, size))),
    );
    for (const group of splitWhere(bands, (a, b) => !fits.has(a) || !fits.has(b))) {
      const grid = fits.has(group[0] as Band) ? gridOf(group, size) : undefined;
      if (!grid) continue;
      grids.push(grid);
      free = outside([grid], free);
    }
  }
  return grids;
}
