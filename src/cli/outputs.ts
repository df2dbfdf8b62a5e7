import type { CrawlResult } from '../crawl/run.ts';
import { digestPages } from '../library/clip.ts';
import { originOf } from '../library/clip-page.ts';
import { problemsOf } from '../library/node/wording.ts';
import type { Clip } from '../page/clip.ts';
import type { FilterOf } from '../page/options.ts';
import type { SiftedPage } from '../page/verdict.ts';
import { element } from '../render/element.ts';
import { toMarkdown } from '../render/markdown/markdown.ts';
import type { Command } from './arguments.ts';
import { complain, print, tell, warn } from './messages.ts';

export type Results = AsyncIterable<CrawlResult> & { readonly section?: string | undefined };

/** Each gives whether it wrote anything. */
export type Output = (results: Results, command: Command) => Promise<boolean>;

const isKept = (result: CrawlResult): result is CrawlResult & { clip: Clip } =>
  result.status === 'kept' && result.clip.markdown !== '';

function toJson(result: Exclude<CrawlResult, { status: 'skipped' }>): string {
  const { url: input, status } = result;
  if (status === 'failed') return JSON.stringify({ input, status, error: result.problem });
  const { metadata, pageType, markdown, size, missing } = result.clip;
  if (status === 'dropped') return JSON.stringify({ input, status, reason: result.reason, metadata });
  const problems = problemsOf(result.clip);
  return JSON.stringify({ input, status, metadata, pageType, markdown, ...size.kept, missing, problems });
}

export const asJsonLines: Output = async (results) => {
  let wrote = false;
  for await (const result of results) {
    if (result.status !== 'skipped') await print(`${toJson(result)}\n`);
    wrote ||= isKept(result);
  }
  return wrote;
};

async function printEach(results: Results, write: (clip: Clip) => string, separator: string): Promise<boolean> {
  let wrote = false;
  for await (const result of results) {
    if (!isKept(result)) continue;
    await print((wrote ? separator : '') + write(result.clip));
    wrote = true;
  }
  return wrote;
}

export const eachByItself: Output = (results) => printEach(results, ({ markdown }) => markdown, '\n');

/** One document, of which each page is printed as it comes and then forgotten. */
export const asRunningDocument: Output = async (results, { output }) => {
  const { headOf, pageWriter } = await import('../pipeline/digest.ts');
  const writeAnew = pageWriter(output);
  const write = (clip: Clip): string => {
    const sifted = originOf(clip);
    const head = toMarkdown(element('article', headOf(clip.metadata)), false).markdown;
    const title = head.slice(0, head.indexOf('\n') + 1);
    // Most pages lack only the line that names their source.
    const isReady = !sifted.page.hasFootnotes && !sifted.sifting.excerpt && clip.markdown.startsWith(title);
    return isReady ? head + clip.markdown.slice(title.length) : writeAnew(sifted);
  };
  return printEach(results, write, '\n---\n\n');
};

/** One document that needs all its pages at once: to rank them, to share a budget, or to number their links. */
export const asWholeDocument =
  (search: FilterOf<'bm25' | 'semantic'> | undefined): Output =>
  async (results, { output, follow }) => {
    const pages: SiftedPage[] = [];
    const urls: string[] = [];
    const ofPages = new Set<string>();
    for await (const result of results) {
      if (!isKept(result)) continue;
      pages.push(originOf(result.clip));
      urls.push(result.url);
      for (const { code } of result.clip.problems) ofPages.add(code);
    }
    if (pages.length === 0) return false;
    const { markdown, parts, problems } = await digestPages(pages, { ...search, ...output });
    parts.forEach(({ leftOut }, index) => {
      // Most pages of a site match no query.
      if (!leftOut || !markdown || (follow && leftOut === 'no-match')) return;
      const reason = leftOut === 'no-match' ? 'no passage matches' : 'none of it fits the budget';
      complain(`${urls[index]}: Left out: ${reason}.`);
    });
    // What each page lacks has been said with that page.
    for (const problem of problems) if (!ofPages.has(problem.code)) warn(problem);
    await print(markdown);
    return markdown !== '';
  };

export const asFolder =
  (folder: string): Output =>
  async (results, { output, flags }) => {
    const { length } = await (await import('../crawl/folder.ts')).writeFolder(results, folder, output);
    if (!flags.quiet) tell(`Wrote ${length} ${length === 1 ? 'file' : 'files'} to ${folder}`);
    return length > 0;
  };
