import type { Rate, Rating } from '../../page/model.ts';
import type { FilterOf } from '../../page/options.ts';
import type { Block, Page } from '../../page/page.ts';
import type { Problem } from '../../page/problem.ts';
import { say } from '../../page/say.ts';
import type { Judge, Judgement } from '../../page/verdict.ts';
import type { LoadStemmer } from '../../text/language.ts';
import { asFailure } from '../llm/unjudged.ts';
import { isWeak, judgeWords, searchWords, type WordSearch } from './bm25.ts';
import { leastWorthKeeping, stretch } from './cut-off.ts';
import { passagesOf, type Read, type Weighed, weighInPaper, weighOnPage } from './odds.ts';
import { MIN_RATING, modelKnows, type OnProgress, ratePassages } from './ratings.ts';
import { keepMatches } from './sections.ts';
import { DEFAULT_THRESHOLD } from './threshold.ts';

/** Up to this many words are looked up rather than asked, so every block that holds them all is a match. */
const MAX_KEYWORDS = 3;
/** Odds this far behind the best give half its share. */
const HALF_SHARE_ODDS = 2;

export const wordsOnly = (): Problem => ({ code: 'words-only', message: say('searchWordsOnly') });

export function modelFailed({ code, message }: Problem): Problem {
  return { code, message, failure: say('searchMeaningFailed') };
}

function sampleOf(blocks: Block[]): string {
  const step = Math.ceil(blocks.length / 20);
  return blocks.flatMap(({ text }, at) => (at % step === 0 ? text.slice(0, 200) : [])).join(' ');
}

function fuse(filter: FilterOf<'bm25'>, blocks: Block[], page: Page, search: WordSearch, weighed: Weighed): Judgement {
  const { query, matches, coverage } = search;
  const isClose = (at: number): boolean =>
    query.phrases.length === 0 && (weighed.ratings[at] as Rating).relevance >= MIN_RATING;
  const odds = weighed.odds.map((each, at) => (matches[at] || isClose(at) ? each : -Infinity));
  const best = odds.reduce((highest, each) => Math.max(highest, each), -Infinity);
  if (best === -Infinity) return judgeWords(filter, blocks, page, search);
  const least = leastWorthKeeping(odds);
  const lookedUp = query.words.length <= MAX_KEYWORDS || query.phrases.length > 0;
  const holdsAll = (at: number): boolean =>
    matches[at] === true && coverage[at] === 1 && (lookedUp || blocks[at]?.kind === 'heading');
  const scores = stretch(
    odds.map((each) => 2 ** ((each - best) / HALF_SHARE_ODDS)),
    odds.map((each, at) => each >= least || holdsAll(at)),
  );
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
      const read: Read = (passages, isWholePage) =>
        ratePassages(rate, query, passages, signal, isWholePage ? onProgress : undefined);
      const weighed = await (search.isPaper ? weighInPaper : weighOnPage)(search, passagesOf(blocks, page), read);
      if (isWeak(search) && weighed.ratings.every(({ relevance }) => relevance < MIN_RATING)) return byWords();
      return fuse(filter, blocks, page, search, weighed);
    } catch (error) {
      signal?.throwIfAborted();
      return byWords(modelFailed(asFailure(error)));
    }
  };
}
