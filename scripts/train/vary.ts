import { hashText } from '../../src/filters/auto/hash.ts';
import type { Block, Box, Page } from '../../src/page/page.ts';
import type { Labels } from './labels.ts';

const LANDMARKS = /^(?:article|aside|footer|form|header|main|nav|section)$/;

/** As many sites are built: generated class names, a `div` for everything, and no structured data. */
export function anonymised(page: Page, dropsLandmarks: boolean): Page {
  const scrambled = (names: string | undefined): string =>
    names ? (hashText(names.replace(/#.*|\d/g, '') + page.blocks.length) * 251).toString(36) : '';
  return {
    ...page,
    metadata: { title: page.metadata.title, url: '' },
    declaredTypes: [],
    blocks: page.blocks.map((block) => ({ ...block, names: scrambled(block.names) })),
    boxes: page.boxes.map((box) => ({
      ...box,
      names: scrambled(box.names),
      tag: dropsLandmarks && LANDMARKS.test(box.tag) ? 'div' : box.tag,
    })),
  };
}

function only(page: Page, stays: boolean[]): Page {
  const before = [0];
  for (const stay of stays) before.push((before.at(-1) as number) + Number(stay));
  const newIndex = new Map<number, number>();
  const boxes: Box[] = [];
  page.boxes.forEach((box, index) => {
    const [start, end] = [before[box.start] as number, before[box.end] as number];
    if (end === start && index > 0) return;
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

/** A small page: the start of the content, and a little of what surrounds it. The data has few such pages. */
export function shrunk(page: Page, labels: Labels, random: () => number): { page: Page; labels: Labels } {
  const isContent = (id: number): boolean => (labels.targets[id] as number) > 0.5;
  let budget = 150 * 30 ** random();
  const stays = page.blocks.map(({ id, text }) => {
    if (!isContent(id)) return true;
    const fits = budget > 0;
    budget -= text.length;
    return fits;
  });
  const dropRate = 0.1 + 0.4 * random();
  const title = page.blocks.find((block) => block.level === 1)?.id ?? -1;
  for (const { start, end } of page.boxes) {
    const holdsContent =
      labels.targets.subarray(start, end).some((target) => target > 0.5) || (start <= title && title < end);
    if (!holdsContent && random() < dropRate) stays.fill(false, start, end);
  }
  const sizes = page.blocks.filter(({ id }) => stays[id]).map(({ text }) => text.length && text.length + 20);
  const targets = labels.targets.filter((_, id) => stays[id]);
  const scale = Math.max(
    300,
    sizes.reduce((sum, size, id) => sum + size * Math.max(0.3, targets[id] as number), 0),
  );
  return {
    page: only(page, stays),
    labels: { targets, weights: Float32Array.from(sizes, (size) => Math.min(0.3, size / scale)) },
  };
}
