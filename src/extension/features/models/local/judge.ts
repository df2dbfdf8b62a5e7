import { judgeByMeaning, wordsOnly } from '../../../../filters/query/meaning.ts';
import { type OnProgress, rememberingRate } from '../../../../filters/query/ratings.ts';
import type { Judge } from '../../../../page/verdict.ts';
import type { LoadStemmer } from '../../../../text/language.ts';
import { rateOnDevice } from './calls.ts';

/** The model waits for a pause in the typing. */
export const TYPING_MS = 150;

export const rateRemembered = rememberingRate(rateOnDevice);

/** Someone who types into a search box need not hear about the model at each page in another language. */
export function judgeOnDevice(stemmers: LoadStemmer, onProgress?: OnProgress): Judge<'bm25'> {
  return async (...question) => {
    const { verdicts, problems = [] } = await judgeByMeaning(rateRemembered, stemmers, onProgress)(...question);
    return { verdicts, problems: problems.filter((problem) => problem !== wordsOnly()) };
  };
}
