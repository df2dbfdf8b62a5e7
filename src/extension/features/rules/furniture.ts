import type { Block, Box, Page } from '../../../page/page.ts';
import { titleKey } from '../../../page/title.ts';
import { repeatedTitle } from '../../../page/title-block.ts';
import { anyName, FURNITURE_NAMES, PROMOTION_NAMES } from '../../../text/site-words.ts';

const TAGS = /^(?:nav|footer|dialog)$/;
/** Fewer than the filters go by: these words must mean the same on every page of any site. */
const NAMES = anyName(PROMOTION_NAMES, FURNITURE_NAMES);
const MIN_LINK_SHARE = 0.6;

/** What a page's own author put there, whatever the box around it is called. */
export const isSample = ({ kind }: Block): boolean => kind === 'code' || kind === 'math';

const charsIn = (blocks: Block[]): number => blocks.reduce((sum, { text }) => sum + text.length, 0);

function isNamedSo(names: string | undefined): boolean {
  return NAMES.test(names?.replace(/([a-z])([A-Z])/g, '$1-$2').toLowerCase() ?? '');
}

/** Pointers to other pages, with nothing of their own to say. */
export function isLinkList(blocks: Block[]): boolean {
  const body = blocks.filter(({ kind }) => kind !== 'heading');
  const linked = body.reduce((sum, { linkChars }) => sum + linkChars, 0);
  return linked > 0 && linked >= charsIn(body) * MIN_LINK_SHARE && !body.some(isSample);
}

function setsItselfApart(box: Box, blocks: Block[], inMain: boolean): boolean {
  if (box.pinned || box.asksForEmail || TAGS.test(box.tag) || isNamedSo(box.tag)) return true;
  // Inside the main text, an aside is as often a note of the author's.
  const isAside = /^(?:aside|header)$/.test(box.tag) || /sidebar|complementary/i.test(box.names);
  if (isAside && (!inMain || isLinkList(blocks))) return true;
  const [classes, id = ''] = box.names.split('#');
  // A manual makes ids of its headings, such as "Sharing state", and of the names that it defines.
  const isAnchor = /\.|[-_].*[-_]/.test(id) || titleKey(blocks[0]?.text ?? '').includes(titleKey(id));
  return isNamedSo(classes) || (!isAnchor && isNamedSo(id));
}

const furnitureByPage = new WeakMap<Page, boolean[]>();

/** For each block, whether it plainly belongs to the site and not to this page. In doubt it does not. */
export function furnitureOf(page: Page): boolean[] {
  const known = furnitureByPage.get(page);
  if (known) return known;
  const title = repeatedTitle(page, page.blocks)?.id ?? -1;
  const half = charsIn(page.blocks) / 2;
  const isMain = ({ tag, names }: Box): boolean => /^(?:main|article)$/.test(tag) || /(?:^| )main(?: |$)/.test(names);
  const hasMain = page.boxes.some(isMain);
  const places: { apart: boolean; inMain: boolean }[] = [];
  for (const box of page.boxes) {
    const { apart, inMain } = places[box.parent] ?? { apart: false, inMain: !hasMain };
    const blocks = page.blocks.slice(box.start, box.end);
    const isContent = (): boolean =>
      box.role === 'callout' ||
      box.role === 'footnote' ||
      (box.start <= title && title < box.end) ||
      charsIn(blocks) > half ||
      blocks.some(isSample);
    places.push({
      apart: apart || (setsItselfApart(box, blocks, inMain) && !isContent()),
      inMain: inMain || isMain(box),
    });
  }
  const furniture = page.blocks.map((block) => Boolean(places[block.box]?.apart));
  furnitureByPage.set(page, furniture);
  return furniture;
}
