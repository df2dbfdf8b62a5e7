import type { Block, Inline, PageType } from '../page/page.ts';
import type { SiftedPage } from '../page/verdict.ts';

/** The code of the problem that says that an article or thread has more pages. */
export const GOES_ON = 'goes-on';

/** What the first page's address may end in, and the others' do not. */
const ENDING = /(?:\/index)?\.\w{3,5}$|\/$/;
/** What another page's address adds to the first one's. */
const NUMBERING =
  /^(?:\.\w+|\/)?\?[^#]*[=./]\d{1,4}\/?(?:[&;#]|$)|^[-_/,.~]+(?:[a-z]+[-_/]?)?\d{1,3}(?:\/|\.\w+)?(?:[?#]|$)/i;
/** As in "Page 2 of 5" and "2/5页". */
const PAGE_OF_COUNT = /(?:page|seite|p.gina|стр\S*) \d+ ?(?:\/|\S+ ) ?\d|\d ?\/ ?\d+ ?[页頁ペ]/i;
const LAST_NUMBER = /\d{1,4}$/;

const stemOf = (url: string): string => url.replace(/[?#].*/, '').replace(ENDING, '');

export const isListing = (type: PageType | undefined): boolean =>
  type === 'listing' || type === 'collection' || type === 'product';

/**
 * Whether the page is worth searching for a pager. Every copy runs this, so it looks only at the links that capture has
 * read already, and at the few that are marked as leading on.
 */
export function mayGoOn({ page, sifting }: SiftedPage, document: Document): boolean {
  if (page.isSelection || isListing(sifting.pageType)) return false;
  const [here = ''] = page.metadata.url.split('#', 1);
  const site = `${here.split('/', 3).join('/')}/`;
  const stem = stemOf(here);
  const beforeNumber = stem.replace(LAST_NUMBER, '');
  const isAlike = (url: string): boolean => {
    if (url.startsWith(stem)) return NUMBERING.test((url.length < here.length ? here : url).slice(stem.length));
    if (beforeNumber === stem) return false;
    // From a numbered page, the others have another number or none.
    if (url.startsWith(beforeNumber) && /^\d{1,4}(?![\w-])/.test(url.slice(beforeNumber.length))) return true;
    const first = stemOf(url);
    return first.length > site.length && here.startsWith(first) && NUMBERING.test(here.slice(first.length));
  };
  const turns = (content: Inline[]): boolean => {
    for (let at = 0; at < content.length; at++) {
      const item = content[at] as Inline;
      if (typeof item === 'string' || !('content' in item)) continue;
      if (item.type !== 'link') {
        if (turns(item.content)) return true;
      } else if (item.url.startsWith(site) && item.url !== here && !item.url.startsWith(`${here}#`)) {
        const [label] = item.content;
        if (label === '1' || label === '2' || isAlike(item.url)) return true;
      }
    }
    return false;
  };
  for (let id = 0; id < page.blocks.length; id++) {
    const { linkChars, content, cells, text } = page.blocks[id] as Block;
    if (text.length < 80 && PAGE_OF_COUNT.test(text)) return true;
    if (linkChars > 0 && (turns(content) || cells?.some((cell) => turns(cell.content)))) return true;
  }
  const marked = document.querySelectorAll('[rel~="next"], [rel~="prev"], a.next, .next > a');
  return Array.from(marked).some(({ href }: Partial<HTMLAnchorElement>) => typeof href === 'string' && isAlike(href));
}
