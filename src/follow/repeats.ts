import { pageKey } from '../page/address.ts';
import { visitInlines } from '../page/inline.ts';
import type { Block, Box, Page } from '../page/page.ts';
import { titleKey } from '../page/title.ts';
import { titleBlock } from '../page/title-block.ts';
import type { SiftedPage, Verdict } from '../page/verdict.ts';
import { linksTo } from './links.ts';
import { withoutPageNumber } from './wording.ts';

/** What is repeated only as a whole: a post, a table, or any other block. */
interface Unit {
  blocks: Block[];
  key: string;
  isPost: boolean;
}

const DUPLICATE: Verdict = { keep: false, score: 0, why: 'duplicate' };
const NAVIGATION: Verdict = { keep: false, score: 0, why: 'navigation' };
const CONTEXT: Verdict = { keep: true, score: 1, why: 'context' };

/** A shorter text can come again by chance, as a name or "Thanks!" does. */
const LONG_CHARS = 80;
/** The words around a pager's links, such as "Pages:" or "Continue reading on". */
const MAX_PAGER_WORDS_CHARS = 30;

function notesOf(block: Block): number[] {
  const boxes: number[] = [];
  visitInlines(block, (item) => item.type === 'footnote' && boxes.push(item.box));
  return boxes;
}

function blocksIn({ blocks, boxes }: Page, box: number): Block[] {
  const { start, end } = boxes[box] as Box;
  return blocks.slice(start, end);
}

/** The same words with another picture or note are another block. */
function keyOf(page: Page, block: Block): string {
  const parts = [block.text];
  visitInlines(block, (item) => item.type === 'image' && parts.push(item.url));
  for (const box of notesOf(block)) parts.push(...blocksIn(page, box).map(({ text }) => text));
  return parts.join('\n');
}

function unitsOf({ page, sifting }: SiftedPage, blocks: Block[]): Unit[] {
  const postAt = new Map<number, string>();
  for (const { start, end } of (sifting.pageType === 'thread' && page.thread?.posts) || []) {
    // Its date and number tell a post from a like one, even where they are not kept.
    const key = page.blocks
      .slice(start, end)
      .map((block) => keyOf(page, block))
      .join('\n');
    for (let id = start; id < end; id++) postAt.set(id, key);
  }
  const units: Unit[] = [];
  for (const block of blocks) {
    const [post, last] = [postAt.get(block.id), units.at(-1)];
    const isSameTable = block.kind === 'row' && last?.blocks[0]?.kind === 'row';
    if (last && (post === undefined ? isSameTable && !last.isPost : post === last.key)) {
      last.blocks.push(block);
      if (post === undefined) last.key += `\n${keyOf(page, block)}`;
    } else units.push({ blocks: [block], key: post ?? keyOf(page, block), isPost: post !== undefined });
  }
  return units;
}

/** The links to the piece's other pages, with the page's own number between them, and "Page 2 of 5". */
function pagerBlocks({ blocks }: Page, kept: Block[], others: ReadonlySet<string>, number: number): Block[] {
  const isLink = (block: Block | undefined): boolean =>
    !!block &&
    block.kind !== 'heading' &&
    block.text.length - block.linkChars <= MAX_PAGER_WORDS_CHARS &&
    linksTo(block, others);
  return kept.filter((block) => {
    const { id, kind, text } = block;
    if (kind === 'code' || kind === 'row' || !text) return false;
    if (/^(?:\d{1,5}|…|\.\.\.)$/.test(text)) return isLink(blocks[id - 1]) || isLink(blocks[id + 1]) || isLink(block);
    return isLink(block) || (!withoutPageNumber(text) && /\d+/.exec(text)?.[0] === String(number));
  });
}

/** All notes go to the end of the whole, so the heading or rule that led into a page's notes leads nowhere. */
function leadIntoNotes(kept: Block[], notes: ReadonlySet<Block>): Block[] {
  const first = kept.findIndex((block) => notes.has(block));
  if (first < 0) return [];
  const leads = kept.slice(Math.max(0, first - 2), first);
  const heading = leads.at(-1)?.kind === 'heading' ? leads.splice(-1) : [];
  return [...heading, ...leads.slice(-1).filter(({ kind }) => kind === 'rule')];
}

