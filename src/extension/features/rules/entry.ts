import { pageKey } from '../../../page/address.ts';
import type { Block } from '../../../page/page.ts';

/** One line of a rule's keep or drop list: what it names, and where that holds. */
export interface Entry {
  kind: 'selector' | 'text' | 'section';
  /** A CSS selector, or a block's text or a section's heading in double quotes. */
  target: string;
  /** `TARGET on /path` holds on that page only. */
  page: string | undefined;
  /** `TARGET if furniture` passes over whatever is content. */
  ifFurniture: boolean;
}

const MAX_QUOTED_CHARS = 120;

/** No valid selector or quoted text ends as these conditions do, or starts as a section does. */
export function readEntry(line: string): Entry {
  const [condition = '', page] = / if furniture$| on (\/[^\s"\]]*)$/.exec(line) ?? [];
  const named = line.slice(0, line.length - condition.length);
  const [, section, quote] = /^(section )?(".+")$/s.exec(named) ?? [];
  const kind = section ? 'section' : quote ? 'text' : 'selector';
  return { kind, target: quote ?? named, page, ifFurniture: condition !== '' && !page };
}

export const ifFurniture = (target: string): string => `${target} if furniture`;
export const onPage = (target: string, url: string): string => `${target} on ${pageOf(url)}`;

/** What tells a page from the others of its site: its key, from the path on. */
export function pageOf(url: string): string {
  const page = pageKey(url).replace(/^[^/]*\/\/[^/?#]*\/?/, '/');
  return page.replaceAll(']', '%5D');
}

/** Whether a rule's `page`, however its user or an address wrote it, is the one at `url`. */
export function isPageAt(page: string, url: string): boolean {
  return [page, pageOf(`https://site${page}`)].includes(pageOf(url));
}

export function quoteOf({ text }: Block): string {
  return `"${text.replace(/\s+/g, ' ')}"`;
}

/** A long block is also named by its beginning. */
export function shortQuoteOf(block: Block, maxChars = MAX_QUOTED_CHARS): string {
  const line = quoteOf(block).slice(1, -1);
  return `"${line.length > maxChars ? `${line.slice(0, maxChars).replace(/\p{Cs}$/u, '')}…` : line}"`;
}
