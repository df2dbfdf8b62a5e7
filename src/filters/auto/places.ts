import type { Page } from '../../page/page.ts';
import type { Survey } from './survey.ts';

/** Tells each region where its way out meets the title's, and the best prose's. */
export function findHolders({ root, regions, title, prose: { best } }: Survey): void {
  for (const region of regions) {
    const { start, end, parent = root } = region;
    region.titleHolder = title && region.holds(title.id) ? region : parent.titleHolder;
    region.proseHolder = start <= best.start && best.end <= end ? region : parent.proseHolder;
  }
}

/** For each block: 4 in a post's body, 3 its author, 2 its trimmings, 1 anywhere else after the first post. */
export function placesInThread({ blocks, thread }: Page): Uint8Array {
  const posts = thread?.posts ?? [];
  const places = new Uint8Array(blocks.length).fill(1, posts[0]?.start ?? blocks.length);
  for (const { start, end, body, author } of posts) {
    places.fill(2, start, end).fill(4, body.start, body.end);
    if (author !== undefined) places[author] = 3;
  }
  return places;
}
