import { Totals } from '../totals.ts';
import type { Candidate } from './candidate.ts';
import type { Decision } from './decision.ts';
import { isSample } from './invariants/signs.ts';
import type { Region } from './regions.ts';

/** The model is sure of a block from this chance up. */
export const SURE = 0.8;
const MAX_PLAIN_LINK_SIZE = 400;
const SHORT_PAGE_SIZE = 600;
const MIN_EXPECTED_SIZE = 40;
const MIN_MEAN_CHANCE = 0.3;

/** Whether all the links that the model drops would make no more than a few short menus. */
export function hasLittleFurniture(candidates: Candidate[]): boolean {
  let size = 0;
  for (const { isKept, linked } of candidates) {
    if (!isKept) size += linked;
    if (size > MAX_PLAIN_LINK_SIZE) return false;
  }
  return true;
}

function hasLikeChapter({ candidates }: Decision, { end, repeats }: Region): boolean {
  const next = candidates[end]?.block;
  return !!next?.level && next.linkChars < next.text.length && repeats > 1;
}

/** The size of a block's own words, unless its markup sets it apart. */
const openSize = ({ region, size, linked }: Candidate): number => (region.apart ? 0 : size - linked);

/** The smallest region that holds the title and most of what is kept, or any around it that adds more content. */
export function findColumn(decision: Decision): Region {
  const { candidates, isPlain } = decision;
  const { root, title, size } = decision.survey;
  // On a plain site, a table or sample that is kept at all is beyond doubt.
  const sizesFrom = (least: number): Totals =>
    Totals.of(candidates, ({ chance, isKept, block, size }) =>
      chance >= least || (isPlain && isKept && isSample(block)) ? size : 0,
    );
  const sure = sizesFrom(SURE);
  const likely = sizesFrom(Math.max(decision.cutOff, 0.5));
  const isMostlySure = sure.all > (likely.all < SHORT_PAGE_SIZE ? 0 : 0.4 * likely.all);
  const core = isMostlySure ? sure : likely.all > 0 ? likely : decision.keptSizes();
  // A generated manual may have no heading for its title.
  let column = (title ?? candidates.find(({ id }) => 2 * core.between(0, id + 1) > core.all))?.region ?? root;
  while (column.parent && (column.end - column.start < 2 || core.in(column) <= 0.6 * core.all)) column = column.parent;
  const open = isPlain ? Totals.of(candidates, openSize) : undefined;
  const expected = open && Totals.of(candidates, (candidate) => Math.round(candidate.chance * openSize(candidate)));
  for (let outer = column.parent; outer; outer = outer.parent) {
    const added = (totals: Totals | undefined): number => (totals ? totals.in(outer) - totals.in(column) : 0);
    const addsText = 3 * added(sure) > added(size);
    // The model is seldom sure of short lines, such as a shop's cards, and a plain site has no clutter to take them for.
    const addsLines = added(expected) > Math.max(MIN_EXPECTED_SIZE, MIN_MEAN_CHANCE * added(open));
    // A manual's page may hold several chapters, each with a title of its own.
    const addsChapter = decision.type === 'docs' && column.parent === outer && hasLikeChapter(decision, column);
    if (addsText || addsLines || addsChapter) column = outer;
  }
  return column;
}
