import { Totals } from '../totals.ts';
import { WEIGHT_SCALE } from './linear.ts';
import type { Region } from './regions.ts';
import type { Survey } from './survey.ts';

/** Likely content is counted in sixteenths of a character. */
export const CONTENT_SCALE = 16;
/** A character counts against a run of blocks with this weight, in sixteenths. */
const CHAR_COST = 6;

export const chanceOf = (score: number): number => 1 / (1 + Math.exp(-score / WEIGHT_SCALE));

/** The page-wide sums that features are read from, once there is a guess at each block. */
export class Guess {
  /** Each block's size times its chance of being content. */
  readonly likely: Totals;
  /** The most that any one group has. */
  readonly mostLikely: number;
  /** The region whose likely content most outweighs its likely clutter. */
  readonly main: Region;
  /** By how much each block's likely content outweighs its clutter. */
  private readonly gains: Totals;

  constructor({ root, regions, groups, candidates, title }: Survey) {
    const likely = new Totals(candidates.length);
    const gains = new Totals(candidates.length);
    let mostLikely = 0;
    let run = 0;
    let peak = title?.id ?? 0;
    let sincePeak = 0;
    for (const group of groups) group.likely = 0;
    for (const candidate of candidates) {
      const { id, size, region } = candidate;
      const own = candidate.isJudged ? (CONTENT_SCALE * size * chanceOf(candidate.score)) | 0 : 0;
      const gain = own - CHAR_COST * size;
      candidate.likely = own;
      likely.add(own);
      gains.add(gain);
      region.group.likely += own;
      if (region.group.likely > mostLikely) mostLikely = region.group.likely;
      candidate.runBefore = run >> 4;
      run = Math.max(0, run + gain);
      candidate.peak = peak;
      if (id >= peak) sincePeak += gain;
      if (sincePeak <= 0) continue;
      peak = id + 1;
      sincePeak = 0;
    }
    run = 0;
    for (let candidate = candidates.at(-1); candidate; candidate = candidate.previous) {
      candidate.runAfter = run >> 4;
      run = Math.max(0, run + gains.between(candidate.id, candidate.id + 1));
    }
    let main = root;
    let bestGain = gains.all;
    for (const region of regions) {
      const gain = region.end - region.start < 2 ? -Infinity : gains.in(region);
      if (gain < bestGain) continue;
      main = region;
      bestGain = gain;
    }
    this.likely = likely;
    this.gains = gains;
    this.mostLikely = mostLikely;
    this.main = main;
  }

  /** By how many characters content outweighs clutter in a run of blocks. */
  gainBetween(start: number, end: number): number {
    return this.gains.between(start, end) >> 4;
  }
}
