import type { Block, Box, Inline, Page } from '../page/page.ts';
import type { Problem } from '../page/problem.ts';
import { titleBlock } from '../page/title-block.ts';
import type { SiftedPage, Sifting } from '../page/verdict.ts';
import { GOES_ON } from './hint.ts';
import { withoutRepeats } from './repeats.ts';
import { withoutPageNumber } from './wording.ts';

function moveNotes(content: Inline[], boxes: number): Inline[] {
  return content.map((item) => {
    if (typeof item === 'string') return item;
    if (item.type === 'footnote') return { ...item, box: item.box + boxes };
    return 'content' in item ? { ...item, content: moveNotes(item.content, boxes) } : item;
  });
}

/** That each page was only one of several no longer holds. */
function onceEach<Each extends Problem>(problems: Each[]): Each[] {
  const byText = new Map(problems.map((problem) => [`${problem.message} ${problem.missing}`, problem]));
  return [...byText.values()].filter(({ code }) => code !== GOES_ON);
}

/** `title` is the page's own, which becomes a heading under the title of the whole. */
function append(whole: Page, page: Page, title: Block | undefined): void {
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
    if (block === title && block.level === 1) moved.level = 2;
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
    metadata: { ...first.page.metadata, title: withoutPageNumber(first.page.metadata.title) },
    declaredTypes: first.page.declaredTypes,
    blocks: [],
    boxes: [{ parent: -1, tag: 'html', names: '', start: 0, end: 0, elements: 0 }],
    isSelection: false,
    hasFootnotes: pages.some((each) => each.page.hasFootnotes),
    hasMathml: pages.some((each) => each.page.hasMathml),
    shortfalls: onceEach(pages.flatMap((each) => each.page.shortfalls)),
    problems: onceEach(pages.flatMap((each) => each.page.problems)),
  };
  for (const each of pages) append(page, each.page, titleBlock(each.page, each.sifting.verdicts));
  const sifting: Sifting = {
    ...first.sifting,
    verdicts: withoutRepeats(pages).flat(),
    problems: onceEach(pages.flatMap((each) => each.sifting.problems)),
  };
  return { page, sifting };
}
