import { Pace } from '../../page/pace.ts';
import type { Judge } from '../../page/verdict.ts';
import type { LoadStemmer } from '../../text/language.ts';
import { loadStemmer } from '../../text/stemmers.ts';
import { type BlockWords, termsOf } from './lexicon.ts';
import { pageText } from './page-text.ts';
import { keepMatches } from './sections.ts';
import { DEFAULT_THRESHOLD } from './threshold.ts';

/** Term frequencies, scaled to length 1. */
export type TermVector = Map<string, number>;

export function termVector(terms: string[]): TermVector {
  const vector: TermVector = new Map();
  for (const term of terms) vector.set(term, (vector.get(term) ?? 0) + 1);
  let squares = 0;
  for (const count of vector.values()) squares += count * count;
  for (const [term, count] of vector) vector.set(term, count / Math.sqrt(squares));
  return vector;
}

export function termCosine(query: TermVector, text: TermVector): number {
  let product = 0;
  for (const [term, weight] of query) product += weight * (text.get(term) ?? 0);
  // Rounded, so that identical texts reach a threshold of 1.
  return Math.round(product * 1e12) / 1e12;
}

const vectors = new WeakMap<BlockWords, TermVector>();

/** Keeps the blocks whose term-frequency cosine with the query reaches the threshold: by default, half the best. */
export function cosineWith(stemmers: LoadStemmer): Judge<'cosine'> {
  return async (filter, blocks, { page, signal }) => {
    const pace = new Pace(signal);
    const { lexicon, readings } = await pageText(page, pace, stemmers);
    const query = termVector(lexicon.termsIn(filter.query));
    const scores = await pace.map(blocks, (block) => {
      const reading = readings[block.id] ?? [];
      const vector = vectors.get(reading) ?? termVector(termsOf(reading));
      vectors.set(reading, vector);
      return termCosine(query, vector);
    });
    const cutOff = filter.threshold ?? DEFAULT_THRESHOLD * scores.reduce((best, score) => Math.max(best, score), 0);
    return { verdicts: keepMatches(blocks, page, scores, (position) => scores[position] !== 0, cutOff) };
  };
}

export const judgeCosine: Judge<'cosine'> = (...question) => cosineWith(loadStemmer)(...question);
