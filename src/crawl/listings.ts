import { Parser } from 'htmlparser2';
import { marked } from 'marked';
import { problemOf } from '../library/many.ts';
import { isOnWeb, resolve, withoutPasswords } from '../library/node/address.ts';
import type { Run } from './run.ts';
import { readSiteFile } from './site-file.ts';

const MAX_SITEMAPS = 50;
/** How many folders above the section are tried for a list. */
const MAX_LEVELS = 4;

/** The pages and the further sitemaps that a sitemap lists. It may be XML, well formed or not, or an address a line. */
export function parseSitemap(text: string): { pages: string[]; sitemaps: string[] } {
  if (!text.trimStart().startsWith('<')) return { pages: text.match(/^https?:\S+/gm) ?? [], sitemaps: [] };
  const found = { pages: [] as string[], sitemaps: [] as string[] };
  const open: string[] = [];
  let address = '';
  const handlers = {
    onopentagname(name: string): void {
      open.push(name.replace(/.*:/, ''));
      address = '';
    },
    ontext(piece: string): void {
      address += piece;
    },
    onclosetag(): void {
      // A picture's or a video's address lies one level deeper.
      if (open.pop() !== 'loc') return;
      if (open.at(-1) === 'url') found.pages.push(address.trim());
      else if (open.at(-1) === 'sitemap') found.sitemaps.push(address.trim());
    },
  };
  new Parser(handlers, { xmlMode: true }).end(text);
  return found;
}

function parseLlmsTxt(text: string): string[] {
  const links: string[] = [];
  marked.walkTokens(marked.lexer(text), (token) => void (token.type === 'link' && links.push(token.href)));
  return links;
}

/** `name` in a folder and in those above it, nearest first. */
function placesOf(name: string, folder: URL): URL[] {
  const places = Array.from({ length: MAX_LEVELS }, (_, level) => new URL('../'.repeat(level) + name, folder).href);
  return [...new Set([...places, new URL(`/${name}`, folder).href])].map((place) => new URL(place));
}

/** The pages that a site lists in its llms.txt and its sitemaps. */
export class Listings {
  private readonly tried = new Set<string>();
  private readonly run: Run;
  private readonly onPage: (url: URL) => void;
  private sitemapsLeft = MAX_SITEMAPS;

  constructor(run: Run, onPage: (url: URL) => void) {
    this.run = run;
    this.onPage = onPage;
  }

  async readFor(folder: URL): Promise<void> {
    for (const place of placesOf('llms.txt', folder)) {
      const text = await this.read(place);
      this.add(parseLlmsTxt(text ?? ''), place);
      if (text) break;
    }
    const declared = await this.run.robots.sitemapsFor(this.run.withLogin(folder));
    for (const address of declared) await this.readSitemap(resolve(address, folder));
    for (const place of placesOf('sitemap.xml', folder)) if (await this.readSitemap(place)) break;
  }

  /** Whether there is one. */
  async readSitemap(url: URL | undefined): Promise<boolean> {
    if (!url || !isOnWeb(url)) return false;
    if (this.sitemapsLeft <= 0) {
      this.lacks(`The site has more than ${MAX_SITEMAPS} sitemaps, and the rest were not read.`);
      return false;
    }
    const text = await this.read(url);
    if (!text) return false;
    this.sitemapsLeft--;
    const { pages, sitemaps } = parseSitemap(text);
    this.add(pages, url);
    for (const address of sitemaps.slice(0, MAX_SITEMAPS)) await this.readSitemap(resolve(address, url));
    return true;
  }

  private add(addresses: string[], base: URL): void {
    for (const address of addresses) {
      const url = resolve(address, base);
      if (url) this.onPage(url);
    }
  }

  private async read(address: URL): Promise<string | undefined> {
    if (this.tried.has(address.href)) return undefined;
    this.tried.add(address.href);
    const url = this.run.withLogin(address);
    try {
      if (!(await this.run.robots.allows(url))) return undefined;
      return await readSiteFile(url, this.run.network);
    } catch (error) {
      this.run.network.signal?.throwIfAborted();
      this.sitemapsLeft--;
      this.lacks(`${withoutPasswords(address.href)}: ${problemOf(error).message}`);
      return undefined;
    }
  }

  private lacks(message: string): void {
    this.run.report({ code: 'unread-listing', message, missing: 'any pages that no other links to' });
  }
}