/** The units from the start of `units` that `seen` holds. In a thread, a last short one may be the next post's author. */
function repeatedRun(units: Unit[], seen: ReadonlySet<string>, isThread: boolean): Unit[] {
  const fresh = units.findIndex(({ key }) => !seen.has(key));
  const run = units.slice(0, fresh < 0 ? undefined : fresh);
  return isThread ? run.slice(0, run.findLastIndex(({ key }) => key.length >= LONG_CHARS) + 1) : run;
}

/** A page's verdicts without its title and pager, and the units that are left. */
function withoutFrame(sifted: SiftedPage, pages: readonly SiftedPage[]): { verdicts: Verdict[]; units: Unit[] } {
  const { page } = sifted;
  const [first] = pages as [SiftedPage];
  const verdicts = [...sifted.sifting.verdicts];
  const kept = (): Block[] => page.blocks.filter(({ id }) => verdicts[id]?.keep);
  const title = titleKey(withoutPageNumber(first.page.metadata.title));
  const isTitle = ({ text }: Block): boolean => titleKey(withoutPageNumber(text)) === title;
  const own = titleBlock(page, verdicts);
  // A page may have a title of its own, which then heads its part.
  if (own && sifted !== first) verdicts[own.id] = CONTEXT;
  const opening = kept()
    .filter(({ kind }, index) => index < 2 || kind === 'heading')
    .slice(0, 4);
  for (const block of [own ?? [], opening].flat()) if (title && isTitle(block)) verdicts[block.id] = DUPLICATE;

  const others = new Set(pages.map((each) => pageKey(each.page.metadata.url)));
  others.delete(pageKey(page.metadata.url));
  for (const { id } of pagerBlocks(page, kept(), others, pages.indexOf(sifted) + 1)) verdicts[id] = NAVIGATION;
  const notes = new Set(kept().flatMap((block) => notesOf(block).flatMap((box) => blocksIn(page, box))));
  for (const { id } of leadIntoNotes(kept(), notes)) verdicts[id] = DUPLICATE;
  return {
    verdicts,
    units: unitsOf(
      sifted,
      kept().filter((block) => !notes.has(block)),
    ),
  };
}

/**
 * Each page's verdicts, without what makes it a page of its own: the title, the pager, and what stands on other pages
 * too. An opening stays on the first page that has it, and an ending on the last.
 */
export function withoutRepeats(pages: readonly SiftedPage[]): Verdict[][] {
  const isThread = pages[0]?.sifting.pageType === 'thread';
  const parts = pages.map((sifted) => ({ page: sifted.page, ...withoutFrame(sifted, pages) }));
  const drop = (part: (typeof parts)[number], units: Unit[]): void => {
    const gone = new Set(units);
    part.units = part.units.filter((unit) => !gone.has(unit));
    const stillCited = new Set(part.units.flatMap(({ blocks }) => blocks.flatMap(notesOf)));
    for (const block of units.flatMap(({ blocks }) => blocks)) {
      const notes = notesOf(block).flatMap((box) => (stillCited.has(box) ? [] : blocksIn(part.page, box)));
      for (const { id } of [block, ...notes]) part.verdicts[id] = DUPLICATE;
    }
  };
  const keysOfEach = parts.map(({ units }) => new Set(units.map(({ key }) => key)));
  const isOnEveryPage = ({ blocks: [block], key }: Unit): boolean =>
    !isThread && block?.kind === 'paragraph' && key.length >= LONG_CHARS && keysOfEach.every((keys) => keys.has(key));

  const earlier = new Set<string>();
  for (const part of parts) {
    const { units } = part;
    drop(part, [
      ...repeatedRun(units, earlier, isThread),
      ...units.filter(({ isPost, key }) => isPost && earlier.has(key)),
    ]);
    for (const { key } of units) earlier.add(key);
  }
  const endings = new Set<string>();
  for (const part of parts.toReversed()) {
    const { units } = part;
    drop(part, repeatedRun(units.toReversed(), endings, isThread));
    for (const { key } of units) endings.add(key);
  }
  const shown = new Set<string>();
  for (const part of parts) {
    const everywhere = part.units.filter(isOnEveryPage);
    drop(
      part,
      everywhere.filter(({ key }) => shown.has(key)),
    );
    for (const { key } of everywhere) shown.add(key);
  }
  return parts.map(({ verdicts }) => verdicts);
}
