import type { Block, Box, Page } from '../../src/page/page.ts';
import type { Labels } from './labels.ts';

export interface Labelled {
  page: Page;
  labels: Labels;
}

/** The page with only the blocks that stay. What a box that is gone held passes to its parent. */
export function only(page: Page, stays: boolean[], isGone = (_: Box, _index: number): boolean => false): Page {
  const before = [0];
  for (const stay of stays) before.push((before.at(-1) as number) + Number(stay));
  const newIndex = new Map<number, number>();
  const boxes: Box[] = [];
  page.boxes.forEach((box, index) => {
    const [start, end] = [before[box.start] as number, before[box.end] as number];
    if (index > 0 && (end === start || isGone(box, index))) {
      newIndex.set(index, newIndex.get(box.parent) as number);
      return;
    }
    newIndex.set(index, boxes.length);
    const elements = Math.round((box.elements * (end - start)) / (box.end - box.start || 1));
    boxes.push({ ...box, start, end, elements, parent: newIndex.get(box.parent) ?? -1 });
  });
  const headingOf = ({ heading }: Block): number =>
    heading < 0 ? -1 : stays[heading] ? (before[heading] as number) : headingOf(page.blocks[heading] as Block);
  const blocks = page.blocks
    .filter(({ id }) => stays[id])
    .map((block, id) => ({ ...block, id, box: newIndex.get(block.box) ?? 0, heading: headingOf(block) }));
  return { ...page, blocks, boxes };
}

/** Weighs the blocks of a changed page by their share of its content. */
export function reweighed(page: Page, targets: Float32Array): Labelled {
  const sizes = page.blocks.map(({ text }) => text.length && text.length + 20);
  const scale = Math.max(
    300,
    sizes.reduce((sum, size, id) => sum + size * Math.max(0.3, targets[id] as number), 0),
  );
  return { page, labels: { targets, weights: Float32Array.from(sizes, (size) => Math.min(0.3, size / scale)) } };
}

export function reduced({ page, labels }: Labelled, stays: boolean[]): Labelled {
  return reweighed(
    only(page, stays),
    labels.targets.filter((_, id) => stays[id]),
  );
}

/** With every block set as the longest is, so that where a block came from does not show. */
export function drawnAlike(page: Page, isAdded = (_: Block): boolean => true): Page {
  const own = page.blocks.filter((block) => !isAdded(block));
  const { layout } = (own.length > 0 ? own : page.blocks).reduce((a, b) => (b.text.length > a.text.length ? b : a));
  return { ...page, blocks: page.blocks.map((block) => (isAdded(block) ? { ...block, layout } : block)) };
}

/** As it is read outside a browser. */
export function withoutLayout(page: Page): Page {
  return { ...page, blocks: page.blocks.map((block) => ({ ...block, layout: undefined })) };
}
