import { judgeByMeaning } from '../filters/query/meaning.ts';
import { rememberingRate } from '../filters/query/ratings.ts';
import type { Rate } from '../page/model.ts';
import type { Provider } from '../page/options.ts';
import type { Judge } from '../page/verdict.ts';
import { rateLocally } from '../providers/local/host.ts';
import { loadStemmer } from '../text/stemmers.ts';

const rates = new WeakMap<Provider, Rate>();

/** Search by words and by the model on this device. Ratings are remembered for as long as the provider object lives. */
export function localJudge(provider: Provider): Judge<'bm25'> {
  const rate = rates.get(provider) ?? rememberingRate(rateLocally(provider));
  rates.set(provider, rate);
  return judgeByMeaning(rate, loadStemmer);
}
