import type { Rate } from '../../page/model.ts';
import type { FilterOf } from '../../page/options.ts';
import type { Block, Page } from '../../page/page.ts';
import type { Problem } from '../../page/problem.ts';
import { say } from '../../page/say.ts';
import type { Judge, Judgement } from '../../page/verdict.ts';
import type { LoadStemmer } from '../../text/language.ts';
import { toPassages } from '../llm/passages.ts';
import { asFailure } from '../llm/unjudged.ts';
import { isWeak, judgeWords, searchWords, type WordSearch } from './bm25.ts';
import { oddsInPaper, oddsOnPage } from './odds.ts';
import { MIN_RATING, modelKnows, type OnProgress, ratePassages } from './ratings.ts';
import { keepMatches } from './sections.ts';
import { DEFAULT_THRESHOLD } from './threshold.ts';

/** Up to this many words are looked up rather than asked, so every block that holds them all is a match. */
const MAX_KEYWORDS = 3;

export const wordsOnly = (): Problem => ({ code: 'words-only', message: say('searchWordsOnly') });

export function modelFailed({ code, message }: Problem): Problem {
  return { code, message, failure: say('searchMeaningFailed') };
}

function sampleOf(blocks: Block[]): string {
  const step = Math.ceil(blocks.length / 20);
  return blocks.flatMap(({ text }, at) => (at % step === 0 ? text.slice(0, 200) : [])).join(' ');
}

function fuse(filter: FilterOf<'bm25'>, blocks: Block[], page: Page, search: WordSearch, ratings: number[]): Judgement {
  const { query, matches, coverage } = search;
  const isCandidate = (position: number): boolean =>
    matches[position] === true || (query.phrases.length === 0 && (ratings[position] as number) >= MIN_RATING);
  const odds = (search.isPaper ? oddsInPaper : oddsOnPage)(blocks, search, ratings);
  const best = odds.reduce((highest, each, at) => (isCandidate(at) ? Math.max(highest, each) : highest), -Infinity);
  if (best === -Infinity) return judgeWords(filter, blocks, page, search);
  const scores = odds.map((each, position) => {
    const score = isCandidate(position) ? 2 ** (each - best) : 0;
    const lookedUp = query.words.length <= MAX_KEYWORDS || query.phrases.length > 0;
    const holdsAll = coverage[position] === 1 && (lookedUp || blocks[position]?.kind === 'heading');
    return holdsAll && matches[position] ? DEFAULT_THRESHOLD + (1 - DEFAULT_THRESHOLD) * score : score;
  });
  const cutOff = Math.min(1, filter.threshold ?? DEFAULT_THRESHOLD);
  return { verdicts: keepMatches(blocks, page, scores, (position) => scores[position] !== 0, cutOff) };
}

/**
 * The `bm25` filter, refined by a model that reads each passage beside the query. Scores and the threshold are shares
 * of the best score. Where the model fails, or does not know the language, the words decide and a problem says so.
 */
export function judgeByMeaning(rate: Rate, stemmers: LoadStemmer, onProgress?: OnProgress): Judge<'bm25'> {
  return async (filter, blocks, context) => {
    const { page, signal } = context;
    const search = await searchWords(filter, blocks, context, stemmers);
    const byWords = (...causes: Problem[]): Judgement => {
      const { verdicts, problems = [] } = judgeWords(filter, blocks, page, search);
      return { verdicts, problems: [...causes, ...problems] };
    };
    const query = filter.query?.trim();
    if (!query || search.query.concepts.length === 0) return byWords();
    if (!modelKnows(search.language, query, sampleOf(blocks))) return byWords(wordsOnly());
    try {
      const ratings = await ratePassages(rate, query, toPassages(blocks, page), signal, onProgress);
      if (isWeak(search) && ratings.every((rating) => rating < MIN_RATING)) return byWords();
      return fuse(filter, blocks, page, search, ratings);
    } catch (error) {
      signal?.throwIfAborted();
      return byWords(modelFailed(asFailure(error)));
    }
  };
}
