import type { Block, Box, Inline } from '../../page/page.ts';
import type { BoxFacts, Group } from './boxes.ts';
import { Feature as F, FEATURE_NAMES } from './feature.ts';
import { CONTENT_SCALE, gainOf, guessFrom } from './guess.ts';
import * as Landmark from './landmarks.ts';
import type { LinearScores } from './linear.ts';
import { linkTargets } from './links.ts';
import { placesOf } from './places.ts';
import { holderOf } from './prose.ts';
import type { Survey } from './survey.ts';
import type { TextShape } from './text-shape.ts';
import { topicOf } from './topic.ts';

const CONTAINERS = 3;
const PER_CONTAINER = F.box2LinkShare - F.box1LinkShare;
const NONE = -9999;
const KINDS: Record<Block['kind'], number> = {
  term: 0,
  caption: 0,
  image: 0,
  rule: 0,
  heading: 1,
  paragraph: 2,
  row: 3,
  math: 4,
  code: 4,
};

/** Below these, a block's own score and its group's and its neighbours' densities leave no doubt. */
const SURE_SCORE = -120;
const SURE_GROUP_DENSITY = 50;
const SURE_NEAR_DENSITY = 150;

/** Gives a block's features, or nothing if it is plainly clutter. The row is overwritten by the next call. */
export type Features = (id: number) => Int32Array | undefined;

/** 1 if a block opens in bold, 2 if it is all bold, 3 if it opens in italics, 4 if it is all italics. */
function emphasis(content: Inline[]): number {
  const first = content[0];
  if (typeof first !== 'object') return 0;
  return first.type === 'strong'
    ? content.length === 1
      ? 2
      : 1
    : first.type === 'em'
      ? content.length === 1
        ? 4
        : 3
      : 0;
}

