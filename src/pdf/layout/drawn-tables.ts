import { charsOf, groupBy, most, share, splitWhere, sum } from '../measures.ts';
import type { Rect, Run, Sheet } from '../sheet.ts';
import { cellsAt, coveredBy, type Grid, unruledRows } from './grid.ts';
import { rowsOf, textOf } from './lines.ts';
import { CAPTION } from './markers.ts';

/** Points by which rules may miss each other. */
const SLACK = 3;
const MIN_TABLE_WIDTH = 40;
const MAX_COLUMNS = 40;

/** The space between two rules of one length. */
interface Band extends Rect {
  runs: Run[];
  /** The upright rules inside it. */
  borders: number[];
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
    const inside = uprights.filter(
      (rule) =>
        rule.top < top + 2 * SLACK &&
        rule.bottom > bottom - 2 * SLACK &&
        rule.left > left + 2 * SLACK &&
        rule.left < right - 2 * SLACK,
    );
    const own = runs.filter(
      (run) => run.y > top && run.y - 0.3 * run.size < bottom && run.right > left && run.left < right,
    );
    return { left, right, top, bottom, runs: own, borders: inside.map((rule) => rule.left) };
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

function gridOf(bands: Band[], size: number): Grid | undefined {
  const runs = bands.flatMap((band) => band.runs);
  const ruled = splitWhere(
    bands.flatMap((band) => band.borders).sort((a, b) => a - b),
    (a, b) => b - a > SLACK,
  ).map(([x]) => x as number);
  // A heading over several columns would hide the gaps between them.
  const body =
    bands.length > 1 &&
    coveredBy(runs, 0.8 * size).length <
      coveredBy(
        bands.slice(1).flatMap((band) => band.runs),
        0.8 * size,
      ).length
      ? bands.slice(1).flatMap((band) => band.runs)
      : runs;
  const covered = coveredBy(body, 0.8 * size);
  const open = covered.slice(1).flatMap(({ left }, at) => {
    const before = covered[at]?.right ?? left;
    return ruled.some((x) => x > before - size && x < left + size) ? [] : [before + 0.3 * size];
  });
  const lineCounts = bands.map((band) => rowsOf(band.runs).length);
  const isRowRuled =
    bands.length > 2 &&
    (ruled.length > 0 || bands.length > 3) &&
    most(lineCounts, (count) => count) <= 0.6 * sum(lineCounts, (count) => count);
  const borders = (isRowRuled && ruled.length > 0 ? ruled : [...ruled, ...open]).sort((a, b) => a - b);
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

function ruledTables(sheet: Sheet, runs: Run[], size: number): Grid[] {
  const uprights = levelRules(sheet.rules.map(flip)).map(flip);
  const byLeft = splitWhere(
    levelRules(sheet.rules)
      .filter(({ left, right }) => right - left > MIN_TABLE_WIDTH)
      .sort((a, b) => a.left - b.left),
    (a, b) => b.left - a.left > SLACK,
  );
  const stacks = byLeft.flatMap((rules) =>
    splitWhere(
      rules.sort((a, b) => a.right - b.right),
      (a, b) => b.right - a.right > SLACK,
    ),
  );
  const grids: Grid[] = [];
  let free = runs;
  for (const stack of stacks.sort((a, b) => b.length - a.length)) {
    const bands = bandsOf(
      stack.sort((a, b) => a.top - b.top),
      free,
      uprights,
    ).filter((band) => band.runs.length > 0 || band.bottom - band.top > 2 * size);
    // Where tables have upright rules, what lies between two of them has none.
    const isGridded = bands.filter(({ borders }) => borders.length > 0).length > 1;
    const fits = new Set(
      bands.filter((band) => band.runs.length > 0 && (isGridded ? band.borders.length > 0 : hasColumns(band, size))),
    );
    for (const group of splitWhere(bands, (a, b) => !fits.has(a) || !fits.has(b))) {
      const grid = fits.has(group[0] as Band) ? gridOf(group, size) : undefined;
      if (!grid) continue;
      grids.push(grid);
      const taken = new Set(grid.rows.flat(2));
      free = free.filter((run) => !taken.has(run));
    }
  }
  return grids;
}

function taggedTables(runs: Run[]): Grid[] {
  const inCells = runs.filter(({ tag }) => tag?.cell && tag.cell.column < MAX_COLUMNS);
  return [...groupBy(inCells, ({ tag }) => tag?.cell?.table).values()].flatMap((table) => {
    const columnOf = ({ tag }: Run): number => tag?.cell?.column ?? 0;
    const rowOf = ({ tag }: Run): number => tag?.cell?.row ?? 0;
    const columns = most(table, columnOf) + 1;
    const rows = [
      ...groupBy(
        table.toSorted((a, b) => rowOf(a) - rowOf(b)),
        rowOf,
      ).values(),
    ];
    if (columns < 2 || rows.length < 2) return [];
    // Tags leave out empty cells and say nothing of spans, so the fullest rows show where each column is.
    const full = rows.filter((row) => new Set(row.map(columnOf)).size === columns).flat();
    const ends = [...groupBy(full, columnOf)]
      .sort(([a], [b]) => a - b)
      .map(([, cell]) => most(cell, ({ right }) => right));
    const cellsIn = (row: Run[]): Run[][] => {
      const cells: Run[][] = Array.from({ length: columns }, () => []);
      const own = [...groupBy(row, columnOf)].sort(([a], [b]) => a - b);
      let column = -1;
      for (const [at, [tagged, cell]] of own.entries()) {
        const left = -most(cell, (run) => -run.left);
        const placed = ends.length > 0 ? ends.filter((end) => end < left).length : tagged;
        column = Math.min(Math.max(column + 1, placed), columns - own.length + at);
        cells[column] = cell;
      }
      return cells;
    };
    return [{ rows: rows.map(cellsIn), ...(rows[0]?.some(({ tag }) => tag?.cell?.isHeader) && { hasHeader: true }) }];
  });
}

/** The tables that a page's tags or rules show. */
export function drawnTables(sheet: Sheet, size: number): Grid[] {
  const tagged = taggedTables(sheet.runs);
  const taken = new Set(tagged.flatMap(({ rows }) => rows.flat(2)));
  return [
    ...tagged,
    ...ruledTables(
      sheet,
      sheet.runs.filter((run) => !taken.has(run)),
      size,
    ),
  ];
}
