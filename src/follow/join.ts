import type { Block, Box, Inline, Page } from '../page/page.ts';
import type { SiftedPage, Sifting } from '../page/verdict.ts';
import { withoutRepeats } from './repeats.ts';

function moveNotes(content: Inline[], boxes: number): Inline[] {
  return content.map((item) => {
    if (typeof item === 'string') return item;
    if (item.type === 'footnote') return { ...item, box: item.box + boxes };
    return 'content' in item ? { ...item, content: moveNotes(item.content, boxes) } : item;
  });
}

function append(whole: Page, page: Page): void {
  const [blocks, boxes] = [whole.blocks.length, whole.boxes.length];
  for (const box of page.boxes)
    whole.boxes.push({
      ...box,
      parent: box.parent < 0 ? 0 : box.parent + boxes,
      start: box.start + blocks,
      end: box.end + blocks,
    });
  for (const block of page.blocks) {
    const moved: Block = {
      ...block,
      id: block.id + blocks,
      box: block.box + boxes,
      heading: block.heading < 0 ? -1 : block.heading + blocks,
      content: moveNotes(block.content, boxes),
    };
    if (block.cells) moved.cells = block.cells.map((cell) => ({ ...cell, content: moveNotes(cell.content, boxes) }));
    whole.blocks.push(moved);
  }
  (whole.boxes[0] as Box).end = whole.blocks.length;
}

/**
 * The pages of one piece, given in order, as one page under the first one's title and address. What each page
 * repeats is dropped as a `duplicate`. Every note keeps a box of its own, so two that were both "1" stay apart.
 */
export function joinPages(pages: readonly SiftedPage[]): SiftedPage {
  const [first] = pages as [SiftedPage];
  if (pages.length === 1) return first;
  const page: Page = {
    metadata: first.page.metadata,
    declaredTypes: first.page.declaredTypes,
    blocks: [],
    boxes: [{ parent: -1, tag: 'html', names: '', start: 0, end: 0, elements: 0 }],
    isSelection: false,
    hasFootnotes: pages.some((each) => each.page.hasFootnotes),
    hasMathml: pages.some((each) => each.page.hasMathml),
    shortfalls: pages.flatMap((each) => each.page.shortfalls),
    problems: pages.flatMap((each) => each.page.problems),
  };
  for (const each of pages) append(page, each.page);
  const sifting: Sifting = {
    ...first.sifting,
    verdicts: withoutRepeats(pages).flat(),
    problems: pages.flatMap((each) => each.sifting.problems),
  };
  return { page, sifting };
}
