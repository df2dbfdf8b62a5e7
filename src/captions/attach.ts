import type { Capture, LiveMap } from '../capture/capture.ts';
import { putUnderHeadings } from '../capture/draft.ts';
import { findPosts } from '../capture/posts/posts.ts';
import { plainText, visitInlines } from '../page/inline.ts';
import type { Block, Box, Page } from '../page/page.ts';
import type { TranscriptBlock } from './paragraphs.ts';

type Read = Pick<Capture, 'page' | 'live'>;

/** Takes blocks out of a page, with the boxes that held only those. */
export function without({ page, live }: Read, dropped: Set<number>): Read {
  const kept = page.blocks.filter(({ id }) => !dropped.has(id));
  const places = [0];
  for (const { id } of page.blocks) places.push((places[id] as number) + Number(!dropped.has(id)));
  const moved = (id: number): number => places[id] as number;
  const original = (id: number): number => kept[id]?.id ?? -1;
  const held = page.boxes.flatMap((box, index) => (index === 0 || moved(box.end) > moved(box.start) ? index : []));
  const numbers = new Map(held.map((index, number) => [index, number]));
  const boxes = held.map((index): Box => {
    const box = page.boxes[index] as Box;
    return { ...box, parent: numbers.get(box.parent) ?? -1, start: moved(box.start), end: moved(box.end) };
  });
  const blocks = kept.map((block) => {
    visitInlines(block, (item) => item.type === 'footnote' && Object.assign(item, { box: numbers.get(item.box) ?? 0 }));
    return { ...block, box: numbers.get(block.box) ?? 0 };
  });
  putUnderHeadings(blocks);
  const transcript = page.transcript && { start: moved(page.transcript.start), end: moved(page.transcript.end) };
  return {
    page: { ...page, blocks, boxes, transcript, ...findPosts(blocks, boxes) },
    live: {
      ...live,
      textSpans: (id) => live.textSpans(original(id)),
      element: (id) => live.element(original(id)),
      boxElement: (box) => live.boxElement(held[box] as number),
      scrollToUndrawn: (id) => live.scrollToUndrawn(original(id)),
    },
  };
}

/** Puts passages at the end of a page, in a box of their own. Their `sources` are blocks of `read`, and what has none is `player`'s. */
export function withPassages({ page, live }: Read, passages: TranscriptBlock[], read: LiveMap, player: Element): Read {
  const [start, box] = [page.blocks.length, page.boxes.length];
  const added = passages.map(({ content, depth }): Block => {
    const shape = depth === undefined ? { kind: 'paragraph' as const } : { kind: 'heading' as const, level: 2 + depth };
    const text = plainText(content);
    return { id: 0, text, content, box, heading: -1, linkChars: 0, controlChars: 0, folded: false, ...shape };
  });
  const blocks = page.blocks.concat(added);
  const end = blocks.length;
  putUnderHeadings(blocks);
  const boxes = page.boxes
    .map((each, index) => (index === 0 ? { ...each, end } : each))
    .concat({ parent: 0, tag: 'transcript', names: '', start, end, elements: added.length });
  const sourcesOf = (id: number): number[] => passages[id - start]?.sources ?? [];
  const elementOf = ([first]: number[]): Element => (first === undefined ? player : read.element(first));
  const whole: Page = { ...page, blocks, boxes, transcript: { start, end } };
  return {
    page: whole,
    live: {
      ...live,
      textSpans: (id) => (id < start ? live.textSpans(id) : sourcesOf(id).flatMap(read.textSpans)),
      element: (id) => (id < start ? live.element(id) : elementOf(sourcesOf(id))),
      boxElement: (index) => (index < box ? live.boxElement(index) : player),
      scrollToUndrawn: (id) => (id < start ? live.scrollToUndrawn(id) : read.scrollToUndrawn(sourcesOf(id)[0] ?? -1)),
    },
  };
}