/** Neighbouring blocks share most of their group, place and containers, which are then left as they are. */
export function featuresFrom(survey: Survey, linear: LinearScores, types: number[]): Features {
  const scores = linear.total;
  const { titleHolders, proseHolders, placesInThread } = placesOf(survey);
  const { page, facts, shapes, sizes, title, copies, firstCopy, mostUnlinked, prose } = survey;
  const { blocks, boxes, thread } = page;
  const { likely, likelyInGroups, mostLikely, main, runBefore, runAfter, peaks } = guessFrom(survey, scores);
  const { sums: sizeSums, all: allSize } = survey.size;
  const { sums: linkedSums, all: allLinked } = survey.linked;
  const { sums: likelySums, all: allLikely } = likely;
  const { start: mainStart, end: mainEnd } = boxes[main] as Box;
  const { start: proseStart, end: proseEnd } = boxes[prose.best] as Box;
  const count = blocks.length;
  const { mentions, summary } = topicOf(survey);
  const targetOf = linkTargets(page.metadata.url);
  const perUnlinked = 1000 / (allSize - allLinked + 1);
  const perLikely = 1000 / (allLikely + 1);
  const perProse = 1000 / ((prose.scores[prose.best] as number) + 1);
  const containers = new Array<number>(CONTAINERS).fill(-1);
  const row = new Int32Array(FEATURE_NAMES.length);
  let lastGroup: Group | undefined;
  let lastTitleHolder = -1;
  let lastProseHolder = -1;
  let lastApart = -1;
  let lastUnit = -1;
  let lastCard = -2;
  row[F.pageProseAfterTitle] = title < 0 ? NONE : proseStart - title;
  row[F.pageLeadSize] = prose.leadSize;
  row[F.pageDeclaredType] = page.declaredTypes.includes('product')
    ? 1
    : page.declaredTypes.some((type) => /article|posting/.test(type))
      ? -1
      : 0;
  row[F.pagePosts] = thread ? thread.posts.length * thread.certainty : 0;
  row[F.pageFamiliarity] = linear.familiarity;
  row[F.pageLikely] = allLikely >> 8;
  row[F.pageDensity] = density(0, count);
  for (let type = 0; type < types.length; type++) row[F.pageIsArticle + type] = 1000 * (types[type] as number);

  function unlinked(start: number, end: number): number {
    return (
      (sizeSums[end] as number) -
      (sizeSums[start] as number) -
      (linkedSums[end] as number) +
      (linkedSums[start] as number)
    );
  }

  function linkShare(start: number, end: number): number {
    const linked = (linkedSums[end] as number) - (linkedSums[start] as number);
    return linked && (1000 * linked) / ((sizeSums[end] as number) - (sizeSums[start] as number));
  }

  function density(start: number, end: number): number {
    const from = Math.max(start, 0);
    const to = Math.min(end, count);
    const inside = (likelySums[to] as number) - (likelySums[from] as number);
    return ((1000 / CONTENT_SCALE) * inside) / ((sizeSums[to] as number) - (sizeSums[from] as number) + 1);
  }

  /** Words of the title in every ten thousand characters. */
  function mentionRate(start: number, end: number): number {
    const found = mentions.between(start, end);
    return found && (10000 * found) / ((sizeSums[end] as number) - (sizeSums[start] as number));
  }

  const shareOf = ({ start, end }: Box): number => unlinked(start, end) * perUnlinked;
  const densityOf = ({ start, end }: Box): number => density(start, end);

  function writeGroup({ index, size, linked, count, marks, start }: Group, depth: number, groupDensity: number): void {
    row[F.groupDepthBelowMain] = depth - (facts[main] as BoxFacts).depth;
    row[F.groupUnlinkedRank] = (1000 * (size - linked)) / (mostUnlinked + 1);
    row[F.groupLinkShare] = (1000 * linked) / (size + 1);
    row[F.groupBlocks] = count;
    row[F.groupMeanSize] = size / count;
    row[F.groupMarkRate] = (1000 * marks) / (size + 1);
    row[F.groupStartAfterTitle] = title < 0 ? NONE : start - title;
    row[F.groupDensity] = groupDensity;
    row[F.groupLikelyRank] = (1000 * (likelyInGroups[index] as number)) / (mostLikely + 1);
  }

  /** The box that holds both the block and the title, and the next smaller one around the title. */
  function writeTitleHolder(holder: number): void {
    let inner = boxes[(blocks[title] as Block).box] as Box;
    while (inner.parent > holder) inner = boxes[inner.parent] as Box;
    row[F.titleHolderShare] = shareOf(boxes[holder] as Box);
    row[F.likelyNearerTitle] = inner.parent === holder ? likely.in(inner) >> 4 : 0;
    row[F.shareNearerTitle] = inner.parent === holder ? shareOf(inner) : 0;
  }

  /** Where the block stands to the title, the best prose and the landmarks. */
  function writePlace({ index, depth, landmarks }: BoxFacts, holder: number): void {
    const titleHolder = titleHolders[index] as number;
    const proseHolder = proseHolders[index] as number;
    row[F.worstName] = linear.worstBox[index] as number;
    row[F.depthBelowTitle] = depth - (facts[titleHolder] as BoxFacts).depth;
    row[F.depthBelowProse] = depth - (facts[proseHolder] as BoxFacts).depth;
    row[F.holderProseRank] = (prose.scores[holder] as number) * perProse;
    row[F.outerProseRank] = (prose.scores[(facts[holder] as BoxFacts).larger] as number) * perProse;
    row[F.region] = landmarks & (Landmark.FOOTER | Landmark.ASIDE) ? 0 : landmarks & Landmark.MAIN ? 2 : 1;
    row[F.inItem] = landmarks & (Landmark.ITEM | Landmark.DEFINITION);
    row[F.inComments] = landmarks & Landmark.COMMENTS;
    row[F.inNoteOrQuote] = landmarks & (Landmark.NOTE | Landmark.QUOTE);
    if (titleHolder !== lastTitleHolder && title >= 0) writeTitleHolder(titleHolder);
    if (proseHolder !== lastProseHolder) row[F.proseHolderShare] = shareOf(boxes[proseHolder] as Box);
    lastTitleHolder = titleHolder;
    lastProseHolder = proseHolder;
  }

  /** The box that is set apart, the list or table, and the run of cards that the block is in. */
  function writeSetting({ apart, unit, card }: BoxFacts): void {
    if (apart !== lastApart) {
      row[F.apartShare] = apart ? shareOf(boxes[apart] as Box) : 1000;
      row[F.apartDensity] = apart ? densityOf(boxes[apart] as Box) : 1000;
    }
    if (unit !== lastUnit) {
      const { start, end } = boxes[unit] as Box;
      row[F.unitDensity] = unit ? density(start, end) : -1;
      row[F.unitLinkShare] = unit ? linkShare(start, end) : -1;
    }
    if (card !== lastCard) {
      const deck = card < 0 ? undefined : boxes[(facts[card] as BoxFacts).parent];
      row[F.cards] = deck ? (facts[card] as BoxFacts).repeats : 0;
      row[F.deckShare] = deck ? shareOf(deck) : 0;
      row[F.deckPrices] = deck ? survey.prices.in(deck) : 0;
      row[F.deckDensity] = deck ? densityOf(deck) : 0;
    }
    lastApart = apart;
    lastUnit = unit;
    lastCard = card;
  }

  function writeContainer({ start, end, elements }: Box, offset: number): void {
    const size = (sizeSums[end] as number) - (sizeSums[start] as number) + 1;
    const inside = (likelySums[end] as number) - (likelySums[start] as number);
    row[F.box1LinkShare + offset] = linkShare(start, end);
    row[F.box1CharsPerElement + offset] = (10 * size) / (elements + 1);
    row[F.box1Density + offset] = ((1000 / CONTENT_SCALE) * inside) / size;
    row[F.box1LikelyShare + offset] = inside * perLikely;
    row[F.box1Size + offset] = size;
    row[F.box1MentionRate + offset] = mentionRate(start, end);
  }

  function writeBlock({ id, kind, level, content, linkChars, controlChars }: Block): void {
    const { size, marks, ending, capitals, digits, hasPrice, hasClockTime } = shapes[id] as TextShape;
    row[F.size] = size;
    row[F.linkShare] = linkChars && linkShare(id, id + 1);
    row[F.linkTarget] = linkChars && targetOf(content);
    row[F.emphasis] = emphasis(content);
    row[F.controlShare] = controlChars && (1000 * controlChars) / size;
    row[F.kind] = KINDS[kind];
    row[F.level] = level ?? 0;
    row[F.markRate] = marks && (1000 * marks) / size;
    row[F.ending] = ending;
    row[F.capitals] = capitals;
    row[F.digits] = digits;
    row[F.priceOrTime] = hasPrice ? 1 : hasClockTime ? -1 : 0;
    row[F.mentionRate] = mentionRate(id, id + 1);
    row[F.mentionRateNearby] = mentionRate(Math.max(id - 2, 0), Math.min(id + 4, count));
    row[F.copies] = copies[id] as number;
    row[F.blocksSinceFirstCopy] = id - (firstCopy[id] as number);
    row[F.placeInThread] = placesInThread[id] as number;
    row[F.scoreOfWords] = linear.ofWords[id] as number;
    row[F.scoreOfNames] = linear.ofNames[id] as number;
    row[F.score] = scores[id] as number;
  }

  function writeNeighbours({ id, heading }: Block): void {
    const isFirst = id === 0;
    const isLast = id + 1 === count;
    row[F.previousScore] = isFirst ? NONE : (scores[id - 1] as number);
    row[F.previousSize] = isFirst ? NONE : (sizes[id - 1] as number);
    row[F.nextScore] = isLast ? NONE : (scores[id + 1] as number);
    row[F.nextSize] = isLast ? NONE : (sizes[id + 1] as number);
    row[F.nextLinkShare] = isLast ? 0 : linkShare(id + 1, id + 2);
    row[F.headingScore] = heading < 0 ? NONE : (scores[heading] as number);
    row[F.blocksSinceHeading] = heading < 0 ? 0 : id - heading;
    row[F.densityBefore] = density(id - 4, id);
    row[F.densityAfter] = density(id + 1, id + 5);
    row[F.densityFarAfter] = density(id + 1, id + 16);
    row[F.runBefore] = runBefore[id] as number;
    row[F.runAfter] = runAfter[id] as number;
  }

  function writeProgress(id: number): void {
    row[F.unlinkedBefore] = unlinked(0, id) * perUnlinked;
    row[F.likelyBefore] = (likelySums[id] as number) * perLikely;
    row[F.likelyAfter] = (allLikely - (likelySums[id + 1] as number)) * perLikely;
    row[F.blocksSinceTitle] = title < 0 ? NONE : id - title;
    row[F.unlinkedSinceTitle] = title < 0 ? 0 : unlinked(title, id);
    row[F.linkShareSinceTitle] = title < 0 || id <= title ? -1 : linkShare(title, id);
    const peak = peaks[id] as number;
    row[F.peakSinceTitle] = id < title ? -1 : gainOf(survey, likely, Math.max(title, 0), peak);
    row[F.blocksSincePeak] = id < title ? -1 : id - peak;
    row[F.fallSincePeak] = id < title ? 1 : gainOf(survey, likely, peak, id);
    row[F.blocksSinceSummary] = summary < 0 ? NONE : id - summary;
    row[F.blocksToEnd] = count - id;
    row[F.blocksPastMain] = id < mainStart ? id - mainStart : id < mainEnd ? 0 : 1 + id - mainEnd;
    row[F.blocksPastProse] = id < proseStart ? id - proseStart : id < proseEnd ? 0 : 1 + id - proseEnd;
  }

  return (id) => {
    const block = blocks[id] as Block;
    const box = facts[block.box] as BoxFacts;
    const { group } = box;
    const groupDensity = ((1000 / CONTENT_SCALE) * (likelyInGroups[group.index] as number)) / (group.size + 1);
    if (
      (scores[id] as number) < SURE_SCORE &&
      groupDensity < SURE_GROUP_DENSITY &&
      density(id - 4, id + 5) < SURE_NEAR_DENSITY
    )
      return undefined;
    if (group !== lastGroup) writeGroup(group, box.depth, groupDensity);
    lastGroup = group;
    writePlace(box, holderOf(survey, block));
    writeSetting(box);
    for (let level = 0, index = box.larger; level < CONTAINERS && containers[level] !== index; level++) {
      containers[level] = index;
      writeContainer(boxes[index] as Box, level * PER_CONTAINER);
      index = (facts[index] as BoxFacts).larger;
    }
    writeBlock(block);
    writeNeighbours(block);
    writeProgress(id);
    return row;
  };
}
