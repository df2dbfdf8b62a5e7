import { pageKey } from '../page/address.ts';

const MARKDOWN_COPY = /(?:\.html?)?\.md$/i;

/** A site that offers each page as Markdown too gives the copy the page's address with `.md` on its end. */
function keysOf(url: string): string[] {
  if (!MARKDOWN_COPY.test(url)) return [pageKey(url)];
  const stem = url.replace(MARKDOWN_COPY, '');
  return [url, stem, `${stem}.html`, `${stem}.htm`].map(pageKey);
}

/**
 * The pages of a site that are yet to be read, in the order in which its reader would come to them. What a page
 * lists comes straight after that page, so that a chapter's sections come before the next chapter. What is only
 * mentioned waits until a page lists it, or until nothing else is left.
 */
export class Frontier {
  private readonly done = new Set<string>();
  /** The next page is on top. A page that is moved up leaves its old entry behind. */
  private readonly stack: [key: string, url: string][] = [];
  private readonly listed = new Set<string>();
  private readonly mentioned = new Map<string, string>();
  private readonly copies = new Map<string, string>();

  /** How many are known and not done. */
  get size(): number {
    return this.peek(Infinity).length;
  }

  isDone(url: string): boolean {
    return keysOf(url).some((key) => this.done.has(key));
  }

  /** Whether the page's place is still open. */
  isUnplaced(url: string): boolean {
    const key = pageKey(url);
    return !this.listed.has(key) && !this.done.has(key);
  }

  finish(url: string): void {
    for (const key of keysOf(url)) {
      this.done.add(key);
      this.listed.delete(key);
      this.mentioned.delete(key);
    }
  }

  /** Puts pages first, in the order given. */
  list(urls: string[]): void {
    for (const url of urls.toReversed()) {
      // A copy gives way to its page, and a page in another order or form to the plain one.
      if (MARKDOWN_COPY.test(url) || url.includes('?')) continue;
      const key = pageKey(url);
      this.listed.add(key);
      this.mentioned.delete(key);
      this.stack.push([key, url]);
    }
    for (const url of urls) this.mention(url);
  }

  mention(url: string): void {
    const [key, waiting] = [pageKey(url), MARKDOWN_COPY.test(url) ? this.copies : this.mentioned];
    if (!this.listed.has(key) && !this.done.has(key) && !waiting.has(key)) waiting.set(key, url);
  }

  /** The next pages, which stay where they are. */
  peek(count: number): string[] {
    const top = new Map<string, string>();
    while (top.size < count && this.stack.length > 0) {
      const [key, url] = this.stack.pop() as [string, string];
      if (!this.done.has(key) && !top.has(key)) top.set(key, url);
    }
    for (const entry of [...top].reverse()) this.stack.push(entry);
    const next = [...top.values()];
    for (const url of this.mentioned.values()) if (next.length >= count || next.push(url) >= count) break;
    if (next.length > 0) return next;
    for (const [key, url] of this.copies) {
      if (this.isDone(url)) this.copies.delete(key);
      else if (next.push(url) >= count) break;
    }
    return next;
  }
}
