import type { Layout } from '../../page/page.ts';
import type { Candidate } from './candidate.ts';

/** Wider than any window, so that a place and a width make one key. */
const MAX_WIDTH_PX = 0x4000;

/**
 * The place, width and type that most of the likely content has, if the page was laid out. Blocks are measured against
 * it, so that the window's size and direction do not count.
 */
export function mainLayout(judged: Candidate[]): Layout | undefined {
  const likelyByTrack = new Map<number, number>();
  let main: Layout | undefined;
  let mainTrack = 0;
  let most = 0;
  for (const { block, likely } of judged) {
    const { layout } = block;
    if (!layout) continue;
    const track = layout.left * MAX_WIDTH_PX + layout.width;
    const inTrack = (likelyByTrack.get(track) ?? 0) + likely;
    likelyByTrack.set(track, inTrack);
    if (inTrack <= most) continue;
    // Headings and small print share the track of the text, but are short.
    if (track !== mainTrack || 4 * likely > inTrack) main = layout;
    mainTrack = track;
    most = inTrack;
  }
  return main;
}

/** How far across the window two layouts lie in line with each other. */
export function overlapPx(first: Layout, second: Layout): number {
  return Math.max(
    0,
    Math.min(first.left + first.width, second.left + second.width) - Math.max(first.left, second.left),
  );
}
