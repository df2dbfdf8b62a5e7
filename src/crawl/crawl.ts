import { setMaxListeners } from 'node:events';
import { statSync } from 'node:fs';
import { checkBatch, DEFAULT_CONCURRENCY } from '../library/many.ts';
import { fileAddressOf } from '../library/node/address.ts';
import { webAddressOf } from '../library/node/load.ts';
import { type Network, networkOf } from '../library/node/network.ts';
import { openReader } from '../library/node/reader.ts';
import { type Problem, WinnowError, whatIsMissing } from '../page/problem.ts';
import { Hosts } from './hosts.ts';
import { pagesInWords } from './limit.ts';
import { NextWalk } from './next.ts';
import { Robots } from './robots.ts';
import { type CrawlOptions, type CrawlResult, Run } from './run.ts';
import { SiteWalk } from './site.ts';

const DEFAULT_MAX_PAGES = 2000;

function checkCrawl(options: CrawlOptions): void {
  const { follow = 'site', maxPages = 1 } = options;
  if (follow !== 'site' && follow !== 'next')
    throw new WinnowError('bad-option', `follow is site or next, not "${follow}".`);
  if (!(maxPages >= 1)) throw new WinnowError('bad-option', `maxPages must be at least 1, not ${maxPages}.`);
  checkBatch(options);
}

/** A folder stands for its index page. */
function startOnDisk(source: string): URL {
  const url = fileAddressOf(source);
  if (statSync(url, { throwIfNoEntry: false })?.isDirectory()) url.pathname = url.pathname.replace(/\/?$/, '/');
  return url;
}

/** One page among many that matches only in its menus does not match. */
function withoutStrayMatch(result: CrawlResult): CrawlResult {
  const isStray = ({ code }: Problem): boolean => code === 'no-match' || code === 'searched-whole-page';
  if (result.status !== 'kept' || !result.clip.problems.some(isStray)) return result;
  return { ...result, status: 'dropped', reason: 'no passage matches' };
}

/** The pages of a crawl, as they are read. Nothing is asked for until it is iterated. */
export class Crawl implements AsyncIterable<CrawlResult> {
  /** What the crawl as a whole lacks, such as the pages past its limit. It is complete once the last page has come. */
  readonly problems: Problem[] = [];
  private readonly start: URL;
  private readonly options: CrawlOptions;
  private walk: SiteWalk | NextWalk | undefined;

  constructor(start: string | URL, options: CrawlOptions) {
    checkCrawl(options);
    this.start = webAddressOf(start, networkOf(options)) ?? startOnDisk(String(start));
    this.options = options;
  }

  /** Those problems in a few words. Absent when every page was read. */
  get missing(): string | undefined {
    return whatIsMissing(this.problems);
  }

  /** The address that a site's pages lie under, once its first page has come. */
  get section(): string | undefined {
    return this.walk instanceof SiteWalk ? this.walk.folder : undefined;
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<CrawlResult> {
    const { concurrency = DEFAULT_CONCURRENCY, maxPages = DEFAULT_MAX_PAGES, follow, onWait } = this.options;
    // A caller who leaves the loop ends the requests that are under way.
    const ending = new AbortController();
    const signal = AbortSignal.any([ending.signal, ...(this.options.signal ? [this.options.signal] : [])]);
    setMaxListeners(0, signal);
    const options = { ...this.options, signal, url: undefined };
    const hosts = new Hosts({ concurrency, signal, onWait });
    const network: Network = { ...networkOf(options), inTurn: (url, send) => hosts.inTurn(url, send) };
    const reader = await openReader(options, network);
    const robots = new Robots(network, hosts);
    const run = new Run({ start: this.start, options, reader, network, robots, report: (each) => this.report(each) });
    this.walk = follow === 'next' ? new NextWalk(run, maxPages) : new SiteWalk(run, maxPages);
    this.problems.length = 0;
    const unread = { failed: 0, forbidden: 0 };
    try {
      for await (const result of this.walk.results()) {
        signal.throwIfAborted();
        if (result.status === 'failed') unread.failed++;
        if (result.status === 'skipped' && result.why === 'robots') unread.forbidden++;
        yield follow === 'next' ? result : withoutStrayMatch(result);
      }
      this.reportUnread('failed-pages', unread.failed, 'that could not be read');
      this.reportUnread('robots', unread.forbidden, 'that robots.txt forbids');
    } finally {
      ending.abort();
      await reader.close();
    }
  }

  private reportUnread(code: string, count: number, which: string): void {
    if (count > 0)
      this.report({ code, message: 'Each is named by itself.', missing: `${pagesInWords(count)} ${which}` });
  }

  private report(problem: Problem): void {
    if (!this.problems.some(({ message, code }) => message === problem.message && code === problem.code))
      this.problems.push(problem);
  }
}

/** Reads the pages that follow from `start`, which is an http(s) address or a file. A page that fails stops no other. */
export function crawl(start: string | URL, options: CrawlOptions = {}): Crawl {
  return new Crawl(start, options);
}
