import { DEFAULT_THRESHOLD } from './threshold.ts';

/** Only this many passages compete, so that a long page is cut as a short one is. */
const RIVALS = 30;
/** Against a point of precision: the worth of a point of recall, and the cost of one more passage to read. */
const RECALL_WORTH = 3;
const PASSAGE_COST = 0.05;

/**
 * The lowest odds that are worth keeping. `odds` are the logarithms of each passage's chance to be the answer, up to a
 * constant. A passage far ahead is kept alone, and among near equals several are.
 */
export function leastWorthKeeping(odds: number[]): number {
  const rivals = odds
    .filter(Number.isFinite)
    .sort((a, b) => b - a)
    .slice(0, RIVALS);
  const [best = Infinity] = rivals;
  const total = rivals.reduce((sum, each) => sum + Math.exp(each - best), 0);
  let [least, bestWorth, chance] = [best, -Infinity, 0];
  for (const [place, each] of rivals.entries()) {
    chance += Math.exp(each - best) / total;
    const worth = chance / (place + 1) + RECALL_WORTH * chance - PASSAGE_COST * place;
    if (worth > bestWorth) [least, bestWorth] = [each, worth];
  }
  return least;
}

/** Stretches shares of the best score, so that the default threshold falls just under the blocks that are `kept`. */
export function stretch(shares: number[], kept: boolean[]): number[] {
  const floor = shares.reduce((lowest, share, at) => (kept[at] ? Math.min(lowest, share) : lowest), 1) * 0.99;
  const ceiling = shares.reduce((highest, share, at) => (kept[at] ? highest : Math.max(highest, share * 1.01)), floor);
  return shares.map((share, at) =>
    kept[at] ? 1 - ((1 - DEFAULT_THRESHOLD) * (1 - share)) / (1 - floor) : (DEFAULT_THRESHOLD * share) / ceiling || 0,
  );
}
