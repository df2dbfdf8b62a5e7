import { commonest, least, most, splitWhere, sum } from '../measures.ts';
import { RIGHT_TO_LEFT } from '../scripts.ts';
import type { Rect, Run, Sheet } from '../sheet.ts';
import { withAlignedTables } from './aligned-tables.ts';
import { regionsOf } from './columns.ts';
import { type Grid, outside } from './grid.ts';
import { type Frame, type Line, lineOf, rowsOf } from './lines.ts';
import { ruledTables } from './ruled-tables.ts';
import { taggedTables } from './tagged-tables.ts';

export interface Table {
  /** The lines of each cell of each row. */
  rows: Line[][][];
  hasHeader: boolean | undefined;
  left: number;
  frame: Frame;
}

/** The content of one frame, from the top. */
export interface Passage {
  frame: Frame;
  items: (Line | Table)[];
  rules: Rect[];
}

export const isLine = (item: object): item is Line => 'runs' in item;

export function isRightToLeft(runs: readonly Run[]): boolean {
  const letters = (test: RegExp): number => sum(runs, ({ text }) => (test.test(text) ? text.length : 0));
  const own = letters(RIGHT_TO_LEFT);
  return own > 0 && own > 0.3 * letters(/\p{L}/u);
}

/** With a right-to-left page mirrored, its margins, indents and columns are found as any other's are. */
function mirror({ runs, rules, width }: Sheet): void {
  for (const each of [...runs, ...rules]) [each.left, each.right] = [width - each.right, width - each.left];
}

/** The edge that most long lines reach, since a line of code may run into the margin. */
function rightEdgeOf(rows: Run[][]): number {
  const ends = rows.map((row) => most(row, ({ right }) => right));
  const furthest = most(ends, (end) => end);
  const usual =
    commonest(
      ends.filter((end) => end > 0.8 * furthest),
      Math.round,
    ) ?? furthest;
  return ends.filter((end) => Math.abs(end - usual) <= 1).length >= Math.max(3, ends.length / 6) ? usual : furthest;
}

/** A sheet's lines and tables in reading order. */
export function passagesOf(sheet: Sheet, bodySize: number): Passage[] {
  const { number: page, height, isRecognised, rules } = sheet;
  const isMirrored = isRightToLeft(sheet.runs);
  if (isMirrored) mirror(sheet);
  const size =
    commonest(
      sheet.runs,
      (run) => run.size,
      (run) => run.text.length,
    ) ?? bodySize;

  // While the columns are found, one run of its width stands for each table.
  const standIns = new Map<Run, Grid>();
  const tagged = taggedTables(sheet.runs);
  const grids = [...tagged, ...ruledTables(rules, outside(tagged, sheet.runs), size)];
  for (const grid of grids) {
    const runs = grid.rows.flat(2);
    const first = runs.reduce((a, b) => (b.y < a.y ? b : a));
    standIns.set({ ...first, left: least(runs, ({ left }) => left), right: most(runs, ({ right }) => right) }, grid);
  }
  const loose = [...outside(grids, sheet.runs), ...standIns.keys()].sort((a, b) => a.order - b.order);
  const pageLeft = least(loose, ({ left }) => left);
  const pageRight = rightEdgeOf(rowsOf(loose));

  const passages = regionsOf(loose, size).map(({ runs, isColumn }): Passage => {
    const rows = rowsOf(runs.filter((run) => !standIns.has(run)));
    const frame: Frame = isColumn
      ? { page, height, isRecognised, left: least(runs, ({ left }) => left), right: rightEdgeOf(rows) }
      : { page, height, isRecognised, left: pageLeft, right: pageRight };
    const linesOf = (own: Run[][]): Line[] => own.map((row) => lineOf(row, frame, isMirrored));
    const tableOf = ({ rows: cells, hasHeader }: Grid): Table => ({
      rows: cells.map((row) => row.map((cell) => linesOf(rowsOf(cell)))),
      hasHeader,
      left: least(cells.flat(2), ({ left }) => left),
      frame,
    });
    const tables = runs.flatMap((run) => (standIns.has(run) ? [{ y: run.y, grid: standIns.get(run) as Grid }] : []));
    const placed = [...linesOf(rows), ...tables].sort((a, b) => a.y - b.y);
    const items = splitWhere(placed, (a, b) => !isLine(a) || !isLine(b)).flatMap((group): (Line | Table)[] => {
      const [first] = group;
      if (first && !isLine(first)) return [tableOf(first.grid)];
      return withAlignedTables(group as Line[]).map((item) => (isLine(item) ? item : tableOf(item)));
    });
    return { frame, items, rules };
  });

  for (const runs of sheet.turned) {
    const frame = {
      page,
      height,
      isTurned: true,
      left: least(runs, ({ left }) => left),
      right: most(runs, ({ right }) => right),
    };
    passages.push({ frame, items: rowsOf(runs).map((row) => lineOf(row, frame)), rules: [] });
  }
  return passages;
}
