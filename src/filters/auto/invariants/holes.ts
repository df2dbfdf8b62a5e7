import type { Block, Box } from '../../../page/page.ts';
import type { Totals } from '../../totals.ts';
import type { BoxFacts } from '../boxes.ts';
import type { Decision } from '../decision.ts';
import * as Landmark from '../landmarks.ts';
import { ELSEWHERE, linkTargets, OPENING } from '../links.ts';
import { ENDS_IN_STOP, MIN_PARAGRAPH_SIZE, type TextShape } from '../text-shape.ts';
import { hostOf } from './flow.ts';
import { isBareLink, isControl, isMenuLine, isMostlyLinks, isSample, isTask } from './signs.ts';

const MIN_CHANCE_ABOVE_TITLE = 0.05;
const MIN_CHANCE_ON_BUSY_SITES = 0.02;
const MIN_CHANCE_UNDER_HEADING = 0.3;
const BLOCKS_IN_APPEAL = 8;
const STRUCTURE = Landmark.NOTE | Landmark.QUOTE | Landmark.ITEM | Landmark.DEFINITION;

/** The least chance at which a block among kept text is kept too: between kept blocks, and beyond the last of them. */
interface Needed {
  between: number;
  beyond: number;
}

const ALWAYS: Needed = { between: 0, beyond: 0 };
const NEVER: Needed = { between: 1, beyond: 1 };
const ON_PLAIN_SITES = {
  structure: { between: 0, beyond: 0.01 },
  paragraph: { between: 0, beyond: 0.04 },
  aside: ALWAYS,
  sentence: { between: 0, beyond: 0.04 },
  line: { between: 0, beyond: 0.04 },
  link: { between: 0.05, beyond: 1 },
  citation: { between: 0.05, beyond: 0.25 },
};
const ON_BUSY_SITES = {
  structure: { between: 0.1, beyond: 0.3 },
  paragraph: { between: 0.3, beyond: 1 },
  aside: { between: 0.03, beyond: 0.04 },
  sentence: { between: 0.2, beyond: 0.2 },
  line: { between: 0.35, beyond: 0.35 },
  link: NEVER,
  citation: { between: 0.12, beyond: 0.35 },
};

function isNumbered({ boxes }: Decision, block: Block): boolean {
  const { number, parent } = boxes[block.box] as Box;
  return (number ?? boxes[parent]?.number) !== undefined;
}

function chancesNeeded(decision: Decision, block: Block, isPlain: boolean): Needed {
  const needed = isPlain ? ON_PLAIN_SITES : ON_BUSY_SITES;
  if (block.kind === 'code' || block.kind === 'math') return ALWAYS;
  const { landmarks } = decision.factsOf(block);
  const { size, ending } = decision.survey.shapes[block.id] as TextShape;
  if (decision.type === 'docs' ? isMenuLine(block) : isMostlyLinks(block)) {
    const leadsElsewhere = linkTargets(decision.survey.page.metadata.url)(block.content) % OPENING === ELSEWHERE;
    return leadsElsewhere && !(landmarks & Landmark.ASIDE) ? needed.citation : needed.link;
  }
  if (isNumbered(decision, block) && landmarks & Landmark.FOOTER) return ALWAYS;
  if (landmarks & Landmark.ASIDE) return needed.aside;
  if (block.kind === 'row' || landmarks & STRUCTURE) return needed.structure;
  if (size >= MIN_PARAGRAPH_SIZE) return needed.paragraph;
  // The lines between posts are their trimmings.
  if (decision.type === 'thread' && decision.survey.page.thread) return NEVER;
  return ending === ENDS_IN_STOP && block.linkChars === 0 ? needed.sentence : needed.line;
}

