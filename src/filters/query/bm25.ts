import type { FilterOf } from '../../page/options.ts';
import { Pace } from '../../page/pace.ts';
import type { Block, Page } from '../../page/page.ts';
import { say } from '../../page/say.ts';
import type { Judge, JudgeContext, Judgement } from '../../page/verdict.ts';
import type { LoadStemmer } from '../../text/language.ts';
import { loadStemmer } from '../../text/stemmers.ts';
import { blockIndex } from './block-index.ts';
import { pageText } from './page-text.ts';
import { type Query, queryOf } from './query.ts';
import { type Ranking, rank } from './rank.ts';
import { keepMatches } from './sections.ts';
import { spreadScores } from './spread.ts';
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

export function judgeWords(filter: FilterOf<'bm25'>, blocks: Block[], page: Page, search: WordSearch): Judgement {
  const { matches } = search;
  const scores = spreadScores(search, blocks);
  const bestMatch = scores.reduce((best, score, position) => (matches[position] ? Math.max(best, score) : best), 0);
  const cutOff = Math.min(bestMatch, filter.threshold ?? DEFAULT_THRESHOLD);
  const weak = filter.query?.trim() && bestMatch > 0 && isWeak(search);
  return {
    verdicts: keepMatches(blocks, page, scores, (position) => matches[position] === true, cutOff),
    problems: weak ? [{ code: 'weak-match', message: say('searchWeakMatch') }] : [],
  };
}

/** Keeps the blocks that answer a query. Scores and the threshold are shares of the best score. */
export function bm25With(stemmers: LoadStemmer): Judge<'bm25'> {
  return async (filter, blocks, context) =>
    judgeWords(filter, blocks, context.page, await searchWords(filter, blocks, context, stemmers));
}

export const judgeBm25: Judge<'bm25'> = (...question) => bm25With(loadStemmer)(...question);
