import type { Block, Inline, Span } from '../../page/page.ts';
import type { Candidate } from './candidate.ts';
import { Feature as F, FEATURE_NAMES } from './feature.ts';
import { CONTENT_SCALE, Guess } from './guess.ts';
import * as Landmark from './landmarks.ts';
import { mainLayout, overlapPx } from './layout.ts';
import { linkTargets } from './links.ts';
import { PAGE_TYPES, type TypeChances } from './page-type.ts';
import { findHolders, placesInThread } from './places.ts';
import type { Region } from './regions.ts';
import type { Survey } from './survey.ts';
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
export type Features = (candidate: Candidate) => Int32Array | undefined;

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

/** How many blocks `id` lies before a span, or after it. */
const blocksPast = ({ start, end }: Span, id: number): number =>
  id < start ? id - start : id < end ? 0 : 1 + id - end;

/** Neighbouring blocks share most of their group, place and containers, which are then left as they are. */
export function featuresFrom(survey: Survey, familiarity: number, types: TypeChances): Features {
  const { page, root, size, linked, title, mostUnlinked, prose } = survey;
  const { thread, declaredTypes } = page;
  const guess = new Guess(survey);
  const { likely, main } = guess;
  const { mentions, summary } = topicOf(survey);
  const drawn = mainLayout(survey.judged);
  const inThread = placesInThread(page);
  const targetOf = linkTargets(page.metadata.url);
  const perUnlinked = 1000 / (size.all - linked.all + 1);
  const perLikely = 1000 / (likely.all + 1);
  const perProse = 1000 / (prose.best.prose + 1);
  const containers: Region[] = [];
  const row = new Int32Array(FEATURE_NAMES.length);
  let last: Region | undefined;
  findHolders(survey);
  row[F.pageProseAfterTitle] = title ? prose.best.start - title.id : NONE;
  row[F.pageLeadSize] = prose.leadSize;
  row[F.pageDeclaredType] = declaredTypes.includes('product') ? 1 : -/article|posting/.test(declaredTypes.join());
  row[F.pagePosts] = thread ? thread.posts.length * thread.certainty : 0;
  row[F.pageFamiliarity] = familiarity;
  row[F.pageLikely] = likely.all >> 8;
  row[F.pageDensity] = densityOf(root);
  row.set(
    PAGE_TYPES.map((type) => 1000 * types[type]),
    F.pageIsArticle,
  );

  function unlinked(start: number, end: number): number {
    return size.between(start, end) - linked.between(start, end);
  }

  function linkShare(start: number, end: number): number {
    const inLinks = linked.between(start, end);
    return inLinks && (1000 * inLinks) / size.between(start, end);
  }

  function density(start: number, end: number): number {
    return ((1000 / CONTENT_SCALE) * likely.between(start, end)) / (size.between(start, end) + 1);
  }

  /** Words of the title in every ten thousand characters. */
  function mentionRate(start: number, end: number): number {
    const found = mentions.between(start, end);
    return found && (10000 * found) / size.between(start, end);
  }

  function shareOf({ start, end }: Span): number {
    return unlinked(start, end) * perUnlinked;
  }

  function densityOf({ start, end }: Span): number {
    return density(start, end);
  }

  function writeGroup({ group, depth }: Region, groupDensity: number): void {
    const { size, linked, count } = group;
    row[F.groupDepthBelowMain] = depth - main.depth;
    row[F.groupUnlinkedRank] = (1000 * (size - linked)) / (mostUnlinked + 1);
    row[F.groupLinkShare] = (1000 * linked) / (size + 1);
    row[F.groupBlocks] = count;
    row[F.groupMeanSize] = size / count;
    row[F.groupMarkRate] = (1000 * group.marks) / (size + 1);
    row[F.groupStartAfterTitle] = title ? group.start - title.id : NONE;
    row[F.groupDensity] = groupDensity;
    row[F.groupLikelyRank] = (1000 * group.likely) / (guess.mostLikely + 1);
    row[F.groupRunShare] = (1000 * group.runs) / count;
    row[F.groupBlurbShare] = (1000 * group.blurbs) / (count + 1);
  }

  /** The region that holds both the block and the title, and the next smaller one around the title. */
  function writeTitleHolder(holder: Region, { region }: Candidate): void {
    // 1 inside the landmark that the title is in, -1 outside it, and 0 if there is none.
    const standsTo = (landmark: number): number =>
      holder.landmarks & landmark ? 1 : region.landmarks & landmark ? -1 : 0;
    row[F.inTitleArticle] = standsTo(Landmark.ARTICLE);
    row[F.inTitleMain] = standsTo(Landmark.MAIN);
    let inner = region;
    while (inner.parent && inner.parent.index > holder.index) inner = inner.parent;
    row[F.titleHolderShare] = shareOf(holder);
    row[F.likelyNearerTitle] = inner.parent === holder ? likely.in(inner) >> 4 : 0;
    row[F.shareNearerTitle] = inner.parent === holder ? shareOf(inner) : 0;
  }

  /** Where the block stands to the title, the best prose and the landmarks. */
  function writePlace({ depth, landmarks, titleHolder, proseHolder, worstName }: Region, holder: Region): void {
    row[F.worstName] = worstName;
    row[F.depthBelowTitle] = depth - titleHolder.depth;
    row[F.depthBelowProse] = depth - proseHolder.depth;
    row[F.holderProseRank] = holder.prose * perProse;
    row[F.outerProseRank] = holder.larger.prose * perProse;
    row[F.region] = landmarks & (Landmark.FOOTER | Landmark.ASIDE) ? 0 : landmarks & Landmark.MAIN ? 2 : 1;
    row[F.inItem] = landmarks & (Landmark.ITEM | Landmark.DEFINITION);
    row[F.inComments] = landmarks & Landmark.COMMENTS;
    row[F.inNoteOrQuote] = landmarks & (Landmark.NOTE | Landmark.QUOTE);
    if (title && titleHolder !== last?.titleHolder) writeTitleHolder(titleHolder, title);
    if (proseHolder !== last?.proseHolder) row[F.proseHolderShare] = shareOf(proseHolder);
  }

  /** The region that is set apart, the list or table, and the run of cards that the block is in. */
  function writeSetting({ apart, unit, card }: Region): void {
    if (!last || apart !== last.apart) {
      row[F.apartShare] = apart ? shareOf(apart) : 1000;
      row[F.apartDensity] = apart ? densityOf(apart) : 1000;
    }
    if (!last || unit !== last.unit) {
      row[F.unitDensity] = unit ? densityOf(unit) : -1;
      row[F.unitLinkShare] = unit ? linkShare(unit.start, unit.end) : -1;
    }
    if (card !== last?.card) {
      const deck = card?.parent;
      row[F.cards] = card ? card.repeats : 0;
      row[F.deckShare] = deck ? shareOf(deck) : 0;
      row[F.deckPrices] = deck ? survey.prices.in(deck) : 0;
      row[F.deckDensity] = deck ? densityOf(deck) : 0;
    }
  }

  function writeContainer({ start, end, box }: Region, offset: number): void {
    const chars = size.between(start, end) + 1;
    const inside = likely.between(start, end);
    row[F.box1LinkShare + offset] = linkShare(start, end);
    row[F.box1CharsPerElement + offset] = (10 * chars) / (box.elements + 1);
    row[F.box1Density + offset] = ((1000 / CONTENT_SCALE) * inside) / chars;
    row[F.box1LikelyShare + offset] = inside * perLikely;
    row[F.box1Size + offset] = chars;
    row[F.box1MentionRate + offset] = mentionRate(start, end);
  }

  function writeBlock(candidate: Candidate): void {
    const { id, size, linked, original } = candidate;
    const { kind, level, content, linkChars, controlChars } = candidate.block;
    const { marks, ending, capitals, digits, hasPrice, hasClockTime } = candidate.shape;
    row[F.size] = size;
    row[F.linkShare] = linked && (1000 * linked) / size;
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
    row[F.mentionRateNearby] = mentionRate(id - 2, id + 4);
    row[F.copies] = original.copies;
    row[F.blocksSinceFirstCopy] = id - original.id;
    row[F.placeInThread] = inThread[id] ?? 0;
    row[F.scoreOfWords] = candidate.scoreOfWords;
    row[F.scoreOfNames] = candidate.scoreOfNames;
    row[F.score] = candidate.score;
  }

  function writeLayout({ layout, folded }: Block): void {
    row[F.shareInLine] = drawn && layout ? (1000 * overlapPx(layout, drawn)) / layout.width : 1000;
    row[F.relativeWidth] = drawn && layout ? (1000 * layout.width) / drawn.width : 1000;
    row[F.relativeFont] = drawn?.fontPx && layout?.fontPx ? (1000 * layout.fontPx) / drawn.fontPx : 1000;
    row[F.folded] = folded ? 1 : 0;
  }

  function writeNeighbours({ id, previous, next, heading, runBefore, runAfter }: Candidate): void {
    row[F.previousScore] = previous ? previous.score : NONE;
    row[F.previousSize] = previous ? previous.size : NONE;
    row[F.nextScore] = next ? next.score : NONE;
    row[F.nextSize] = next ? next.size : NONE;
    row[F.nextLinkShare] = next?.linked ? (1000 * next.linked) / next.size : 0;
    row[F.headingScore] = heading ? heading.score : NONE;
    row[F.blocksSinceHeading] = heading ? id - heading.id : 0;
    row[F.densityBefore] = density(id - 4, id);
    row[F.densityAfter] = density(id + 1, id + 5);
    row[F.densityFarAfter] = density(id + 1, id + 16);
    row[F.runBefore] = runBefore;
    row[F.runAfter] = runAfter;
  }

  function writeProgress({ id, peak }: Candidate): void {
    const from = title ? title.id : 0;
    row[F.unlinkedBefore] = unlinked(0, id) * perUnlinked;
    row[F.likelyBefore] = likely.between(0, id) * perLikely;
    row[F.likelyAfter] = likely.between(id + 1, root.end) * perLikely;
    row[F.blocksSinceTitle] = title ? id - from : NONE;
    row[F.unlinkedSinceTitle] = title ? unlinked(from, id) : 0;
    row[F.linkShareSinceTitle] = title && id > from ? linkShare(from, id) : -1;
    row[F.peakSinceTitle] = id < from ? -1 : guess.gainBetween(from, peak);
    row[F.blocksSincePeak] = id < from ? -1 : id - peak;
    row[F.fallSincePeak] = id < from ? 1 : guess.gainBetween(peak, id);
    row[F.blocksSinceSummary] = summary ? id - summary.id : NONE;
    row[F.blocksToEnd] = root.end - id;
    row[F.blocksPastMain] = blocksPast(main, id);
    row[F.blocksPastProse] = blocksPast(prose.best, id);
  }

  return (candidate) => {
    const { id, region, score } = candidate;
    const { group } = region;
    const groupDensity = ((1000 / CONTENT_SCALE) * group.likely) / (group.size + 1);
    if (score < SURE_SCORE && groupDensity < SURE_GROUP_DENSITY && density(id - 4, id + 5) < SURE_NEAR_DENSITY)
      return undefined;
    if (group !== last?.group) writeGroup(region, groupDensity);
    writePlace(region, candidate.holder);
    writeSetting(region);
    for (let level = 0, outer = region.larger; level < CONTAINERS && containers[level] !== outer; level++) {
      containers[level] = outer;
      writeContainer(outer, level * PER_CONTAINER);
      outer = outer.larger;
    }
    last = region;
    writeBlock(candidate);
    writeLayout(candidate.block);
    writeNeighbours(candidate);
    writeProgress(candidate);
    return row;
  };
}