/** In the column, a box that is named as a sidebar but holds words and few links is a note by the author. */
function isAuthorsAside(decision: Decision, kept: Totals, block: Block): boolean {
  const { survey, boxes, column } = decision;
  const { apart, landmarks } = decision.factsOf(block);
  const box = boxes[apart] as Box;
  const outer = survey.facts[box.parent]?.apart ?? 0;
  const opened = landmarks & ~(survey.facts[column]?.landmarks ?? 0) & Landmark.APART;
  const isManual = decision.type === 'docs';
  const isReference = isNumbered(decision, block);
  // A manual's comments are the author's, a form may only hold a list to tick off, and a footer the numbered references.
  const harmless =
    Landmark.ASIDE |
    (isManual ? Landmark.COMMENTS : 0) |
    (isTask(decision, block) ? Landmark.FORM : 0) |
    (isReference ? Landmark.FOOTER : 0);
  if (!opened || opened & ~harmless) return false;
  if (outer > column && !((survey.facts[outer] as BoxFacts).landmarks & Landmark.ASIDE)) return false;
  // After the last of the text, a box with a link or button to press is an appeal, unless it is built like earlier notes.
  const isBeside =
    isManual ||
    isReference ||
    !decision.blocks
      .slice(Math.max(box.start, box.end - BLOCKS_IN_APPEAL), box.end)
      .some((line) => isBareLink(line) || isControl(decision, line)) ||
    kept.between(box.end, (boxes[column] as Box).end) > 0 ||
    (survey.facts[apart] as BoxFacts).group.start < box.start;
  if (opened === Landmark.COMMENTS) return !isMenuLine(block);
  return isBeside && 5 * survey.linked.in(box) < 3 * survey.size.in(box);
}

/** The text of a card whose link has been dropped goes with that link. */
function isBlurb(decision: Decision, block: Block): boolean {
  const { blocks, boxes, kept, type } = decision;
  const { start = 0 } = boxes[decision.factsOf(block).card] ?? {};
  const link = blocks[start]?.kind === 'image' ? blocks[start + 1] : blocks[start];
  return type === 'article' && start > 0 && !!link && isBareLink(link) && !kept[link.id];
}

/** The box of kept text that a block would be a hole in. */
function textAround(decision: Decision, kept: Totals, block: Block, isPlain: boolean): Box | undefined {
  const { survey, boxes, column } = decision;
  const host = hostOf(decision, kept, block);
  if (!host) return isAuthorsAside(decision, kept, block) ? boxes[column] : undefined;
  if (isPlain) return isBlurb(decision, block) ? undefined : boxes[column];
  const isDense = 2 * kept.in(host) > survey.size.in(host) - survey.linked.in(host);
  const hasKeptHeading = !!decision.blocks[host.start]?.level && decision.kept[host.start] === 1;
  if (hasKeptHeading && (decision.chances[block.id] as number) >= MIN_CHANCE_UNDER_HEADING) return host;
  return isDense || block.kind === 'code' ? host : undefined;
}

export function closeHoles(decision: Decision): void {
  const { survey, chances, boxes, blocks } = decision;
  const kept = decision.keptSizes();
  const column = boxes[decision.column] as Box;
  // A plain column that the site's own last lines follow, or that is marked as the main one, is content to its end.
  const isMain = ((survey.facts[decision.column] as BoxFacts).landmarks & Landmark.MAIN) !== 0;
  const isBounded = isMain || column.end < blocks.length;
  const lastMenu = blocks.slice(0, Math.max(survey.title, 0)).findLastIndex(isMenuLine);
  for (const block of decision.undecided()) {
    const { id, kind } = block;
    const chance = chances[id] as number;
    if (chance < MIN_CHANCE_ON_BUSY_SITES && !decision.isPlain && !isSample(block)) continue;
    const isInColumn = id >= column.start && id < column.end;
    if ((!isInColumn && kind !== 'code') || kind === 'heading' || isControl(decision, block)) continue;
    const isPlain = decision.isPlain && isInColumn;
    if (id < survey.title && (!isPlain || chance < MIN_CHANCE_ABOVE_TITLE || id <= lastMenu)) continue;
    const { between, beyond } = chancesNeeded(decision, block, isPlain);
    const text = chance >= between ? textAround(decision, kept, block, isPlain) : undefined;
    if (!text) continue;
    const goesOn =
      kept.between(id, text.end) > 0 || (isPlain && isBounded && !isMostlyLinks(block) && !isMenuLine(block));
    if (chance >= beyond || (goesOn && kept.between(text.start, id) > 0)) decision.keep(id);
  }
}
