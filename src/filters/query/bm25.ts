import { Pace } from '../../page/pace.ts';
import type { Judge } from '../../page/verdict.ts';
import { blockIndex } from './block-index.ts';
import { pageText } from './page-text.ts';
import { queryOf } from './query.ts';
import { rank } from './rank.ts';
import { keepMatches } from './sections.ts';
import { DEFAULT_THRESHOLD } from './threshold.ts';

/** Keeps the blocks that answer a query. Scores and the threshold are shares of the best score. */
export const judgeBm25: Judge<'bm25'> = async (filter, blocks, { page, signal }) => {
  const pace = new Pace(signal);
  const text = await pageText(page, pace, filter);
  const index = await blockIndex(blocks, text, pace);
  if (pace.isDue()) await pace.pause();
  const { scores, matches } = rank(queryOf(filter, page, text.lexicon), index, page, text);
  const bestMatch = scores.reduce((best, score, position) => (matches[position] ? Math.max(best, score) : best), 0);
  const cutOff = bestMatch * Math.min(1, filter.threshold ?? DEFAULT_THRESHOLD);
  return { verdicts: keepMatches(blocks, page, scores, (position) => matches[position] === true, cutOff) };
};
