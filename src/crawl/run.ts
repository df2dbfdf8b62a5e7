import { createHash } from 'node:crypto';
import { acts } from '../follow/acting.ts';
import { originOf } from '../library/clip-page.ts';
import { type BatchOptions, type Outcome, problemOf, settle } from '../library/many.ts';
import { isOnWeb, withoutPasswords } from '../library/node/address.ts';
import type { CheckRedirect, Network } from '../library/node/network.ts';
import type { Opened, Reader, ReaderOptions } from '../library/node/reader.ts';
import { pageKey } from '../page/address.ts';
import type { Clip } from '../page/clip.ts';
import { visitInlines } from '../page/inline.ts';
import type { Problem } from '../page/problem.ts';
import type { Leads } from './leads.ts';
import type { Robots } from './robots.ts';

export interface CrawlOptions extends BatchOptions, Omit<ReaderOptions, 'url'> {
  /** `site`, the default, reads the pages under the start page's path. `next` reads an article's pages, or chapter after chapter. */
  follow?: 'site' | 'next' | undefined;
  /** Default 2,000. */
  maxPages?: number | undefined;
  /** `false` gives each page of an article by itself. */
  join?: boolean | undefined;
  /** Hears of each wait that a site asks for. */
  onWait?: ((host: string, waitMs: number) => void) | undefined;
}

/** A page that was passed over. `sameAs` is the page that it repeats or leads to. */
export interface Skipped {
  status: 'skipped';
  why: 'robots' | 'duplicate' | 'outside' | 'acts' | 'not-a-page';
  reason: string;
  sameAs?: string;
}

/** `url` is the page's address, and `linkedAs` the one that led to it. They differ after a redirect. */
export type CrawlResult = (Outcome | Skipped) & { url: string; linkedAs: string };

export interface Visit {
  result: CrawlResult;
  leads?: Leads | undefined;
}

export interface VisitRules {
  /** Throws a `Skip` for an address that a redirect may not lead to. */
  checkRedirect?: CheckRedirect;
  /** How to clip the page, where that depends on what it leads to. */
  optionsFor?(leads: Leads | undefined): BatchOptions;
}

export class Skip extends Error {
  readonly skipped: Skipped;

  constructor(skipped: Omit<Skipped, 'status'>) {
    super(skipped.reason);
    this.skipped = { status: 'skipped', ...skipped };
  }
}

export const repeats = (sameAs: string): Skipped => ({
  status: 'skipped',
  why: 'duplicate',
  reason: `the same as ${sameAs}`,
  sameAs,
});

const MAX_FORWARDS = 5;

/** What a page says, apart from where its links lead. A search's choice is no part of that. */
function fingerprintOf(clip: Clip): string {
  const { page, sifting } = originOf(clip);
  const said = [page.metadata.title];
  for (const block of page.blocks) {
    if (!sifting.excerpt && !sifting.verdicts[block.id]?.keep) continue;
    said.push(block.text);
    visitInlines(block, (item) => void (item.type === 'image' && said.push(item.url)));
  }
  return createHash('sha1').update(said.join('\n')).digest('base64');
}

interface Parts {
  start: URL;
  options: CrawlOptions;
  reader: Reader;
  network: Network;
  robots: Robots;
  report(problem: Problem): void;
}

/** What both ways of following share: reading one page as a good visitor would, and knowing one that has come before. */
export class Run {
  readonly start: URL;
  readonly options: CrawlOptions;
  readonly network: Network;
  readonly robots: Robots;
  readonly report: Parts['report'];
  private readonly reader: Reader;
  private readonly fingerprints = new Map<string, string>();

  constructor({ start, options, reader, network, robots, report }: Parts) {
    this.start = start;
    this.options = options;
    this.reader = reader;
    this.network = network;
    this.robots = robots;
    this.report = report;
  }

  /** A user name and password in the start address go to its own server only. */
  withLogin(address: string | URL): URL {
    const { origin, username, password } = this.start;
    const url = new URL(address);
    return url.origin === origin && username ? Object.assign(url, { username, password }) : url;
  }

  /** It never throws. */
  async visit(address: string, { checkRedirect, optionsFor }: VisitRules = {}): Promise<Visit> {
    const linkedAs = withoutPasswords(address);
    try {
      const opened = await this.open(address, checkRedirect);
      const options = optionsFor?.(opened.leads) ?? this.options;
      const outcome = await settle(() => opened.clip(options), options);
      return { result: { ...outcome, url: opened.url, linkedAs }, leads: opened.leads };
    } catch (error) {
      const outcome: Skipped | Outcome =
        error instanceof Skip ? error.skipped : { status: 'failed', problem: problemOf(error) };
      return { result: { ...outcome, url: linkedAs, linkedAs } };
    }
  }

  /** The result, or a note that it repeats an earlier page under another address. */
  unlessRepeated(result: CrawlResult): CrawlResult {
    if (!('clip' in result)) return result;
    const { url, linkedAs } = result;
    const fingerprint = fingerprintOf(result.clip);
    const first = this.fingerprints.get(fingerprint);
    if (first) return { ...repeats(first), url, linkedAs };
    this.fingerprints.set(fingerprint, url);
    return result;
  }

  private async checkRobots(url: URL): Promise<void> {
    if (!(await this.robots.allows(url))) throw new Skip({ why: 'robots', reason: 'robots.txt forbids it' });
  }

  private async open(address: string, check: CheckRedirect | undefined, forwards = 0): Promise<Opened> {
    const checkRedirect = async (target: URL): Promise<void> => {
      if (acts(target)) throw new Skip({ why: 'acts', reason: 'it redirects to an address that may change something' });
      await check?.(target);
      await this.checkRobots(target);
    };
    const url = this.withLogin(address);
    await this.checkRobots(url);
    const source = url.protocol === 'file:' && url.pathname.endsWith('/') ? new URL('index.html', url) : url;
    const opened = await this.reader.open(source, { checkRedirect, wanted: this.options.follow ?? 'site' });
    const forward = opened.leads?.forward;
    if (!forward || pageKey(forward) === pageKey(opened.url) || forwards === MAX_FORWARDS) return opened;
    // Neither does a web page lead to a file, nor a file to the web.
    if (!(isOnWeb(url) ? isOnWeb(new URL(forward)) : forward.startsWith(new URL('.', url).href))) return opened;
    await checkRedirect(new URL(forward));
    return this.open(forward, check, forwards + 1);
  }
}
