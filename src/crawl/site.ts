import { acts } from '../follow/acting.ts';
import { folderOf, isUnder, namesFile } from '../follow/section.ts';
import { originOf } from '../library/clip-page.ts';
import { DEFAULT_CONCURRENCY } from '../library/many.ts';
import { isOnWeb, withoutPasswords } from '../library/node/address.ts';
import { pageKey } from '../page/address.ts';
import { visitInlines } from '../page/inline.ts';
import { Frontier } from './frontier.ts';
import { pageLimit } from './limit.ts';
import { Listings } from './listings.ts';
import { type CrawlResult, type Run, repeats, Skip, type Visit } from './run.ts';

/** Pages that were read ahead and now wait behind others. */
const MAX_HELD = 32;
/** Repeats do not count as pages, but a site can have no end of them. */
const MAX_VISITS_A_PAGE = 5;
/** The share of a block's text that is linked, from which the block is an entry in a list of pages. */
const ENTRY_SHARE = 0.5;
const IS_SITEMAP = /sitemap[^/]*\.xml(?:\.gz)?$/i;
/** A page's source, or a whole manual in one file. */
const IS_PLAIN_TEXT = /\.te?xt$/i;
/** A page's text goes into the copy, so a page on disk may not name just any file. */
const IS_PAGE_ON_DISK = /(?:\.x?html?|\.md|\/)$/i;

