import { pagesInOrder, type Stop } from '../follow/in-order.ts';
import { joinPages } from '../follow/join.ts';
import { clipPage, originOf } from '../library/clip-page.ts';
import { judgesFor } from '../library/judges.ts';
import { type BatchOptions, settle } from '../library/many.ts';
import { parseMarkup } from '../library/node/domino.ts';
import { pageKey } from '../page/address.ts';
import type { Clip } from '../page/clip.ts';
import type { Filter } from '../page/options.ts';
import type { Shortfall } from '../page/problem.ts';
import { pageLimit } from './limit.ts';
import { type CrawlResult, type Run, Skip, type Visit } from './run.ts';

interface Numbered extends Stop {
  /** Absent past the limit. */
  visit?: Visit;
  number: number;
}

const seeks = (filter: Filter): boolean =>
  typeof filter !== 'function' && ['bm25', 'cosine', 'semantic', 'llm'].includes(filter.type);

/** The filters that find a page's content, and those that then search it. */
function splitFilters({ filters = [{ type: 'auto' }] }: BatchOptions): [Filter[], Filter[]] {
  const at = filters.some(seeks) ? filters.findIndex(seeks) : filters.length;
  return [filters.slice(0, at), filters.slice(at)];
}

/** The pages of an article as one clip, which the query and the budget apply to as a whole. */
function clipJoined(clips: Clip[], shortfalls: Shortfall[], options: BatchOptions): Promise<Clip> {
  const { page, sifting } = joinPages(clips.map(originOf));
  const judges = { ...judgesFor(parseMarkup('')), none: () => sifting as Required<typeof sifting> };
  const filters: Filter[] = [{ type: 'none' }, ...splitFilters(options)[1]];
  return clipPage({ ...page, shortfalls: [...shortfalls, ...page.shortfalls] }, judges, { ...options, filters });
}

/** Reads the pages of an article or a thread from its first, or a manual's chapters from the one given. */
export class NextWalk {
  private readonly seen = new Set<string>();
  private readonly run: Run;
  private readonly maxPages: number;
  private pages = 0;

  constructor(run: Run, maxPages: number) {
    this.run = run;
    this.maxPages = maxPages;
  }

  async *results(): AsyncGenerator<CrawlResult> {
    let visit: Visit | undefined = await this.visit(this.run.start.href);
    // What comes after an article's last page is another article.
    if (visit.leads?.pager) return void (yield* this.article(visit));
    for (;;) {
      if (visit.leads?.pager) visit = yield* this.article(visit);
      else yield this.take(visit);
      const next: string | undefined = visit?.leads?.next;
      if (!next || this.seen.has(pageKey(next))) return;
      if (this.pages >= this.maxPages) return this.run.report(pageLimit(this.maxPages, 1));
      visit = await this.visit(next, new URL(next).host);
    }
  }

  /** With `host`, the page may not redirect to another. */
  private visit(url: string, host?: string, isPart = false): Promise<Visit> {
    const { options } = this.run;
    const ofPart = { filters: splitFilters(options)[0], signal: options.signal };
    return this.run.visit(url, {
      optionsFor: (leads) => (options.join !== false && (isPart || leads?.pager) ? ofPart : options),
      checkRedirect(target) {
        if (host !== undefined && target.host !== host)
          throw new Skip({ why: 'outside', reason: `it redirects to another site, ${target.host}` });
      },
    });
  }

  private take({ result }: Visit): CrawlResult {
    this.pages++;
    this.seen.add(pageKey(result.url)).add(pageKey(result.linkedAs));
    return this.run.unlessRepeated(result);
  }

  /** Gives the last page, unless the limit came before it. */
  private async *article(start: Visit): AsyncGenerator<CrawlResult, Visit | undefined> {
    const { options } = this.run;
    const numbered = (visit: Visit, number: number): Numbered => ({
      url: visit.result.url,
      pager: visit.leads?.pager,
      visit,
      number,
    });
    const load = async (url: string, number: number): Promise<Numbered> =>
      this.pages < this.maxPages ? numbered(await this.visit(url, new URL(url).host, true), number) : { url, number };
    const parts: (CrawlResult & { clip: Clip })[] = [];
    const shortfalls: Shortfall[] = [];
    let last: Visit | undefined;
    let highest = 0;
    for await (const { visit, pager, number } of pagesInOrder(numbered(start, start.leads?.pager?.number ?? 1), load)) {
      if (!visit || this.pages >= this.maxPages) {
        const limit = pageLimit(this.maxPages, Math.max(1, highest - number + 1));
        shortfalls.push(limit);
        this.run.report(limit);
        last = undefined;
        break;
      }
      [last, highest] = [visit, Math.max(highest, pager?.pages.at(-1)?.number ?? 0)];
      const result = this.take(visit);
      if (options.join !== false && result.status === 'kept') parts.push(result);
      else yield result;
      if (result.status === 'failed' || (result.status === 'skipped' && result.why !== 'duplicate'))
        shortfalls.push({ code: 'unread-page', message: `${result.url} was not read.`, missing: `page ${number}` });
    }
    const [first] = parts;
    if (first) {
      const clips = parts.map(({ clip }) => clip);
      const outcome = await settle(() => clipJoined(clips, shortfalls, options), options);
      yield { ...outcome, url: first.url, linkedAs: start.result.linkedAs };
    }
    return last;
  }
}
