import { pageKey } from '../page/address.ts';
import { labelsOf, linksOf } from './links.ts';

export interface ListedPage {
  url: string;
  title: string;
}

const NOT_A_PAGE =
  /\.(?:png|jpe?g|gif|svg|webp|avif|ico|css|m?js|json|xml|rss|atom|zip|t?gz|bz2|xz|7z|tar|deb|rpm|exe|dmg|msi|iso|mp[34]|webm|ogg|wav|woff2?|ttf|epub|pdf|docx?|xlsx?|pptx?)$/i;

export const namesFile = ({ pathname }: URL): boolean => NOT_A_PAGE.test(pathname);

/** The folder of a page's section, with its closing slash. `/docs` is one itself if the page links to pages under it. */
export function folderOf(address: string, linked: readonly string[]): string {
  const own = `${address.replace(/\/?(?:[?#].*)?$/, '')}/`;
  return linked.some((url) => url.startsWith(own) && url.length > own.length) ? own : new URL('.', address).href;
}

/** Whether an address is `folder` or lies under it. */
export function isUnder(address: string, folder: string): boolean {
  return `${address.replace(/[?#].*/, '')}/`.startsWith(folder);
}

/** Every page of its own site that the document links to, once each, in page order. No file, and no link that acts. */
export function linkedPages(document: Document, address: string): ListedPage[] {
  const pages = new Map<string, ListedPage>();
  for (const { element, url } of linksOf(document, address, 'a[href]')) {
    url.hash = '';
    const key = pageKey(url.href);
    if (!pages.has(key) && !namesFile(url)) pages.set(key, { url: url.href, title: labelsOf(element)[0] ?? '' });
  }
  return [...pages.values()];
}
