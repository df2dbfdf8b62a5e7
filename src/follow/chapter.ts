import { unshadow } from '../capture/unshadow.ts';
import { pageKey } from '../page/address.ts';
import { acts } from './acting.ts';
import { type Link, labelsOf, linksOf, namesOf, withoutFragment } from './links.ts';
import { directionOf, isCalled, namesNextPart, namesOtherPiece } from './wording.ts';

/** What blogs and papers put on a post, and manuals do not. */
const POST_MARKUP =
  'meta[property="article:published_time"], meta[itemprop="datePublished"], meta[name="citation_title"], link[rel="pingback"], body.single-post, .hentry, .h-entry, [itemtype$="BlogPosting"], [itemtype$="NewsArticle"]';
const POST_DATA = /"(?:BlogPosting|NewsArticle|DiscussionForumPosting|Product)"/;
const POST_ADDRESS = /\w\/(?:blogs?|news|posts?|(?:19|20)\d\d[/-]\d\d?)\b|\/\/blog\./;

function isPost(document: Document, address: string): boolean {
  const page = unshadow(document);
  if (POST_ADDRESS.test(address) || page.querySelector(POST_MARKUP)) return true;
  const data = Array.from(page.querySelectorAll('script[type="application/ld+json"]'));
  return data.some((script) => POST_DATA.test(script.textContent ?? ''));
}

/** Whether a link with no `rel` is the way on, and does not only have the word in its name, as "Next steps" has. */
function leadsOn({ element, url }: Link): boolean {
  if (/(?<!read)next(?!\.?js)/.test(namesOf(element, 1)))
    return directionOf(element) === 'next' && labelsOf(element).length > 0;
  // "Next" and the chapter's title are often two lines of one link.
  const firstLine = element.firstElementChild?.firstElementChild ?? element.firstElementChild ?? element;
  return (isCalled(element, 'next') || isCalled(firstLine, 'next')) && !/\/next\/?$/i.test(url.pathname);
}

const isOtherPiece = (element: Element): boolean =>
  namesOtherPiece(element) || /(?:^|[^a-z])(?:posts?|blog|story|slide|carousel)(?![a-z])/.test(namesOf(element, 2));

/** Where a manual's "Next" leads. The next article of a blog or a paper is no chapter. */
export function findNextChapter(document: Document, address: string): string | undefined {
  const here = pageKey(address);
  const leaves = ({ element, url }: Link): boolean => pageKey(url.href) !== here && !acts(url, element);
  const declared = linksOf(document, address, '[rel~="next"][href], a[accesskey="n"][href]').filter(leaves);
  const onward = declared.length > 0 ? declared : linksOf(document, address, 'a[href]').filter(leadsOn).filter(leaves);
  const best = onward.find(({ element }) => isCalled(element, 'next')) ?? onward[0];
  if (!best) return undefined;
  // The head's link is named for the page that it leads to.
  const shown = onward.flatMap(({ element, url }) =>
    element.localName === 'a' && url.href === best.url.href ? element : [],
  );
  const isChapter = shown.some(namesNextPart) || !(shown.some(isOtherPiece) || isPost(document, address));
  return isChapter ? withoutFragment(best.url) : undefined;
}
