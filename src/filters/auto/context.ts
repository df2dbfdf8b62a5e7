import type { Block, Box } from '../../page/page.ts';
import { Totals } from '../totals.ts';
import type { BoxFacts, Group } from './boxes.ts';
import { WEIGHT_SCALE } from './linear.ts';
import type { Survey } from './survey.ts';

/** Likely content is counted in sixteenths of a character. */
export const CONTENT_SCALE = 16;

export const chanceOf = (logit: number): number => 1 / (1 + Math.exp(-logit));

/** The page-wide sums that features are read from, once the linear model has made a first guess at each block. */
export interface Context {
  /** Each block's size times its chance of being content. */
  content: Totals;
  groupContent: Int32Array;
  /** The most that any one group has. */
  mostUnlinked: number;
  mostContent: number;
  /** The box whose likely content most outweighs its likely clutter. */
  main: number;
  /** By the index of a box's facts, the nearest box around it that also holds the title. */
  titleHolders: Int32Array;
  /** For each block: 3 in a post's body, 2 its author, 1 between posts. */
  inThread: Uint8Array;
}

function placesInThread({ thread, sizes }: Survey): Uint8Array {
  const places = new Uint8Array(sizes.length);
  if (!thread) return places;
  places.fill(1, thread.posts[0]?.start, thread.posts.at(-1)?.end);
  for (const { start, end, author } of thread.posts) {
    places.fill(3, start, end);
    if (author !== undefined) places[author] = 2;
  }
  return places;
}

export function contextOf(survey: Survey, scores: Int32Array): Context {
  const { sizes, facts, surveyed, groups, judged, title } = survey;
  const { blocks, boxes } = survey.page;
  const likely = new Int32Array(sizes.length + 1);
  const groupContent = new Int32Array(groups.length);
  let mostContent = 0;
  let mostUnlinked = 0;
  for (let id = 0, at = 0, sum = 0; id < sizes.length; likely[++id] = sum) {
    if (at === judged.length || judged[at] !== id) continue;
    at++;
    const own = (CONTENT_SCALE * (sizes[id] as number) * chanceOf((scores[id] as number) / WEIGHT_SCALE)) | 0;
    const { index, size, linked }: Group = (facts[(blocks[id] as Block).box] as BoxFacts).group;
    const ofGroup = (groupContent[index] as number) + own;
    groupContent[index] = ofGroup;
    sum += own;
    if (ofGroup > mostContent) mostContent = ofGroup;
    if (size - linked > mostUnlinked) mostUnlinked = size - linked;
  }
  const { sums, all } = survey.size;
  const content = new Totals(likely);
  const titleHolders = new Int32Array(boxes.length);
  let main = 0;
  // A character counts against a box with a weight of three eighths.
  let bestGain = content.all - 6 * all;
  for (let at = 0; at < surveyed.length; at++) {
    const index = surveyed[at] as number;
    const { start, end, parent } = boxes[index] as Box;
    titleHolders[index] = start <= title && title < end ? index : (titleHolders[parent] as number);
    if (end - start < 2) continue;
    const gain =
      (likely[end] as number) - (likely[start] as number) - 6 * ((sums[end] as number) - (sums[start] as number));
    if (gain < bestGain) continue;
    main = index;
    bestGain = gain;
  }
  return { content, groupContent, mostUnlinked, mostContent, main, titleHolders, inThread: placesInThread(survey) };
}
