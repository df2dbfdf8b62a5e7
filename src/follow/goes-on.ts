import { pageKey } from '../page/address.ts';
import type { Block } from '../page/page.ts';
import type { Shortfall } from '../page/problem.ts';
import { say } from '../page/say.ts';
import type { SiftedPage, Verdict } from '../page/verdict.ts';
import { GOES_ON, isListing } from './hint.ts';
import { linksTo } from './links.ts';
import type { Pager } from './pager.ts';

/** More text than this between a pager and the content is a list of its own: comments, or other articles. */
const MAX_CHARS_BETWEEN = 500;

/** What a search or a model has left out is content all the same. */
const isContent = (verdict: Verdict | undefined): boolean =>
  !!verdict && (verdict.keep || verdict.why === 'no-match' || verdict.why === 'model');

function standsByContent({ page: { blocks }, sifting: { verdicts } }: SiftedPage, { id }: Block): boolean {
  return [-1, 1].some((step) => {
    let chars = 0;
    for (let at = id + step; blocks[at] && chars <= MAX_CHARS_BETWEEN; at += step) {
      const { text, linkChars } = blocks[at] as Block;
      if (isContent(verdicts[at]) && text.length > 2 * linkChars) return true;
      chars += text.length;
    }
    return false;
  });
}

/** A pager turns what it stands by. One with no text on show, such as an arrow, must be the page's own. */
function turnsContent(sifted: SiftedPage, pager: Pager): boolean {
  const urls = new Set(pager.pages.map(({ url }) => pageKey(url)));
  const holders = sifted.page.blocks.filter((block) => linksTo(block, urls));
  if (holders.length === 0) return pager.isOwn || sifted.sifting.pageType === 'thread';
  return holders.some((block) => standsByContent(sifted, block));
}

/** The highest number in a pager is the last page's only after a gap, as in "1 2 3 … 9". Others may show just a few. */
function placeOf({ number, pages }: Pager): string {
  const [highest = 0, before = 0] = [number, ...pages.map((page) => page.number)].sort((a, b) => b - a);
  return say(highest === number || highest > before + 1 ? 'followPageOf' : 'followPageOfMore', number, highest);
}

/** Says that a page is only part of an article or thread. One page of a list is whole, as is an article over pages of comments. */
export function shortfallOf(sifted: SiftedPage, pager: Pager | undefined): Shortfall | undefined {
  const { pageType } = sifted.sifting;
  const isFrontPage = /^https?:\/\/[^/]*\/?(?:page\/\d+\/?)?$/.test(sifted.page.metadata.url);
  if (!pager || isListing(pageType) || isFrontPage || !turnsContent(sifted, pager)) return undefined;
  const message = say(pageType === 'thread' ? 'followThreadGoesOn' : 'followArticleGoesOn');
  return { code: GOES_ON, message, missing: placeOf(pager) };
}
