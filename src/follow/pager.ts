import { unshadow } from '../capture/unshadow.ts';
import { parseUrl } from '../page/parse-url.ts';
import { acts } from './acting.ts';
import { type Count, countShown } from './counted.ts';
import { type Link, linksOf, namesOf, withoutFragment } from './links.ts';
import { type Step, stepsFrom } from './step.ts';
import { directionOf, namesOtherPiece, namesPage, numberShown, saysPage } from './wording.ts';

/** Where a page stands among the pages of one article, thread or list. It is plain data. */
export interface Pager {
  /** This page's number, from 1. */
  number: number;
  /** The other pages that it links to, in order. */
  pages: { number: number; url: string }[];
  /** Whether the page's head declares it, or it stands in the article that has the title. */
  isOwn: boolean;
}

/** A link whose address differs from the page's in one number. */
interface Stepping extends Link, Step {}

/** Turns the number in an address into the page's own. An address with none is the first page. */
type Scale = (value: number | undefined) => number;

const CHAPTER = /^(?:ch|chap|chapter|sec|section|step|lesson|unit|part|node|module|episode|kapitel)$/;
/** A count of something else. */
const NOT_PAGES = /comment|cpage|reply|^(?:post|day|month|year|photo|image|img|pic|slide|id|v|ver|version|rating|qty)$/;
const WIDGET = /calendar|related|recommend|carousel|(?:^|\s)(?:sidebar|widget)(?:\s|$)/;
const PAGER = /pag(?:er|inat|ing|enav|e-?(?:link|numb|nav))/;
/** Pages that start at an item's number hold at least this many. */
const MIN_PAGE_SIZE = 5;

const countedFromOne: Scale = (value) => Math.max(value ?? 1, 1);
const inStepsOf =
  (size: number): Scale =>
  (value) =>
    (value ?? 0) / size + 1;

/** Addresses count pages from 1, pages from 0, or items. The numbers that the links show tell which. */
function scaleShown(links: Stepping[]): Scale | undefined {
  const shown = links.flatMap(({ element, to }) => {
    const number = numberShown(element);
    return number ? { number, to } : [];
  });
  const { number, to } = shown.find((link) => link.number > 1 && link.to) ?? shown[0] ?? {};
  if (!number) return undefined;
  const size = number > 1 ? (to ?? 0) / (number - 1) : 1;
  const isStepped = to !== number && to !== undefined && (size === 1 || size >= MIN_PAGE_SIZE);
  const scale = isStepped && Number.isInteger(size) ? inStepsOf(size) : countedFromOne;
  // Page 2 of 2 shows only "1", so its own address gives the step.
  const { from = 0, name } = links[0] as Stepping;
  if (number === 1 && !to && (from === 1 || from >= MIN_PAGE_SIZE) && !links.some((link) => link.to))
    return from === 1 || !/page/.test(name) ? inStepsOf(from) : countedFromOne;
  const agreeing = shown.filter((link) => scale(link.to) === link.number);
  return agreeing.length >= shown.length / 2 ? scale : undefined;
}

/** With no numbers on show, "Next" or "Previous" must be known to turn a page, and its address gives the step. */
function scaleImplied(links: Stepping[]): Scale | undefined {
  const turn = links.find(({ element, url, name, from, to, isExact }) => {
    const direction = directionOf(element);
    if (!direction || namesOtherPiece(element)) return false;
    if (direction === 'next' ? (to ?? 0) <= (from ?? 0) : (to ?? 0) >= (from ?? 0)) return false;
    if (namesPage(name)) return isExact || element.hasAttribute('rel') || saysPage(element);
    if (CHAPTER.test(name)) return false;
    // Posts and chapters are numbered too, and `tour2.html` may follow `tour.html`. None of them is `tour/2`.
    const isSecond = (from === undefined || to === undefined) && (from ?? to ?? 0) <= 2;
    const isTurn = saysPage(element) || PAGER.test(namesOf(element, 2));
    const isBelow = element.localName === 'link' && /\/\d\/?$|=\d$/.test(url.href);
    return isExact && (isSecond ? isTurn || isBelow : saysPage(element) && isSmall(from, to));
  });
  if (!turn) return undefined;
  const { from, to } = turn;
  const size = Math.abs((to ?? 0) - (from ?? 0));
  if (size >= MIN_PAGE_SIZE) return inStepsOf(size);
  return Math.min(from ?? 0, to ?? 0) === 0 && size === 1 ? inStepsOf(1) : countedFromOne;
}

