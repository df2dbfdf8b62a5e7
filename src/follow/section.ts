import { safely, unshadow } from '../capture/unshadow.ts';
import { HASH_ROUTE, pageKey } from '../page/address.ts';
import { acts } from './acting.ts';
import { type Link, labelsOf, linksOf, namesOf, textOf, withoutFragment } from './links.ts';
import { isCalled } from './wording.ts';

export interface ListedPage {
  url: string;
  title: string;
}

/** What a page's navigation lists. */
export interface Contents {
  /** In the order of the navigation, with the page itself among them. */
  pages: ListedPage[];
  /** The links that were passed over, since they might act. */
  acting: ListedPage[];
}

const NOT_A_PAGE =
  /\.(?:png|jpe?g|gif|svg|webp|avif|ico|css|m?js|json|xml|rss|atom|zip|t?gz|bz2|xz|7z|tar|deb|rpm|exe|dmg|msi|iso|mp[34]|webm|ogg|wav|woff2?|ttf|epub|pdf|docx?|xlsx?|pptx?)$/i;
const NAVIGATION = /(?:^|[^a-z])(?:nav|toc|menu|sidebar|sidenav|contents)/;
/** All the pages once more, as one. */
const PRINTED = /\/print\.html$/;
const LIST = /^(?:ul|ol|dl|table)$/;
const ENTRY = /^(?:li|dt|dd|td|h[2-6])$/;
const MAX_LEVELS = 24;

export const namesFile = ({ pathname }: URL): boolean => NOT_A_PAGE.test(pathname);

const leadsToPage = ({ element, url }: Link): boolean => !namesFile(url) && !element.hasAttribute('download');

function onceEach(links: Link[]): ListedPage[] {
  const pages = new Map<string, ListedPage>();
  for (const { element, url } of links) {
    const key = pageKey(url.href);
    if (!pages.get(key)?.title) pages.set(key, { url: withoutFragment(url), title: labelsOf(element)[0] ?? '' });
  }
  return [...pages.values()];
}

/** The folder of a page's section, with its closing slash. `/docs` is one itself if the page links to pages under it. */
export function folderOf(address: string, linked: readonly string[]): string {
  const own = `${address.replace(/\/?(?:[?#].*)?$/, '')}/`;
  const isBelow = (url: string): boolean => url.startsWith(own) && /^[^?#]/.test(url.slice(own.length));
  return linked.some(isBelow) ? own : new URL('.', address).href;
}

/** Whether an address is `folder` or lies under it. */
export function isUnder(address: string, folder: string): boolean {
  return `${address.replace(/[?#].*/, '')}/`.startsWith(folder);
}

/** Every page of its own site that the document links to, once each, in page order. No file, and no link that acts. */
export function linkedPages(document: Document, address: string, onActing?: (url: URL) => void): ListedPage[] {
  const links = linksOf(document, address, 'a[href]:not([href^="#"]), a[href^="#/"], a[href^="#!"]');
  // A page links to many places in each other page, and one look at those is enough.
  const byAddress = new Map(links.toReversed().map((link) => [withoutFragment(link.url), link]));
  const firsts = links.filter((link) => byAddress.get(withoutFragment(link.url)) === link);
  const pages: Link[] = [];
  for (const link of firsts.filter(leadsToPage)) {
    if (acts(link.url, link.element)) onActing?.(link.url);
    else pages.push(link);
  }
  return onceEach(pages);
}

/** The menu or table of contents that a link is an entry of. A link in a sentence has none. */
function listAround(link: Element, textIn: (element: Element) => string): Element | undefined {
  let list: Element | undefined;
  let isEntry: boolean | undefined;
  let at = link.parentElement;
  for (let level = 0; at && level < MAX_LEVELS; level++) {
    const element = safely(at);
    const tag = element.localName;
    if (tag === 'body' || tag === 'main') break;
    if (tag === 'nav' || tag === 'aside' || element.getAttribute('role') === 'navigation') return at;
    if (ENTRY.test(tag)) isEntry ??= textIn(at).indexOf(textOf(link)) < 8;
    // A layout may be named for its sidebar, and hold the article too.
    const isMenu = NAVIGATION.test(namesOf(element, 0)) && !/(?:with|has|no)[-_]/.test(namesOf(element, 0));
    if (tag === 'p' && textIn(at) !== textOf(link)) isEntry ??= false;
    if ((isEntry && (LIST.test(tag) || tag[0] === 'h')) || (isMenu && isEntry !== false)) list = at;
    at = element.parentElement;
  }
  return list;
}

/** Many manuals list only a chapter's neighbours on it. This gives the page above, which lists them all. */
export function pageAbove(document: Document, address: string): string | undefined {
  const [up] = linksOf(document, address, '[rel~="up"][href], a[accesskey="u" i][href]');
  return up && !acts(up.url, up.element) && pageKey(up.url.href) !== pageKey(address)
    ? withoutFragment(up.url)
    : undefined;
}

/** The pages of its own site that the document's navigation lists, folded parts included. */
export function contentsOf(document: Document, address: string): Contents {
  const folder = new URL('.', address).href;
  const here = pageKey(address);
  const lists = new Map<Element, Link[]>();
  const acting: Link[] = [];
  // One cell of an old layout may hold every link of the page.
  const texts = new Map<Element, string>();
  const textIn = (box: Element): string => texts.get(box) ?? (texts.set(box, textOf(safely(box))).get(box) as string);
  for (const link of linksOf(document, address, 'a[href]')) {
    const { element, url } = link;
    // "Next" and "Previous" would put their pages out of order. "#" is the page itself only where it is marked so.
    if (isCalled(element, 'next') || isCalled(element, 'previous') || PRINTED.test(url.pathname)) continue;
    const isPlace = /^#(?![!/])/.test(element.getAttribute('href') as string) && !HASH_ROUTE.test(url.hash);
    if (!leadsToPage(link) || (isPlace && !/current|active/.test(namesOf(element, 0)))) continue;
    const list = listAround(element, textIn);
    if (!list) continue;
    if (acts(url, element)) acting.push(link);
    else if (!lists.get(list)?.push(link)) lists.set(list, [link]);
  }
  // The list with the most pages of this folder is the table of contents, and sets the order.
  const sized = [...lists.values()].map((links) => ({
    links,
    size:
      new Set(links.flatMap(({ url }) => (isUnder(url.href, folder) ? pageKey(url.href) : []))).size +
      links.length / 1e5,
  }));
  const [main] = sized.toSorted((a, b) => b.size - a.size);
  const others = sized.filter((each) => each !== main).flatMap(({ links }) => links);
  const isHere = ({ url }: { url: string | URL }): boolean => pageKey(String(url)) === here;
  const isPlaced = main?.links.some(isHere);
  const pages = onceEach([...(main?.links ?? []), ...others.filter((link) => !isHere(link))]);
  if (!isPlaced) pages.unshift({ url: withoutFragment(new URL(address)), title: unshadow(document).title });
  return { pages, acting: onceEach(acting) };
}
