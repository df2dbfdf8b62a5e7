import type { Inline, PageType } from '../page/page.ts';
import type { SiftedPage } from '../page/verdict.ts';

/** The code of the problem that says that an article or thread has more pages. */
export const GOES_ON = 'goes-on';

const MAX_LABEL_CHARS = 60;
/** What an address may end in that its other pages' addresses lack. */
const ENDING = /(?:\/index)?(?:\.\w{3,5})?$|\/$/;
const PAGE_NUMBER = /\W+[a-z]*\W?\d{1,4}\/?$|_\d{1,3}$/i;

export const isListing = (type: PageType | undefined): boolean =>
  type === 'listing' || type === 'collection' || type === 'product';

/**
 * Whether the page is worth searching for a pager. Every copy runs this, so it looks only at the links that capture has
 * read already, and at the few that are marked as leading on.
 */
export function mayGoOn({ page, sifting }: SiftedPage, document: Document): boolean {
  if (page.isSelection || isListing(sifting.pageType)) return false;
  const [here = ''] = page.metadata.url.split('#', 1);
  const stem = here.replace(/\?.*/, '').replace(ENDING, '').replace(PAGE_NUMBER, '');
  const site = `${here.split('/', 3).join('/')}/`;
  const isNumbered = /\d/.test(here.slice(stem.length));
  const isAlike = (url: string): boolean =>
    url.startsWith(stem) && (isNumbered ? url.length < here.length + 12 : /^[^#]{0,40}\d/.test(url.slice(stem.length)));
  const turns = (content: Inline[]): boolean => {
    for (let at = 0; at < content.length; at++) {
      const item = content[at] as Inline;
      if (typeof item === 'string' || !('content' in item)) continue;
      if (item.type !== 'link') {
        if (turns(item.content)) return true;
      } else if (item.url.startsWith(site) && item.url !== here && !item.url.startsWith(`${here}#`)) {
        const [label] = item.content;
        if (label === '1' || label === '2') return true;
        if ((typeof label !== 'string' || label.length < MAX_LABEL_CHARS) && isAlike(item.url)) return true;
      }
    }
    return false;
  };
  for (let id = 0; id < page.blocks.length; id++) {
    const { linkChars, content, cells } = page.blocks[id] as SiftedPage['page']['blocks'][number];
    if (linkChars > 0 && (turns(content) || cells?.some((cell) => turns(cell.content)))) return true;
  }
  const marked = document.querySelectorAll('[rel~="next"], [rel~="prev"], a.next, .next > a');
  return Array.from(marked).some(({ href }: Partial<HTMLAnchorElement>) => typeof href === 'string' && isAlike(href));
}
