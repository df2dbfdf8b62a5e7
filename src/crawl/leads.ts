import { unshadow } from '../capture/unshadow.ts';
import { findNextChapter } from '../follow/chapter.ts';
import { withoutFragment } from '../follow/links.ts';
import { findPager, type Pager } from '../follow/pager.ts';
import { linkedPages } from '../follow/section.ts';
import { parseUrl } from '../page/parse-url.ts';

/** Where a page leads. It is plain data, since a browser may have read it. */
export interface Leads {
  /** Pages of the same site, in page order. */
  links: string[];
  /** Links that may change something, and whose bare addresses could as well be pages, as `/api/delete` could. */
  doubtful: string[];
  /** A manual's next chapter. */
  next: string | undefined;
  pager: Pager | undefined;
  /** Where it sends a browser on to, if it is only a signpost. */
  forward: string | undefined;
}

/** A longer wait is for a page that is meant to be read. */
const REFRESH = /^\s*[0-5](?:\.\d*)?\s*[;,]\s*(?:url\s*=\s*)?['"]?([^'"]+)/i;

function forwardOf(document: Document, address: string): string | undefined {
  const refresh = Array.from(unshadow(document).head?.children ?? []).find(
    (element) => element.getAttribute('http-equiv')?.toLowerCase() === 'refresh',
  );
  return parseUrl(REFRESH.exec(refresh?.getAttribute('content') ?? '')?.[1], address)?.href;
}

/** An old manual keeps its contents in a frame of their own. */
function linksIn(document: Document, address: string, onActing: (url: URL) => void): string[] {
  const { body } = unshadow(document);
  const frames = body?.localName === 'frameset' ? Array.from(body.querySelectorAll('frame')) : [];
  return [
    ...linkedPages(document, address, onActing).map(({ url }) => url),
    ...frames.flatMap(({ contentDocument: inner }) => (inner ? linksIn(inner, inner.URL, onActing) : [])),
  ];
}

export function leadsOf(document: Document, address: string, wanted: 'site' | 'next'): Leads {
  const doubtful: string[] = [];
  const onActing = (url: URL): void => void (url.search || doubtful.push(withoutFragment(url)));
  return {
    links: wanted === 'site' ? linksIn(document, address, onActing) : [],
    doubtful,
    next: findNextChapter(document, address),
    pager: wanted === 'next' ? findPager(document, address) : undefined,
    forward: forwardOf(document, address),
  };
}
