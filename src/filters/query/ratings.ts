import type { Rate, Rating } from '../../page/model.ts';
import { Pace } from '../../page/pace.ts';
import { memoryCache } from '../llm/cache.ts';
import type { PromptBlock } from '../llm/passages.ts';
import { splitText } from '../llm/split-text.ts';

/** The best passage of a page on another subject is seldom rated above this. */
export const MIN_RATING = -9.5;

const UNRATED: Rating = { relevance: -Infinity, evidence: -Infinity };
const PART_TOKENS = 250;
const MAX_HEADING_CHARS = 160;
const BATCH_SIZE = 16;
const CACHED_RATINGS = 20_000;

export type OnProgress = (done: number, total: number) => void;

function isMostlyLatin(text: string): boolean {
  return (text.match(/[^\P{L}a-zA-Z]/gu)?.length ?? 0) <= 0.1 * text.length;
}

/** The model reads English. A page that declares no language is taken for English, so its letters are checked too. */
export function modelKnows(language: string, query: string, sample: string): boolean {
  return language === 'en' && isMostlyLatin(query) && isMostlyLatin(sample);
}

/** Remembers each rating, so that another cut-off, or a page that has changed a little, asks for little or nothing. */
export function rememberingRate(rate: Rate): Rate {
  const cache = memoryCache<Rating>(CACHED_RATINGS);
  return async (query, texts, signal) => {
    const known = await Promise.all(texts.map((text) => cache.get(`${query}\n${text}`)));
    const missing = texts.filter((_, at) => known[at] === undefined);
    const fresh = missing.length > 0 ? await rate(query, missing, signal) : [];
    for (const [at, text] of missing.entries()) await cache.set(`${query}\n${text}`, fresh[at] as Rating);
    return known.map((rating) => rating ?? (fresh.shift() as Rating));
  };
}

/** Rates each passage under its headings. A long one counts as its best part. A heading is not rated by itself. */
export async function ratePassages(
  rate: Rate,
  query: string,
  passages: PromptBlock[],
  signal?: AbortSignal,
  onProgress?: OnProgress,
): Promise<Rating[]> {
  const pace = new Pace(signal);
  const partsOfPassages = await pace.map(passages, ({ kind, text, headings }, position) => {
    if (kind === 'heading' || !/[\p{L}\p{N}]/u.test(text)) return [];
    const path = headings.join(' - ').slice(-MAX_HEADING_CHARS);
    return [...splitText(text, PART_TOKENS)].map((part) => ({ position, text: path ? `${path}: ${part}` : part }));
  });
  const parts = partsOfPassages.flat();
  const best = passages.map(() => UNRATED);
  for (let start = 0; start < parts.length; start += BATCH_SIZE) {
    if (pace.isDue()) await pace.pause();
    signal?.throwIfAborted();
    onProgress?.(start, parts.length);
    const batch = parts.slice(start, start + BATCH_SIZE);
    const texts = batch.map(({ text }) => text);
    const ratings = await rate(query, texts, signal);
    for (const [at, { position }] of batch.entries()) {
      const rating = ratings[at] as Rating;
      if (rating.relevance > (best[position] as Rating).relevance) best[position] = rating;
    }
  }
  signal?.throwIfAborted();
  return best;
}

/** From 0 to 1, by the text's best part. `MIN_RATING` gives 0.3, the usual threshold for a cosine of embeddings. */
export async function closenessOf(rate: Rate, query: string, text: string, signal?: AbortSignal): Promise<number> {
  const [rating = UNRATED] = await ratePassages(rate, query, [{ kind: 'paragraph', text, headings: [] }], signal);
  return Math.max(0, Math.min(1, 0.3 + (rating.relevance - MIN_RATING) / 20));
}
