import type { Block, Box, Page } from '../../page/page.ts';
import { titleKey } from '../../page/title.ts';

/** What was read of a page's body. */
export type Outline = Pick<Page, 'blocks' | 'boxes'>;

const FURNITURE = /^(?:nav|aside|footer|dialog)$/;
const PAGE_TITLE = /(?:^| )(?:page-?|header)title(?: |$)/i;
export const MAX_BLOCKS_ABOVE_TITLE = 200;
const SIDEBAR = /(?:^|[ #_])(?:aside|sidebar)(?: |$)/;

export function isInside({ box }: Block, { boxes }: Outline, matches: (box: Box) => boolean): boolean {
  for (let outer = boxes[box]; outer; outer = boxes[outer.parent]) if (matches(outer)) return true;
  return false;
}

export function isInFurniture(block: Block, page: Outline): boolean {
  return isInside(block, page, ({ tag, names }) => FURNITURE.test(tag) || SIDEBAR.test(names));
}

export function isClassedAsTitle({ box, names }: Block, { boxes }: Outline): boolean {
  return /title|headline/i.test(`${boxes[box]?.names} ${names}`.replace(/#\S*/g, ''));
}

/** A line that is no heading, but whose own class or whose wrapper's calls it the title of the page. */
export function isPageTitleLine(block: Block, page: Outline): boolean {
  const { id, box, kind, text, linkChars } = block;
  const { boxes } = page;
  if (kind !== 'paragraph' || id > MAX_BLOCKS_ABOVE_TITLE || 2 * linkChars > text.length) return false;
  const own = boxes[box];
  // A word processor's export opens with a paragraph in its Title style.
  if (id === 0 && own?.tag === 'p' && isClassedAsTitle(block, page)) return true;
  const outer = own && boxes[own.parent];
  return own?.start === id && PAGE_TITLE.test(outer?.start === id ? `${own.names} ${outer.names}` : own.names);
}

/** Whether a block is the top heading that the page's first article starts with. */
export function opensArticle({ id, level }: Block, { boxes }: Outline): boolean {
  return level === 1 && boxes.find(({ tag }) => tag === 'article')?.start === id;
}

/** Whether a heading is a logo or a teaser. One that links to its own page is neither. */
export function linksAway({ content, linkChars, text }: Block, url: string): boolean {
  if (2 * linkChars <= text.length) return false;
  const isHomePage = /\/\/[^/]+\/?$/.test(url);
  return isHomePage || !content.some((item) => typeof item === 'object' && item.type === 'link' && item.url === url);
}

/** The words of a text, each folded for comparing. */
export function wordKeys(text: string): string[] {
  return text
    .split(/[\s:_-]+/)
    .map(titleKey)
    .filter(Boolean);
}
