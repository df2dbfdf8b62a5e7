import { type Connect, DEFAULT_SEMANTIC_THRESHOLD, type Embed, type ModelClient } from '../page/model.ts';
import type { Block, Page } from '../page/page.ts';
import { WinnowError } from '../page/problem.ts';
import { say } from '../page/say.ts';
import type { Judge, Verdict } from '../page/verdict.ts';
import { type Cache, memoryCache } from './llm/cache.ts';
import { passageText } from './llm/passages.ts';
import { splitText } from './llm/split-text.ts';
import { asFailure, refuseIfTooLong, UNJUDGED, unjudgedProblem } from './llm/unjudged.ts';
import { keepMatches } from './query/sections.ts';

/** all-minilm reads 256 tokens. The smaller sizes are tried in turn when a server says that a part is too long. */
const PART_TOKENS = [180, 80, 30];
/** Gemini takes at most 100 inputs at once, and its free tier 100 a minute, which two batches fill. */
const BATCH_SIZE = 50;
export const CACHED_VECTORS = 5000;

type OnBatch = (done: number, total: number) => void;

/** The judge remembers vectors, so create it once. If they cannot be had, it keeps every block and says why. */
export function createSemanticJudge(connect: Connect): Judge<'semantic'> {
  const cache = memoryCache<number[]>(CACHED_VECTORS);
  return async ({ provider, query, threshold = DEFAULT_SEMANTIC_THRESHOLD }, blocks, { page, signal }) => {
    if (typeof query !== 'string') throw new WinnowError('bad-option', 'The semantic filter needs a query.');
    const embed = cachedEmbed(connect(provider), cache);
    try {
      const scores = await semanticScores(embed, query, blocks.map(passageText), signal);
      return { verdicts: keepSimilar(blocks, page, scores, threshold) };
    } catch (error) {
      const problem = unjudgedProblem(asFailure(error), blocks.length, blocks.length);
      return { verdicts: blocks.map(() => UNJUDGED), problems: [problem] };
    }
  };
}

export function keepSimilar(blocks: Block[], page: Page, scores: number[], threshold: number): Verdict[] {
  return keepMatches(blocks, page, scores, (at) => scores[at] !== 0, threshold);
}

/** The cosine of the query with each text. A text that is too long to embed whole scores as its best part. */
export async function semanticScores(
  embed: Embed,
  query: string,
  texts: string[],
  signal?: AbortSignal,
  onBatch?: OnBatch,
): Promise<number[]> {
  if (!hasText(query) || !texts.some(hasText)) return texts.map(() => 0);
  refuseIfTooLong(texts);
  let overflow: WinnowError | undefined;
  for (const partTokens of PART_TOKENS) {
    const split = (text: string): string[] => [...splitText(text.trim(), partTokens)].filter(hasText);
    const [queryParts, parts] = [split(query), texts.map(split)];
    try {
      const vectors = await embedAll(embed, [...queryParts, ...parts.flat()], signal, onBatch);
      const score = (part: string): number =>
        Math.max(...queryParts.map((asked) => cosine(vectors.get(asked) ?? [], vectors.get(part) ?? [])));
      return parts.map((ofText) => (ofText.length ? Math.max(...ofText.map(score)) : 0));
    } catch (error) {
      overflow = asFailure(error);
      if (overflow.code !== 'context-overflow') break;
    }
  }
  throw overflow;
}

/** Sends only the texts whose vectors the cache lacks. */
export function cachedEmbed(client: Pick<ModelClient, 'id' | 'embed'>, cache: Cache<number[]>): Embed {
  const keyOf = (text: string): string => `${client.id}\n${text}`;
  return async (texts, signal) => {
    const known = await Promise.all(texts.map((text) => cache.get(keyOf(text))));
    const missing = texts.filter((_, at) => !known[at]);
    const fresh = await embedAll(client.embed, missing, signal);
    for (const [text, vector] of fresh) await cache.set(keyOf(text), vector);
    return texts.map((text, at) => known[at] ?? fresh.get(text) ?? []);
  };
}

async function embedAll(
  embed: Embed,
  texts: string[],
  signal?: AbortSignal,
  onBatch?: OnBatch,
): Promise<Map<string, number[]>> {
  const distinct = [...new Set(texts)];
  const vectors = new Map<string, number[]>();
  let dimensions: number | undefined;
  for (let start = 0; start < distinct.length; start += BATCH_SIZE) {
    signal?.throwIfAborted();
    onBatch?.(start / BATCH_SIZE, Math.ceil(distinct.length / BATCH_SIZE));
    const batch = distinct.slice(start, start + BATCH_SIZE);
    const answer = await embed(batch, signal);
    dimensions ??= answer[0]?.length;
    if (answer.length !== batch.length || answer.some((vector) => vector.length !== dimensions)) {
      throw new WinnowError('malformed-reply', say('replyBadVectors'));
    }
    for (const [at, text] of batch.entries()) vectors.set(text, answer[at] ?? []);
  }
  return vectors;
}

function hasText(text: string): boolean {
  return /[\p{L}\p{N}]/u.test(text);
}

function cosine(a: number[], b: number[]): number {
  const dot = (x: number[], y: number[]): number => x.reduce((sum, value, at) => sum + value * (y[at] ?? 0), 0);
  return dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b)) || 0;
}
