import type { Crawl } from '../crawl/crawl.ts';
import { restoreContext } from '../filters/context.ts';
import { GOES_ON } from '../follow/hint.ts';
import { originOf } from '../library/clip-page.ts';
import { lineOf, problemsOf } from '../library/node/wording.ts';
import type { Clip } from '../page/clip.ts';
import type { OutputOptions } from '../page/options.ts';
import { type Problem, WinnowError } from '../page/problem.ts';
import type { SiftedPage, Verdict } from '../page/verdict.ts';
import { digester, passageFinder } from '../pipeline/digest.ts';
import { importingLoaders } from '../pipeline/loaders.ts';
import { estimateTokens } from '../text/tokens.ts';
import { type Answer, roomFor } from './shelf.ts';

/** What was read, and what there is to say of it. */
export interface Material {
  pages: SiftedPage[];
  notes: string[];
}

const GIVEN: Verdict = { keep: false, score: 0, why: 'duplicate' };

const noteOf = (problem: Problem): string =>
  lineOf(
    problem.code === GOES_ON
      ? { ...problem, message: 'For all its pages, call read_site with follow "next".' }
      : problem,
  );

export const readingOfPage = (clip: Clip): Material => ({
  pages: [originOf(clip)],
  notes: problemsOf(clip).map(noteOf),
});

/** It throws if no page could be read. */
export async function readingOfCrawl(crawl: Crawl, onPage: (url: string) => void): Promise<Material> {
  const pages: SiftedPage[] = [];
  const lacks: string[] = [];
  let cause: Problem | undefined;
  const remarks = new Set<string>();
  for await (const result of crawl) {
    onPage(result.url);
    if (result.status === 'failed') cause ??= result.problem;
    if (result.status === 'failed') lacks.push(`${result.url}: ${result.problem.message}`);
    else if (result.status === 'skipped' && !result.sameAs) lacks.push(`${result.url}: Skipped: ${result.reason}.`);
    if (result.status !== 'kept') continue;
    pages.push(originOf(result.clip));
    for (const problem of problemsOf(result.clip)) {
      if (problem.missing) lacks.push(`${result.url}: ${lineOf(problem)}`);
      else remarks.add(problem.message);
    }
  }
  const ofCrawl = crawl.problems.map(lineOf);
  if (pages.length === 0)
    throw new WinnowError(cause?.code ?? 'no-pages', lacks[0] ?? ofCrawl[0] ?? 'No page was found.');
  return { pages, notes: [...ofCrawl, ...lacks, ...remarks] };
}

/** A page without the passages that have been given. The rest keep their headings. */
function without({ page, sifting }: SiftedPage, given: boolean[]): SiftedPage {
  const verdicts = sifting.verdicts.map((verdict, id) =>
    given[id] || (verdict.why === 'context' && page.blocks[id]?.kind === 'heading') ? GIVEN : verdict,
  );
  restoreContext(page, verdicts, true);
  return { page, sifting: { ...sifting, verdicts } };
}

const write = (pages: SiftedPage[], options: OutputOptions) => digester(pages, importingLoaders.mathml)(options);

/** With a query, the first reply has the best passages, and the others follow in the order of their pages. */
export async function answerFrom(
  { pages, notes }: Material,
  query: string | undefined,
  maxTokens: number,
  output: OutputOptions,
): Promise<Answer> {
  const chosen = query?.trim() ? (await passageFinder(pages)({ query })).pages : pages;
  const { markdown: text } = await write(chosen, output);
  if (!text) return { notes, text: 'Nothing matches the query. Try other words, or leave it out.' };
  const room = roomFor(notes, maxTokens);
  if (chosen === pages || estimateTokens(text) <= room) return { notes, text };
  try {
    const { markdown: best, parts } = await write(chosen, { ...output, maxTokens: room });
    const rest = chosen.map((page, index) => without(page, parts[index]?.kept ?? []));
    return { notes, best, text: (await write(rest, output)).markdown };
  } catch (error) {
    // No passage fits whole, so they are cut.
    if (error instanceof WinnowError && error.code === 'budget-too-small') return { notes, text };
    throw error;
  }
}
