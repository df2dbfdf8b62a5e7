import { safely } from '../capture/unshadow.ts';
import { pageKey } from '../page/address.ts';
import { type Link, textOf } from './links.ts';
import { directionOf, namesOtherPiece, numberShown, placeStated } from './wording.ts';

/** A page's own number, and the links to other pages with theirs. */
export interface Count {
  number: number;
  links: (Link & { number: number })[];
}

/** How far above its links a pager's own element may be. */
const MAX_LEVELS = 3;

/** More links than this make a list, and no pager. */
const MAX_LINKS = 60;

/** The elements around the links, the nearest first, each with the links in it. */
function byBox<Each extends Link>(links: Each[]): [Element, Each[]][] {
  const boxes = new Map<Element, Each[]>();
  for (const link of links) {
    let box = link.element.parentElement;
    for (let level = 0; box && level < MAX_LEVELS; level++, box = safely(box).parentElement)
      if (!boxes.get(box)?.push(link)) boxes.set(box, [link]);
  }
  return [...boxes].filter(([, inside]) => inside.length <= MAX_LINKS);
}

/** "1 2 3", in which just one number leads nowhere else. */
function byNumbers(links: Link[]): Count | undefined {
  const numbered = links.flatMap((link) => {
    const number = numberShown(link.element);
    // With its number at the end of its address, it is a page of something else: this page's own would be alike.
    const isOther =
      number && new RegExp(`\\D${number}\\W*(?:html?)?$|\\d/\\d+/?$`).test(link.url.pathname + link.url.search);
    return number && !isOther ? { ...link, number } : [];
  });
  for (const [box, inside] of byBox(numbered)) {
    const row = Array.from({ length: inside.length + 1 }, (_, index) => index + 1);
    const [number, ...more] = row.filter((each) => !inside.some((link) => link.number === each));
    if (number && more.length === 0 && textOf(box).replace(/\D/g, '') === row.join(''))
      return { number, links: inside };
  }
  return undefined;
}

/** "Page 2 of 5", between "Previous" and "Next". */
function byStatement(links: Link[]): Count | undefined {
  const turning = links.filter(
    ({ element }) => element.localName === 'a' && directionOf(element) && !namesOtherPiece(element),
  );
  for (const [box, all] of byBox(turning)) {
    const place = placeStated(textOf(box));
    if (!place) continue;
    const inside = all
      .map((link) => ({ ...link, number: place.number + (directionOf(link.element) === 'next' ? 1 : -1) }))
      .filter(({ number }) => number >= 1 && number <= place.count);
    if (inside.length > 0) return { number: place.number, links: inside };
  }
  return undefined;
}

/** Pages whose addresses tell nothing, as when each has a name of its own, are known by a pager that counts them. */
export function countShown(links: Link[], address: string): Count | undefined {
  const here = pageKey(address);
  const leaving = links.filter(({ url }) => pageKey(url.href) !== here);
  return byNumbers(leaving) ?? byStatement(leaving);
}
