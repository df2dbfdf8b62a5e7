import type { Block, BlockId, Page } from '../../../page/page.ts';

/** Blocks `start` up to, but not including, `end`. */
export interface Span {
  start: BlockId;
  end: BlockId;
}

export function idsOf({ start, end }: Span): BlockId[] {
  return Array.from({ length: end - start }, (_, offset) => start + offset);
}

/** A heading's section runs to the next heading of its rank, or to the end of the box that holds its text. */
export function underHeading({ blocks, boxes }: Page, heading: Block): Span {
  let box = boxes[heading.box];
  while (box && box.parent >= 0 && box.end <= heading.id + 1) box = boxes[box.parent];
  let end = heading.id + 1;
  while (end < (box?.end ?? 0) && (blocks[end]?.level ?? Infinity) > (heading.level ?? 0)) end++;
  return { start: heading.id, end };
}

/** The text up to the first subheading, so that an introduction does not stand for the whole article. */
function betweenHeadings(page: Page, { id, heading }: Block): Span {
  const own = page.blocks[heading];
  const limit = own ? underHeading(page, own).end : id;
  if (id >= limit) return { start: id, end: id + 1 };
  let end = id + 1;
  while (end < limit && !page.blocks[end]?.level) end++;
  return { start: end < limit ? heading + 1 : heading, end };
}

/** The block, then ever larger sections around it. The whole page is none of them. */
export function sectionsAround(page: Page, id: BlockId): Span[] {
  const { blocks, boxes } = page;
  const block = blocks[id];
  const around: Span[] = [];
  for (let box = boxes[block?.box ?? -1]; box; box = boxes[box.parent]) around.push(box);
  for (let heading = block?.level ? block : blocks[block?.heading ?? -1]; heading; heading = blocks[heading.heading]) {
    around.push(underHeading(page, heading));
  }
  if (block && !block.level) around.push(betweenHeadings(page, block));
  const sections: Span[] = [{ start: id, end: id + 1 }];
  for (const { start, end } of around.sort((first, second) => first.end - first.start - (second.end - second.start))) {
    const last = sections.at(-1) as Span;
    const isLarger = start <= last.start && end >= last.end && end - start > last.end - last.start;
    if (isLarger && end - start < blocks.length) sections.push({ start, end });
  }
  return sections;
}
