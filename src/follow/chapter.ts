import { unshadow } from '../capture/unshadow.ts';
import { pageKey } from '../page/address.ts';
import { type Link, linksOf, namesOf, textOf, withoutFragment } from './links.ts';
import { directionOf, isCalledNext, namesNextPart, namesOtherPiece } from './wording.ts';

/** What blogs and papers put on a post, and manuals do not. */
const POST_MARKUP =
  'meta[property="article:published_time"], meta[itemprop="datePublished"], meta[name="citation_title"], link[rel="pingback"], body.single-post, .hentry, .h-entry, [itemtype$="BlogPosting"], [itemtype$="NewsArticle"]';
const POST_DATA = /"(?:BlogPosting|NewsArticle|DiscussionForumPosting|Product)"/;
const POST_ADDRESS = /\/(?:blogs?|news|posts?|(?:19|20)\d\d[/-]\d\d?)\b|\/\/blog\./;

function isPost(document: Document, address: string): boolean {
  const page = unshadow(document);
  if (POST_ADDRESS.test(address) || page.querySelector(POST_MARKUP)) return true;
  const data = Array.from(page.querySelectorAll('script[type="application/ld+json"]'));
  return data.some((script) => POST_DATA.test(script.textContent ?? ''));
}

/** Higher is surer. At 0 the link only has the word in its name, as "Next steps" has. */
function certaintyOf({ element, url }: Link): number {
  if (/\bnext\b/i.test(element.getAttribute('rel') ?? '') || element.getAttribute('accesskey') === 'n') return 3;
  const isMarked = /(?<!read)next(?!\.?js)/.test(namesOf(element, 1));
  if (isCalledNext(element)) return isMarked || !/\/next\/?$/i.test(url.pathname) ? 2 : 0;
  // "Next" and the chapter's title are often two lines of one link.
  const firstLine = element.firstElementChild?.firstElementChild ?? element.firstElementChild;
  return Number((isMarked && !!textOf(element)) || (!!firstLine && isCalledNext(firstLine)));
}

/** Where a manual's "Next" leads. The next article of a blog or a paper is no chapter. */
export function findNextChapter(document: Document, address: string): string | undefined {
  const here = pageKey(address);
  const onward = linksOf(document, address)
    .filter(({ element, url }) => directionOf(element) === 'next' && pageKey(url.href) !== here)
    .map((link) => ({ ...link, certainty: certaintyOf(link) }))
    .filter(({ certainty }) => certainty > 0)
    .sort((a, b) => b.certainty - a.certainty);
  const [best] = onward;
  if (!best) return undefined;
  const alike = onward.filter(({ url }) => url.pathname === best.url.pathname).map(({ element }) => element);
  const isOtherPiece = (element: Element): boolean =>
    namesOtherPiece(element) || /post|blog|stor(?:y|ies)|slide|carousel/.test(namesOf(element, 2));
  const isChapter = alike.some(namesNextPart) || !(alike.some(isOtherPiece) || isPost(document, address));
  return isChapter ? withoutFragment(best.url) : undefined;
}
