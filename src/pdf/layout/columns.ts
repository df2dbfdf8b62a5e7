import { charsOf, commonest, groupBy, least, most, share, splitWhere } from '../measures.ts';
import type { Run } from '../sheet.ts';
import { cellsOf, rowsOf, textOf } from './lines.ts';

/** In font sizes. */
const MIN_GUTTER = 0.7;
const MIN_COLUMN_WIDTH = 9;
const MAX_GUTTERS_TRIED = 10;
const MAX_DEPTH = 12;

/** Runs that are read from top to bottom. */
export interface Region {
  runs: Run[];
  isColumn: boolean;
}

interface Split {
  gutter: number;
  top: number;
  bottom: number;
  /** How much text is on its lesser side. */
  weight: number;
}

const topOf = (runs: Run[]): number => least(runs, ({ y }) => y);
const bottomOf = (runs: Run[]): number => most(runs, ({ y }) => y);
const widthOf = (runs: Run[]): number => most(runs, ({ right }) => right) - least(runs, ({ left }) => left);

/** Where a second column might start: the left edges that most text shares, and those that drawing jumps up to. */
function edgesToTry(runs: Run[], size: number): number[] {
  const margin = least(runs, ({ left }) => left) + 4 * size;
  const inner = runs.filter((run, at) => {
    const before = runs[at - 1];
    return (
      run.left > margin &&
      !(before && Math.abs(before.y - run.y) < size / 2 && Math.abs(run.left - before.right) < MIN_GUTTER * size)
    );
  });
  return [...groupBy(inner, ({ left }) => Math.round(left / 2)).values()]
    .sort((a, b) => charsOf(b) - charsOf(a))
    .slice(0, MAX_GUTTERS_TRIED)
    .map((group) => least(group, ({ left }) => left));
}

/** Lines of one width, in which sentences run on. */
function isProse(runs: Run[], size: number): boolean {
  const rows = rowsOf(runs);
  const width = widthOf(runs);
  return (
    rows.length >= 4 &&
    width >= MIN_COLUMN_WIDTH * size &&
    share(runs, ({ font }) => font.isMono) < 0.8 &&
    share(rows, (row) => widthOf(row) > 0.7 * width && cellsOf(row).length < 3) >= 0.6 &&
    share(rows, (row) => /^[\p{Ll}\p{Lo}]/u.test(textOf(row))) >= 0.35
  );
}

/**
 * Whether the two sides of a gutter are columns of text, and not the cells of a table. Nearly every program draws
 * a column whole before the next. Failing that, both sides must look like prose.
 */
function splitOf(band: Run[], gutter: number, size: number): Split | undefined {
  const isLeft = (run: Run): boolean => run.left < gutter;
  const sides = [band.filter(isLeft), band.filter((run) => !isLeft(run))] as const;
  if (sides[0].length === 0 || sides[1].length === 0) return undefined;
  const streaks = splitWhere(
    band.toSorted((a, b) => a.order - b.order),
    (a, b) => isLeft(a) !== isLeft(b),
  );
  const longest = (onLeft: boolean): Run[] =>
    commonest(
      streaks.filter((streak) => isLeft(streak[0] as Run) === onLeft),
      (streak) => streak,
      charsOf,
    ) as Run[];
  const split = (left: Run[], right: Run[]): Split => {
    const both = left.concat(right);
    return { gutter, top: topOf(both), bottom: bottomOf(both), weight: Math.min(charsOf(left), charsOf(right)) };
  };
  const [left, right] = [longest(true), longest(false)];
  const isAbreast = bottomOf(left) - topOf(right) > 2 * size && bottomOf(right) - topOf(left) > -size;
  const isMostOfBand = charsOf(left) + charsOf(right) > 0.6 * charsOf(band);
  if (isAbreast && isMostOfBand && widthOf(left) > 4 * size) return split(left, right);
  const ratio = widthOf(sides[0]) / widthOf(sides[1]);
  return ratio > 0.4 && ratio < 2.5 && sides.every((side) => isProse(side, size)) ? split(...sides) : undefined;
}

function bestSplit(runs: Run[], size: number): Split | undefined {
  const byHeight = runs.toSorted((a, b) => a.y - b.y);
  let best: Split | undefined;
  for (const edge of edgesToTry(runs, size)) {
    const gutter = edge - 0.2 * size;
    const crosses = ({ left, right }: Run): boolean => left < gutter && right > edge - MIN_GUTTER * size + 1;
    const barred = byHeight.filter(crosses).map(({ y }) => y);
    const bands: Run[][] = [[]];
    let next = 0;
    for (const run of byHeight) {
      for (; run.y > (barred[next] ?? Infinity) + size / 2; next++) bands.push([]);
      if (run.y < (barred[next] ?? Infinity) - size / 2) bands.at(-1)?.push(run);
    }
    for (const band of bands) {
      const split = band.length > 3 ? splitOf(band, gutter, size) : undefined;
      if (split && split.weight > (best?.weight ?? 0)) best = split;
    }
  }
  return best;
}

/** Cuts a page into the parts that are read one after another: what is above its columns, each column, and the rest. */
export function regionsOf(runs: Run[], size: number, isColumn = false, depth = 0): Region[] {
  if (runs.length === 0) return [];
  const split = depth < MAX_DEPTH ? bestSplit(runs, size) : undefined;
  if (!split) return [{ runs, isColumn }];
  const parts = groupBy(runs, ({ y, left }) => {
    if (y < split.top - size / 2) return 'above';
    if (y > split.bottom + size / 2) return 'below';
    return left < split.gutter ? 'left' : 'right';
  });
  return (['above', 'left', 'right', 'below'] as const).flatMap((part) =>
    regionsOf(parts.get(part) ?? [], size, isColumn || part === 'left' || part === 'right', depth + 1),
  );
}
