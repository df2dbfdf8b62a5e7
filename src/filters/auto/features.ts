import type { Block, Box } from '../../page/page.ts';
import type { BoxFacts, Group } from './boxes.ts';
import { CONTENT_SCALE, contextOf } from './context.ts';
import * as Landmark from './landmarks.ts';
import type { LinearScores } from './linear.ts';
import type { Survey } from './survey.ts';
import { type TextShape, textShape } from './text-shape.ts';

// Where each part of a row starts. Trees only compare, so a feature is any whole number; shares are in thousandths.
const GROUP = 14;
const PLACE = 21;
const CONTAINERS = 29;
const PER_CONTAINER = 4;
const BLOCK = 45;
const ROW_WIDTH = 73;

/** Below these, a block's own score and its group's and its neighbours' shares of content leave no doubt. */
const SURE_SCORE = -120;
const SURE_GROUP_SHARE = 50;
const SURE_NEAR_SHARE = 150;

/** Gives a block's features, or nothing if it is plainly clutter. The row is overwritten by the next call. */
export type Features = (id: number) => Int32Array | undefined;

/** Neighbouring blocks share most of their place and containers, which are then left as they are. */
export function featuresFrom(
  survey: Survey,
  { total, text: ofText, worstBox }: LinearScores,
  types: number[],
): Features {
  const { page, facts, shapes, sizes, title, thread, copies, firstCopy } = survey;
  const { blocks, boxes } = page;
  const { content, groupContent, mostUnlinked, mostContent, main, titleHolders, inThread } = contextOf(survey, total);
  const { sums: sizeSums, all: allSize } = survey.size;
  const { sums: linkedSums, all: allLinked } = survey.linked;
  const { sums: likelySums, all: allLikely } = content;
  const { start: mainStart, end: mainEnd } = boxes[main] as Box;
  const count = blocks.length;
  const topic = textShape(page.metadata.title).words;
  const perUnlinked = 1000 / (allSize - allLinked + 1);
  const perLikely = 1000 / (allLikely + 1);
  const beforeTitle = title < 0 ? 0 : unlinked(0, title);
  const containers = [-1, -1, -1, -1];
  const row = new Int32Array(ROW_WIDTH);
  let lastGroup: Group | undefined;
  let lastHolder = -1;
  let lastCard = -1;
  row.set([
    (allSize - allLinked) >> 4,
    (1000 * allLinked) / (allSize + 1),
    count,
    mostUnlinked * perUnlinked,
    thread ? thread.posts.length * thread.certainty : 0,
    content.between(mainStart, mainEnd) * perLikely,
    allLikely >> 8,
    ...types.map((chance) => 1000 * chance),
  ]);

  function unlinked(start: number, end: number): number {
    return (
      (sizeSums[end] as number) -
      (sizeSums[start] as number) -
      (linkedSums[end] as number) +
      (linkedSums[start] as number)
    );
  }

  /** The likely content's share of a run of blocks. */
  function density(start: number, end: number): number {
    const from = Math.max(start, 0);
    const to = Math.min(end, count);
    const likely = (likelySums[to] as number) - (likelySums[from] as number);
    return ((1000 / CONTENT_SCALE) * likely) / ((sizeSums[to] as number) - (sizeSums[from] as number) + 1);
  }

  function writeGroup({ index, size, linked, count }: Group, depth: number, share: number): void {
    row[GROUP] = depth - (facts[main] as BoxFacts).depth;
    row[GROUP + 1] = (1000 * (size - linked)) / (mostUnlinked + 1);
    row[GROUP + 2] = (1000 * linked) / (size + 1);
    row[GROUP + 3] = count;
    row[GROUP + 4] = size / count;
    row[GROUP + 5] = share;
    row[GROUP + 6] = (1000 * (groupContent[index] as number)) / (mostContent + 1);
  }

  /** Where the block stands to the title, the landmarks, and any run of cards that it is in. */
  function writePlace({ index, depth, landmarks, card }: BoxFacts): void {
    const holder = titleHolders[index] as number;
    row[PLACE] = worstBox[index] as number;
    row[PLACE + 1] = depth - (facts[holder] as BoxFacts).depth;
    row[PLACE + 2] = landmarks & Landmark.ITEM;
    row[PLACE + 3] = landmarks & (Landmark.FOOTER | Landmark.ASIDE) ? 0 : landmarks & Landmark.MAIN ? 2 : 1;
    if (holder !== lastHolder && title >= 0) {
      lastHolder = holder;
      row[PLACE + 4] = unlinked((boxes[holder] as Box).start, (boxes[holder] as Box).end) * perUnlinked;
    }
    if (card === lastCard) return;
    lastCard = card;
    const deck = card < 0 ? undefined : boxes[(facts[card] as BoxFacts).parent];
    row[PLACE + 5] = deck ? (facts[card] as BoxFacts).repeats : 0;
    row[PLACE + 6] = deck ? unlinked(deck.start, deck.end) * perUnlinked : 0;
    row[PLACE + 7] = deck ? density(deck.start, deck.end) : 0;
  }

  function writeContainer({ start, end, elements }: Box, at: number): void {
    const size = (sizeSums[end] as number) - (sizeSums[start] as number) + 1;
    const likely = (likelySums[end] as number) - (likelySums[start] as number);
    row[at] = (1000 * ((linkedSums[end] as number) - (linkedSums[start] as number))) / size;
    row[at + 1] = (10 * size) / (elements + 1);
    row[at + 2] = ((1000 / CONTENT_SCALE) * likely) / size;
    row[at + 3] = likely * perLikely;
  }

  /** The block itself, its neighbours, and how far along the page it is. */
  function writeBlock({ id, kind, heading, level, controlChars }: Block): void {
    const { words, size, ending, capitals } = shapes[id] as TextShape;
    const isLast = id + 1 === count;
    const before = (sizeSums[id] as number) - (linkedSums[id] as number);
    let onTopic = 0;
    for (let word = words.length - 1; word >= 0; word--) if (topic.includes(words[word] as number)) onTopic++;
    row[BLOCK] = size;
    row[BLOCK + 1] = (1000 * ((linkedSums[id + 1] as number) - (linkedSums[id] as number))) / size;
    row[BLOCK + 2] = kind === 'paragraph' ? 2 : level ? 1 : kind === 'term' || kind === 'caption' ? 0 : 3;
    row[BLOCK + 3] = total[id] as number;
    row[BLOCK + 4] = ofText[id] as number;
    row[BLOCK + 5] = id > 0 ? (total[id - 1] as number) : -999;
    row[BLOCK + 6] = isLast ? -999 : (total[id + 1] as number);
    row[BLOCK + 7] = isLast ? 0 : (sizes[id + 1] as number);
    row[BLOCK + 8] = heading < 0 ? -999 : (total[heading] as number);
    row[BLOCK + 9] = heading < 0 ? 0 : id - heading;
    row[BLOCK + 10] = onTopic && (1000 * onTopic) / words.length;
    row[BLOCK + 11] = controlChars && (1000 * controlChars) / size;
    row[BLOCK + 12] = level ?? 0;
    row[BLOCK + 13] = ending;
    row[BLOCK + 14] = capitals;
    row[BLOCK + 15] = copies[id] as number;
    row[BLOCK + 16] = id - (firstCopy[id] as number);
    row[BLOCK + 17] = inThread[id] as number;
    row[BLOCK + 18] = before * perUnlinked;
    row[BLOCK + 19] = (likelySums[id] as number) * perLikely;
    row[BLOCK + 20] = (allLikely - (likelySums[id + 1] as number)) * perLikely;
    row[BLOCK + 21] = title < 0 ? -9999 : id - title;
    row[BLOCK + 22] = title < 0 ? 0 : before - beforeTitle;
    row[BLOCK + 23] = id < mainStart ? 0 : id < mainEnd ? 1 : 2 + id - mainEnd;
    row[BLOCK + 24] = density(id - 4, id);
    row[BLOCK + 25] = density(id + 1, id + 5);
    row[BLOCK + 26] = density(id + 1, id + 16);
    row[BLOCK + 27] = (1000 * id) / count;
  }

  return (id) => {
    const block = blocks[id] as Block;
    const box = facts[block.box] as BoxFacts;
    const { group } = box;
    const groupShare = ((1000 / CONTENT_SCALE) * (groupContent[group.index] as number)) / (group.size + 1);
    if (
      (total[id] as number) < SURE_SCORE &&
      groupShare < SURE_GROUP_SHARE &&
      density(id - 4, id + 5) < SURE_NEAR_SHARE
    )
      return undefined;
    if (group !== lastGroup) writeGroup(group, box.depth, groupShare);
    lastGroup = group;
    writePlace(box);
    for (let level = 0, index = box.larger; level < containers.length && containers[level] !== index; level++) {
      containers[level] = index;
      writeContainer(boxes[index] as Box, CONTAINERS + level * PER_CONTAINER);
      index = (facts[index] as BoxFacts).larger;
    }
    writeBlock(block);
    return row;
  };
}
