import { safely, unshadow } from '../capture/unshadow.ts';
import { HASH_ROUTE, pageKey } from '../page/address.ts';
import { visitInlines } from '../page/inline.ts';
import type { Block } from '../page/page.ts';
import { parseUrl } from '../page/parse-url.ts';

/** A link to another address on the page's own site. */
export interface Link {
  element: Element;
  url: URL;
}

const MAX_LABEL_CHARS = 200;

const tidy = (text: string | null | undefined): string =>
  (text ?? '')
    .trimStart()
    .slice(0, 10 * MAX_LABEL_CHARS)
    .replace(/\s+/g, ' ')
    .trim()
    .slice(0, MAX_LABEL_CHARS);

/** What a link shows. */
export function textOf(element: Element): string {
  return tidy(element.textContent);
}

/** All that a link is called, by its text, its tool tip and its picture. */
export function labelsOf(element: Element): string[] {
  const picture = element.querySelector('img');
  const others = [element.getAttribute('aria-label'), element.getAttribute('title'), picture?.getAttribute('alt')];
  return [textOf(element), ...others.map(tidy)].filter(Boolean);
}

/** The classes, ids and labels of an element and of the `levels` elements around it, lower-cased. */
export function namesOf(element: Element, levels: number): string {
  const names: (string | null)[] = [];
  let at: Element | null = element;
  for (let level = 0; at && level <= levels && at.localName !== 'body'; level++) {
    names.push(at.getAttribute('class'), at.getAttribute('id'));
    at = at.parentElement && safely(at.parentElement);
  }
  return names.join(' ').toLowerCase();
}

/** The page's links that stay on its origin, in page order. Some of them may act. */
export function linksOf(document: Document, address: string, selector: string): Link[] {
  const here = parseUrl(address);
  if (!here) return [];
  const page = unshadow(document);
  const base = parseUrl(page.querySelector('base[href]')?.getAttribute('href'), here) ?? here;
  return Array.from(page.querySelectorAll(selector)).flatMap((element) => {
    const href = element.getAttribute('href') as string;
    const url = parseUrl(href, href.startsWith('#') ? here : base);
    // Old markup still says http on a site that has moved to https.
    if (url?.protocol === 'http:' && here.protocol === 'https:') url.protocol = here.protocol;
    return url?.host === here.host && url.protocol === here.protocol ? { element, url } : [];
  });
}

/** Whether a block that capture has read links to a page with one of these `pageKey`s. */
export function linksTo(block: Block, keys: ReadonlySet<string>): boolean {
  let found = false;
  if (block.linkChars > 0)
    visitInlines(block, (item) => {
      found ||= item.type === 'link' && keys.has(pageKey(item.url));
    });
  return found;
}

/** An app's route, as in `#/guide`, is part of its address. */
export function withoutFragment({ href, hash }: URL): string {
  return HASH_ROUTE.test(hash) ? href : href.replace(/#.*/s, '');
}
