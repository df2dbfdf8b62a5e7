import { judgePage, type PageFilter, type PageSummary } from '../filters/pages/page-filter.ts';
import type { Clip } from '../page/clip.ts';
import type { ClipOptions } from '../page/options.ts';
import { type Problem, WinnowError } from '../page/problem.ts';
import { clip } from './clip.ts';
import { checkOptions } from './options.ts';

export const DEFAULT_CONCURRENCY = 4;

export interface LoadedPage {
  document: Document;
  url?: string;
}

/** A function is called only when its turn comes, so that a long list holds few documents at a time. */
export type PageSource = Document | LoadedPage | (() => Document | LoadedPage | Promise<Document | LoadedPage>);

export type Many<Item> = Iterable<Item> | AsyncIterable<Item>;

export interface BatchOptions extends Omit<ClipOptions, 'url'> {
  pageFilter?: PageFilter<Clip> | undefined;
  /** How many pages are in progress at once. Default 4. */
  concurrency?: number;
}

export type Outcome =
  | { status: 'kept'; clip: Clip }
  | { status: 'dropped'; clip: Clip; reason: string }
  | { status: 'failed'; problem: Problem };

/** `index` is the page's place among the sources. */
export type PageResult = Outcome & { index: number };

export function problemOf(error: unknown): Problem {
  const code = error instanceof WinnowError ? error.code : 'failed';
  return { code, message: error instanceof Error ? error.message : String(error) };
}

/** Makes a clip and puts it to the page filter. It never throws. */
export async function settle(makeClip: () => Promise<Clip>, { pageFilter, signal }: BatchOptions): Promise<Outcome> {
  try {
    const result = await makeClip();
    const verdict = pageFilter && (await judgePage(result, pageFilter, signal));
    if (verdict && !verdict.keep) return { status: 'dropped', clip: result, reason: verdict.reason };
    return { status: 'kept', clip: result };
  } catch (error) {
    return { status: 'failed', problem: problemOf(error) };
  }
}

async function clipSource(source: PageSource, options: BatchOptions): Promise<Clip> {
  const loaded = typeof source === 'function' ? await source() : source;
  const { document, url } =
    typeof loaded === 'object' && !('nodeType' in loaded) ? loaded : { document: loaded, url: undefined };
  return clip(document, { ...options, url });
}

async function* numbered<Item>(items: Many<Item>): AsyncGenerator<[Item, number]> {
  let index = 0;
  for await (const item of items) yield [item, index++];
}

export function checkBatch(options: BatchOptions): void {
  const { concurrency = 1 } = options;
  if (!(concurrency >= 1)) throw new WinnowError('bad-option', `concurrency must be at least 1, not ${concurrency}.`);
  checkOptions(options);
}

/** Yields a result for each page, in order, as soon as it is ready. A page that fails does not stop the others. */
export function clipStream(sources: Many<PageSource>, options: BatchOptions = {}): AsyncGenerator<PageResult> {
  return settleInOrder(sources, (source) => clipSource(source, options), options);
}

export async function* settleInOrder<Item>(
  sources: Many<Item>,
  makeClip: (source: Item) => Promise<Clip>,
  options: BatchOptions,
): AsyncGenerator<PageResult> {
  const { concurrency = DEFAULT_CONCURRENCY, signal } = options;
  checkBatch(options);
  const clipOne = async (source: Item, index: number): Promise<PageResult> => ({
    index,
    ...(await settle(() => makeClip(source), options)),
  });
  const iterator = numbered(sources);
  // Each entry waits for its own source, so a slow source never holds back a result that is ready.
  const queue: Promise<PageResult | undefined>[] = [];
  try {
    for (;;) {
      signal?.throwIfAborted();
      while (queue.length < concurrency) {
        const entry = iterator.next().then(({ done, value }) => (done ? undefined : clipOne(...value)));
        entry.catch(() => {}); // It is rethrown when its turn comes.
        queue.push(entry);
      }
      const result = await queue.shift();
      signal?.throwIfAborted();
      if (!result) return;
      yield result;
    }
  } finally {
    iterator.return(undefined).catch(() => {});
  }
}

async function collect<Item>(items: AsyncIterable<Item>): Promise<Item[]> {
  const all: Item[] = [];
  for await (const item of items) all.push(item);
  return all;
}

/** A result for each page, in order. */
export function clipAll(sources: Many<PageSource>, options: BatchOptions = {}): Promise<PageResult[]> {
  return collect(clipStream(sources, options));
}

/** Yields the pages that `filter` keeps. */
export async function* filterStream<Subject extends PageSummary>(
  pages: Many<Subject>,
  filter: PageFilter<Subject>,
): AsyncGenerator<Subject> {
  for await (const page of pages) if (await filter(page)) yield page;
}

/** The pages that `filter` keeps. */
export function filterPages<Subject extends PageSummary>(
  pages: Many<Subject>,
  filter: PageFilter<Subject>,
): Promise<Subject[]> {
  return collect(filterStream(pages, filter));
}
