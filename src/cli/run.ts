import type { CrawlResult } from '../crawl/run.ts';
import type { PageFilter } from '../filters/pages/page-filter.ts';
import { type BatchOptions, settleInOrder } from '../library/many.ts';
import { withoutPasswords } from '../library/node/address.ts';
import { openReader } from '../library/node/reader.ts';
import { problemsOf } from '../library/node/wording.ts';
import type { Problem } from '../page/problem.ts';
import type { Command } from './arguments.ts';
import { collectSooner, optimiseLater } from './engine.ts';
import { complain, tell, warn } from './messages.ts';
import {
  asFolder,
  asJsonLines,
  asRunningDocument,
  asWholeDocument,
  eachByItself,
  type Output,
  type Results,
} from './outputs.ts';

/** A shorter wait is not worth a line. */
const MIN_TOLD_WAIT_MS = 2000;

/** The form of the output, and how each page is clipped for it. */
function planOf({ inputs, filters, output, follow, flags }: Command): [Output, BatchOptions] {
  const eachPage = { ...output, filters };
  if (flags.out !== undefined) return [asFolder(flags.out), eachPage];
  if (flags.json) return [asJsonLines, eachPage];
  if (output.frontMatter || (inputs.length === 1 && !follow)) return [eachByItself, eachPage];
  const last = filters.at(-1);
  const ranksAcross = last?.type === 'bm25' || (last?.type === 'semantic' && last.provider.kind === 'local');
  const search = ranksAcross && last.query ? last : undefined;
  if (follow && !search && output.maxTokens === undefined && output.links !== 'citations')
    return [asRunningDocument, eachPage];
  return [
    asWholeDocument(search),
    { ...output, maxTokens: undefined, filters: search ? filters.slice(0, -1) : filters },
  ];
}

async function* readInputs({ inputs, load }: Command, options: BatchOptions): AsyncGenerator<CrawlResult> {
  const reader = await openReader(load);
  if (inputs.length === 1) optimiseLater();
  const read = async (input: string) => (await reader.open(input === '-' ? process.stdin : input)).clip(options);
  try {
    for await (const { index, ...outcome } of settleInOrder(inputs, read, options)) {
      const url = withoutPasswords(inputs[index] as string);
      yield { ...outcome, url, linkedAs: url };
    }
  } finally {
    await reader.close();
  }
}

async function startCrawl(command: Command, options: BatchOptions): Promise<Results & { problems: Problem[] }> {
  const { inputs, load, follow, maxPages, flags } = command;
  const onWait = (host: string, waitMs: number): void => {
    if (!flags.quiet && waitMs >= MIN_TOLD_WAIT_MS)
      tell(`${host} asks for ${Math.round(waitMs / 1000)} s between requests`);
  };
  const { crawl } = await import('../crawl/crawl.ts');
  collectSooner();
  return crawl(inputs[0] as string, { ...options, ...load, follow, maxPages, join: !flags.json, onWait });
}

/** Says on standard error how each page went. */
class Reporter {
  hasFailure = false;
  hasPage = false;
  private count = 0;
  /** The remarks that a crawl has made. A site's pages tend to share them. */
  private readonly made = new Set<string>();
  private readonly command: Command;

  constructor(command: Command) {
    this.command = command;
  }

  async *over(results: Results): AsyncGenerator<CrawlResult> {
    for await (const result of results) {
      this.report(result);
      yield result;
    }
  }

  private report(result: CrawlResult): void {
    const { inputs, follow, flags } = this.command;
    const { url } = result;
    if (result.status === 'skipped') {
      const isNoLoss = result.why === 'duplicate' || result.why === 'not-a-page';
      if (!isNoLoss || !flags.quiet) complain(`${url}: Skipped: ${result.reason}.`);
      return;
    }
    this.count++;
    if (!flags.quiet && (follow || inputs.length > 1))
      tell(`[${this.count}${follow ? '' : `/${inputs.length}`}] ${url}`);
    this.hasPage ||= result.status !== 'failed';
    this.hasFailure ||= result.status === 'failed';
    if (result.status === 'failed') complain(`${url}: ${result.problem.message}`);
    else if (result.status === 'dropped') complain(`${url}: Left out: ${result.reason}.`);
    else for (const problem of problemsOf(result.clip)) if (this.isNew(problem)) warn(problem, url);
  }

  /** What a page lacks is always said. */
  isNew({ message, missing, failure }: Problem): boolean {
    const isRepeat = !!this.command.follow && !missing && !failure && this.made.has(message);
    this.made.add(message);
    return !isRepeat;
  }

  hasSaid({ message }: Problem): boolean {
    return this.made.has(message);
  }
}

/** Clips every page, whichever fail, and gives the exit status. */
export async function run(command: Command, pageFilter: PageFilter | undefined): Promise<number> {
  const [write, eachPage] = planOf(command);
  const options = { ...eachPage, pageFilter };
  const crawl = command.follow && (await startCrawl(command, options));
  const reporter = new Reporter(command);
  const results: Results = {
    [Symbol.asyncIterator]: () => reporter.over(crawl ?? readInputs(command, options)),
    get section() {
      return crawl?.section;
    },
  };
  const wrote = await write(results, command);
  // A run that read nothing has failed, and is not partial.
  for (const problem of (reporter.hasPage && crawl?.problems) || []) if (!reporter.hasSaid(problem)) warn(problem);
  return reporter.hasFailure || !wrote ? 1 : 0;
}
