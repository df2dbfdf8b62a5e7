import { type Link, linksOf, textOf } from './links.ts';
import { type Step, stepsBetween } from './step.ts';
import { directionOf, namesOtherPiece, numberShown, PAGE_NAME, saysPage } from './wording.ts';

/** Where a page stands among the pages of one article, thread or list. It is plain data. */
export interface Pager {
  /** This page's number, from 1. */
  number: number;
  /** The other pages that it links to, in order. */
  pages: { number: number; url: string }[];
}

interface Stepping extends Link, Step {}

function pagerOf(links: Stepping[]): Pager | undefined {
  const { from, name } = links[0] as Stepping;
  const shown = links.find(({ element, to }) => {
    const number = numberShown(textOf(element)) ?? 0;
    return to !== undefined && number > 0 && (to === number || (number > 1 && to % (number - 1) === 0));
  });
  let numberAt = (value: number | undefined): number => value ?? 1;
  if (shown) {
    const number = numberShown(textOf(shown.element)) as number;
    if (shown.to !== number) numberAt = (value) => (value ?? 0) / ((shown.to as number) / (number - 1)) + 1;
  } else {
    const isPaged = ({ element }: Stepping): boolean =>
      !!directionOf(element) && !namesOtherPiece(element) && (PAGE_NAME.test(name) || saysPage(element));
    if (!links.some(isPaged)) return undefined;
  }
  const number = numberAt(from);
  const urls = new Map(links.map(({ url, to }) => [numberAt(to), url.href.replace(/#.*/, '')]));
  urls.delete(number);
  if (!urls.has(number + 1) && !urls.has(number - 1)) return undefined;
  const pages = [...urls].map(([number, url]) => ({ number, url })).filter((page) => Number.isInteger(page.number));
  return { number, pages: pages.sort((a, b) => a.number - b.number) };
}

/** The pager of a piece that comes in several pages. A link to the next article or chapter makes none. */
export function findPager(document: Document, address: string): Pager | undefined {
  const byName = new Map<string, Stepping[]>();
  for (const link of linksOf(document, address))
    for (const step of stepsBetween(new URL(address), link.url))
      byName.set(step.name, [...(byName.get(step.name) ?? []), { ...link, ...step }]);
  return [...byName.values()].map(pagerOf).find(Boolean);
}