/** The addresses that stand in a page as entries of a list, and not in its sentences. */
function entriesOf(result: CrawlResult): Set<string> {
  const entries = new Set<string>();
  for (const block of 'clip' in result ? originOf(result.clip).page.blocks : []) {
    if (block.linkChars < ENTRY_SHARE * block.text.length) continue;
    visitInlines(block, (item) => void (item.type === 'link' && entries.add(item.url.replace(/#.*/, ''))));
  }
  return entries;
}

/** A link to a file of another kind is no failure. */
function asOneOfMany(result: CrawlResult): CrawlResult {
  const { url, linkedAs } = result;
  if (result.status === 'failed' && result.problem.code === 'not-html')
    return { status: 'skipped', why: 'not-a-page', reason: 'it is not a page', url, linkedAs };
  return result;
}

/** Reads every page under a folder of a site, each once. */
export class SiteWalk {
  /** With its closing slash. It is known once the first page has been read. */
  folder = '';
  private readonly frontier = new Frontier();
  /** By key, the pages that have been asked for and not yet given. */
  private readonly held = new Map<string, Promise<Visit>>();
  private readonly doubtful = new Set<string>();
  private readonly listings: Listings;
  private readonly run: Run;
  private readonly maxPages: number;
  private pages = 0;
  private visits = 0;
  private isTurnedAway = false;

  constructor(run: Run, maxPages: number) {
    this.run = run;
    this.maxPages = maxPages;
    this.listings = new Listings(run, (url) => this.addListed(url));
  }

  async *results(): AsyncGenerator<CrawlResult> {
    const { start } = this.run;
    if (isOnWeb(start) && IS_SITEMAP.test(start.pathname)) {
      this.folder = new URL('.', withoutPasswords(start.href)).href;
      await this.listings.readSitemap(start);
    } else {
      const first = await this.run.visit(start.href);
      this.folder = this.folderFor(first);
      yield this.take(first);
      if (!first.leads) return;
    }
    yield* this.drain();
    // Links give the better order, and often make the lists needless before the limit is reached.
    if (isOnWeb(start) && this.frontier.size === 0) {
      await this.listings.readFor(new URL(this.folder));
      yield* this.drain();
    }
    const reason = 'its link may change something, as signing out or deleting would';
    for (const url of this.doubtful)
      if (!this.frontier.isDone(url)) yield { status: 'skipped', why: 'acts', reason, url, linkedAs: url };
    const left = this.frontier.size;
    if (left > 0) this.run.report(pageLimit(this.isTurnedAway ? undefined : this.maxPages, left));
  }

  /** A folder that redirects to a page deep inside it is still the folder that was asked for. */
  private folderFor({ result: { url, linkedAs }, leads }: Visit): string {
    const asked = new URL(`${new URL(linkedAs).pathname.replace(/\/$/, '')}/`, url).href;
    return url.startsWith(asked) ? asked : folderOf(url, leads?.links ?? []);
  }

  private async *drain(): AsyncGenerator<CrawlResult> {
    for (let next = this.advance(); next; next = this.advance()) {
      const visit = await (this.held.get(next) as Promise<Visit>);
      this.held.delete(next);
      yield this.take({ ...visit, result: asOneOfMany(visit.result) });
    }
  }

  /** Asks for the next few pages, and gives the key of the one whose turn it is. */
  private advance(): string | undefined {
    const ahead = this.frontier.peek(2 * (this.run.options.concurrency ?? DEFAULT_CONCURRENCY));
    const keys = ahead.map(pageKey);
    for (const [place, key] of keys.entries()) {
      if (this.held.has(key)) continue;
      const room = this.maxPages - this.pages - this.held.size;
      // Reading ahead stops well short of the limit, which would otherwise be spent on later pages than these.
      const mayStart = place === 0 ? room > 0 : room > this.held.size && this.held.size < MAX_HELD;
      if (!mayStart || this.isTurnedAway || this.visits >= MAX_VISITS_A_PAGE * this.maxPages + 100) break;
      const checkRedirect = (target: URL): void => this.checkRedirect(target, key);
      this.held.set(key, this.run.visit(ahead[place] as string, { checkRedirect }));
    }
    return keys.find((key) => this.held.has(key)) ?? this.held.keys().next().value;
  }

  private checkRedirect(target: URL, from: string): void {
    const url = withoutPasswords(target.href);
    if (!isUnder(url, this.folder))
      throw new Skip({ why: 'outside', reason: `it redirects out of the section, to ${url}` });
    const key = pageKey(url);
    if (key !== from && (this.held.has(key) || this.frontier.isDone(url))) throw new Skip(repeats(url));
  }

  /** Notes a page as read, and where it leads. */
  private take({ result: read, leads }: Visit): CrawlResult {
    const { url, linkedAs } = read;
    const result = this.frontier.isDone(url) ? { ...repeats(url), url, linkedAs } : this.run.unlessRepeated(read);
    for (const address of [url, linkedAs]) this.frontier.finish(address);
    if (result.status !== 'skipped') this.pages++;
    if (result.status !== 'skipped' || result.why !== 'robots') this.visits++;
    if (result.status === 'failed' && result.problem.code === 'told-to-wait') this.isTurnedAway = true;
    const isWanted = (link: string): boolean => this.covers(link) && !IS_PLAIN_TEXT.test(link);
    const links = leads?.links.filter((link) => isWanted(link) && this.frontier.isUnplaced(link)) ?? [];
    for (const link of leads?.doubtful ?? []) if (this.covers(link)) this.doubtful.add(link);
    const entries = links.length > 0 ? entriesOf(read) : undefined;
    for (const link of links) this.frontier.mention(link);
    this.frontier.list(links.filter((link) => entries?.has(link)));
    if (leads?.next && isWanted(leads.next)) this.frontier.list([leads.next]);
    return result;
  }

  private covers(url: string): boolean {
    return isUnder(url, this.folder) && (!url.startsWith('file:') || IS_PAGE_ON_DISK.test(url));
  }

  private addListed(url: URL): void {
    // A list may be older than the site's move to https.
    if (this.folder.startsWith('https:')) url.protocol = 'https:';
    url.hash = '';
    const isWhole = /\/llms(?:-\w+)?\.txt$/.test(url.pathname);
    // A site that lists `/api/delete` for any stranger to read says that it is a page.
    const mayAct = acts(url) && (!!url.search || !!this.run.start.username);
    if (this.covers(url.href) && !namesFile(url) && !mayAct && !isWhole) this.frontier.mention(url.href);
  }
}