const isSmall = (from = 1, to = 1): boolean => Math.abs(to - from) === 1 && to < 100;

function pagerOf(links: Stepping[]): Pager | undefined {
  const scale = scaleShown(links) ?? scaleImplied(links);
  if (!scale) return undefined;
  const number = scale((links[0] as Stepping).from);
  const turning = links.filter(({ element }) => numberShown(element) || directionOf(element) || saysPage(element));
  // Other links to a page may sort it or print it.
  const usable = [...turning, ...links.filter(({ isExact }) => isExact)];
  return toPager({ number, links: usable.map((link) => ({ ...link, number: scale(link.to) })) });
}

function toPager({ number, links }: Count): Pager | undefined {
  const urls = new Map(links.toReversed().map((link) => [link.number, withoutFragment(link.url)]));
  if (!urls.has(number + 1) && !(number > 1 && urls.has(number - 1))) return undefined;
  const pages = [...urls].map(([number, url]) => ({ number, url })).sort((a, b) => a.number - b.number);
  return {
    number,
    pages: pages.filter((page) => Number.isInteger(page.number) && page.number > 0 && page.number !== number),
    isOwn: links
      .slice(0, 4)
      .some(({ element }) => element.localName === 'link' || element.closest('article')?.querySelector('h1')),
  };
}

function countsSomethingElse({ name, from, to }: Step, { element, url }: Link): boolean {
  // A number with more of the path under it is a version or a year, as in `/docs/17/select.html`.
  const isFolder =
    from !== undefined && new RegExp(`\\D${to}/[^/]*[a-z]`).test(url.pathname.replace(/index\.\w+$/, ''));
  return NOT_PAGES.test(name) || (isFolder && !namesPage(name)) || WIDGET.test(namesOf(element, 5));
}

/** A page may have been reached by another address than its pager is built on, such as that of one post. */
function addressesOf(document: Document, address: string): URL[] {
  const here = parseUrl(address);
  const declared = unshadow(document).querySelector('link[rel="canonical"][href]')?.getAttribute('href');
  const canonical = parseUrl(declared, here);
  return [here ?? [], canonical && canonical.href !== here?.href ? canonical : []].flat();
}

/** The pager of a piece that comes in several pages. A link to the next article or chapter makes none. */
export function findPager(document: Document, address: string): Pager | undefined {
  const links = linksOf(document, address, 'a[href], link[rel~="next"][href], link[rel^="prev"][href]');
  for (const here of addressesOf(document, address)) {
    const stepsTo = stepsFrom(here);
    const byName = new Map<string, Stepping[]>();
    for (const link of links) {
      for (const step of stepsTo(link.url)) {
        if (countsSomethingElse(step, link) || acts(link.url, link.element)) continue;
        const key = `${step.name} ${step.from}`;
        if (!byName.get(key)?.push({ ...link, ...step })) byName.set(key, [{ ...link, ...step }]);
      }
    }
    const pager = [...byName.values()].map(pagerOf).find(Boolean);
    if (pager) return pager;
  }
  const count = countShown(links, address);
  const isPlain = ({ element, url }: Link): boolean =>
    !WIDGET.test(namesOf(element, 5)) && !NOT_PAGES.test(url.pathname) && !acts(url, element);
  return count?.links.every(isPlain) ? toPager(count) : undefined;
}
