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

/** What tells a page from the others of its site: its path, its query less tracking marks, and an app's route. */
export function pageOf(url: string): string {
  const { pathname, search, hash } = new URL(url);
  const query = search
    .slice(1)
    .split('&')
    .filter((part) => part && !/^(?:utm_\w+|\w+clid)=/.test(part));
  const page = pathname + (query.length > 0 ? `?${query.join('&')}` : '') + (/^#[/!]/.test(hash) ? hash : '');
  return page.replaceAll(']', '%5D');
}

export function quoteOf({ text }: Block): string {
  return `"${text.replace(/\s+/g, ' ')}"`;
}

/** A long block is also named by its beginning. */
export function shortQuoteOf(block: Block, maxChars = MAX_QUOTED_CHARS): string {
  const line = quoteOf(block).slice(1, -1);
  return `"${line.length > maxChars ? `${line.slice(0, maxChars).replace(/\p{Cs}$/u, '')}…` : line}"`;
}
