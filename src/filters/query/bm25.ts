import type { FilterOf } from '../../page/options.ts';
import { Pace } from '../../page/pace.ts';
import type { Block, Page } from '../../page/page.ts';
import { say } from '../../page/say.ts';
import type { Judge, JudgeContext, Judgement } from '../../page/verdict.ts';
import type { LoadStemmer } from '../../text/language.ts';
import { loadStemmer } from '../../text/stemmers.ts';
import { blockIndex } from './block-index.ts';
import { leastWorthKeeping, stretch } from './cut-off.ts';
import { pageText } from './page-text.ts';
import { PAPER_SHARPNESS, weighCues } from './paper.ts';
import paperWeights from './paper-weights.json' with { type: 'json' };
import { type Query, queryOf } from './query.ts';
import { type Ranking, rank } from './rank.ts';
import { headingsOver, keepMatches } from './sections.ts';
import { DEFAULT_THRESHOLD } from './threshold.ts';

export interface WordSearch extends Ranking {
  query: Query;
  /** The code of the language that the page was read in. */
  language: string;
}

/** Matches are weak when none holds more than this share of the query's words. */
const WEAK_COVERAGE = 1 / 3;
/** A longer query describes a topic, and no passage is expected to hold much of it. */
const MAX_QUESTION_WORDS = 24;

/** Turns a share of the best score into odds. */
const ODDS_PER_SHARE = 5;
/** A heading brings its whole section, so it must come this near the best passage. */
const HEADING_SHARE = 0.7;

export async function searchWords(
  filter: FilterOf<'bm25'>,
  blocks: Block[],
  { page, signal }: JudgeContext,
  stemmers: LoadStemmer,
): Promise<WordSearch> {
  const pace = new Pace(signal);
  const text = await pageText(page, pace, stemmers, filter);
  const index = await blockIndex(blocks, text, pace);
  if (pace.isDue()) await pace.pause();
  const query = queryOf(filter, page, text.lexicon);
  return { ...rank(query, index, page, text), query, language: text.lexicon.language.code };
}

/** Quotations and unspaced scripts match by their characters, so a count of words says little of them. */
export function isWeak({ query, coverage }: WordSearch): boolean {
  if (query.phrases.length > 0 || query.runs.length > 0 || query.concepts.length > MAX_QUESTION_WORDS) return false;
  return coverage.every((share) => share <= WEAK_COVERAGE);
}

/** The matches, and the passages under a matching heading, which need not repeat its words. */
function candidatesOf({ blocks, matches, scores, query }: WordSearch, page: Page): boolean[] {
  const headings = new Set(blocks.filter(({ kind }, at) => kind === 'heading' && matches[at]).map(({ id }) => id));
  if (headings.size === 0 || query.phrases.length > 0) return matches;
  const isUnderMatch = (block: Block): boolean =>
    block.kind !== 'heading' && headingsOver(block, page).some(({ id }) => headings.has(id));
  return blocks.map((block, at) => matches[at] === true || (scores[at] !== 0 && isUnderMatch(block)));
}

/** The words set the order. In a paper, the other cues have a say in what is kept. */
function scoresByWords(search: WordSearch, candidates: boolean[]): number[] {
  const { blocks, matches, coverage } = search;
  const shares = [...search.scores];
  const isPassage = (at: number): boolean => candidates[at] === true && blocks[at]?.kind !== 'heading';
  const best = shares.reduce((highest, share, at) => (isPassage(at) ? Math.max(highest, share) : highest), 0);
  if (best === 0) return shares;
  const odds = search.isPaper
    ? weighCues(search, paperWeights.byWords).map((sum) => PAPER_SHARPNESS.byWords * sum)
    : shares.map((share) => (ODDS_PER_SHARE * share) / best);
  const least = leastWorthKeeping(odds.filter((_, at) => isPassage(at)));
  const kept = shares.map((share, at) => {
    if (!candidates[at]) return false;
    if ((matches[at] && coverage[at] === 1) || share >= best) return true;
    return (odds[at] as number) >= least && (isPassage(at) || share >= HEADING_SHARE * best);
  });
  return stretch(shares, kept);
}

export function judgeWords(filter: FilterOf<'bm25'>, blocks: Block[], page: Page, search: WordSearch): Judgement {
  const candidates = candidatesOf(search, page);
  const scores = scoresByWords(search, candidates);
  const bestMatch = scores.reduce((best, score, at) => (search.matches[at] ? Math.max(best, score) : best), 0);
  const cutOff = Math.min(bestMatch, filter.threshold ?? DEFAULT_THRESHOLD);
  const weak = filter.query?.trim() && bestMatch > 0 && isWeak(search);
  return {
    verdicts: keepMatches(blocks, page, scores, (position) => candidates[position] === true, cutOff),
    problems: weak ? [{ code: 'weak-match', message: say('searchWeakMatch') }] : [],
  };
}

/** Keeps the blocks that answer a query. Scores and the threshold are shares of the best score. */
export function bm25With(stemmers: LoadStemmer): Judge<'bm25'> {
  return async (filter, blocks, context) =>
    judgeWords(filter, blocks, context.page, await searchWords(filter, blocks, context, stemmers));
}

export const judgeBm25: Judge<'bm25'> = (...question) => bm25With(loadStemmer)(...question);
