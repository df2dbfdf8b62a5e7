import type { Totals } from '../../totals.ts';
import type { Candidate } from '../candidate.ts';
import type { Decision } from '../decision.ts';
import * as Landmark from '../landmarks.ts';
import { ELSEWHERE, linkTargets, OPENING } from '../links.ts';
import type { Region } from '../regions.ts';
import { ENDS_IN_STOP, MIN_PARAGRAPH_SIZE } from '../text-shape.ts';
import { hostOf } from './flow.ts';
import { isBareLink, isControl, isMenuLine, isMostlyLinks, isSample, isTask } from './signs.ts';

const MIN_CHANCE_ABOVE_TITLE = 0.05;
const MIN_CHANCE_ON_BUSY_SITES = 0.02;
const MIN_CHANCE_IN_CARD = 0.3;
const MAX_BLOCKS_IN_PANEL = 12;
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
  paragraph: { between: 0.2, beyond: 1 },
  aside: { between: 0.03, beyond: 0.04 },
  sentence: { between: 0.2, beyond: 0.2 },
  line: { between: 0.35, beyond: 0.35 },
  link: NEVER,
  citation: { between: 0.12, beyond: 0.35 },
};

function isNumbered({ survey: { page } }: Decision, { box }: Candidate): boolean {
  return (box.number ?? page.boxes[box.parent]?.number) !== undefined;
}

/** A heading in a small box with the lines under it, such as a box of facts, is a list in all but markup. */
function isInPanel({ region: { parent }, heading }: Candidate): boolean {
  if (!parent || heading?.id !== parent.start) return false;
  return parent.end - parent.start <= MAX_BLOCKS_IN_PANEL && heading.linked === 0 && heading.block.level !== 1;
}

function chancesNeeded(decision: Decision, candidate: Candidate, isPlain: boolean): Needed {
  const needed = isPlain ? ON_PLAIN_SITES : ON_BUSY_SITES;
  const { block, shape } = candidate;
  const { metadata, thread } = decision.survey.page;
  if (block.kind === 'code' || block.kind === 'math') return ALWAYS;
  if (decision.type === 'docs' ? isMenuLine(block) : isMostlyLinks(block)) {
    const leadsElsewhere = linkTargets(metadata.url)(block.content) % OPENING === ELSEWHERE;
    return leadsElsewhere && !candidate.isIn(Landmark.ASIDE) ? needed.citation : needed.link;
  }
  if (isNumbered(decision, candidate) && candidate.isIn(Landmark.FOOTER)) return ALWAYS;
  if (candidate.isIn(Landmark.ASIDE)) return needed.aside;
  if (block.kind === 'row' || candidate.isIn(STRUCTURE)) return needed.structure;
  if (shape.size >= MIN_PARAGRAPH_SIZE) return needed.paragraph;
  // The lines between posts are their trimmings.
  if (decision.type === 'thread' && thread) return NEVER;
  if (block.linkChars > 0) return needed.line;
  const isTableNote = candidate.previous?.isKept && candidate.previous.block.kind === 'row';
  if (isTableNote || isInPanel(candidate)) return needed.structure;
  return shape.ending === ENDS_IN_STOP ? needed.sentence : needed.line;
}

/** In the column, a box that is named as a sidebar but holds words and few links is a note by the author. */
function isAuthorsAside(decision: Decision, kept: Totals, candidate: Candidate): boolean {
  const { survey, column } = decision;
  const { apart, landmarks } = candidate.region;
  const opened = landmarks & ~column.landmarks & Landmark.APART;
  const isManual = decision.type === 'docs';
  const isReference = isNumbered(decision, candidate);
  // A manual's comments are the author's, a form may only hold a list to tick off, and a footer the numbered references.
  const harmless =
    Landmark.ASIDE |
    (isManual ? Landmark.COMMENTS : 0) |
    (isTask(candidate) ? Landmark.FORM : 0) |
    (isReference ? Landmark.FOOTER : 0);
  if (!apart || !opened || opened & ~harmless) return false;
  const outer = apart.parent?.apart;
  if (outer && outer.index > column.index && !(outer.landmarks & Landmark.ASIDE)) return false;
  if (opened === Landmark.COMMENTS) return !isMenuLine(candidate.block);
  const { start, end } = apart;
  // After the last of the text, a box with a link or button to press is an appeal, unless it is built like earlier notes.
  const isBeside =
    isManual ||
    isReference ||
    !decision
      .within({ start: Math.max(start, end - BLOCKS_IN_APPEAL), end })
      .some((line) => isBareLink(line.block) || isControl(line)) ||
    kept.between(end, column.end) > 0 ||
    apart.group.start < start;
  return isBeside && 5 * survey.linked.in(apart) < 3 * survey.size.in(apart);
}

/** The text of a card whose link has been dropped goes with that link. */
function isBlurb({ candidates, type }: Decision, { region: { card } }: Candidate): boolean {
  const first = card?.start ? candidates[card.start] : undefined;
  const link = first?.block.kind === 'image' ? first.next : first;
  return type === 'article' && !!link && isBareLink(link.block) && !link.isKept;
}

/** The region of kept text that a block would be a hole in. */
function textAround(decision: Decision, kept: Totals, candidate: Candidate, isPlain: boolean): Region | undefined {
  const { survey, column } = decision;
  const host = hostOf(candidate, kept);
  if (!host) return isAuthorsAside(decision, kept, candidate) ? column : undefined;
  if (isPlain) return isBlurb(decision, candidate) ? undefined : column;
  const isDense = (region: Region): boolean => 2 * kept.in(region) > survey.size.in(region) - survey.linked.in(region);
  if (host === candidate.region.parent && isInPanel(candidate) && isDense(host.larger)) return host.larger;
  if (isDense(host) || candidate.block.kind === 'code') return host;
  // A card of mostly short lines is still part of the text that it has its heading from, or that it stands in.
  if (candidate.chance < MIN_CHANCE_IN_CARD) return undefined;
  const first = decision.candidates[host.start];
  return first?.block.level && first.isKept ? host : isDense(host.larger) ? host.larger : undefined;
}

export function closeHoles(decision: Decision): void {
  const { survey, column, titleId } = decision;
  const kept = decision.keptSizes();
  // A plain column that the site's own last lines follow, or that is marked as the main one, is content to its end.
  const isBounded = (column.landmarks & Landmark.MAIN) !== 0 || column.end < survey.root.end;
  const lastMenu = survey.page.blocks.slice(0, Math.max(titleId, 0)).findLastIndex(isMenuLine);
  for (const candidate of decision.undecided()) {
    const { id, block, chance } = candidate;
    const isHopeless = chance < MIN_CHANCE_ON_BUSY_SITES && !isSample(block) && !isNumbered(decision, candidate);
    if (isHopeless && !decision.isPlain) continue;
    if ((!column.holds(id) && block.kind !== 'code') || block.kind === 'heading' || isControl(candidate)) continue;
    if (candidate.isIn(Landmark.NAV & ~column.landmarks) && !isSample(block)) continue;
    const isPlain = decision.isPlain && column.holds(id);
    if (id < titleId && (!isPlain || chance < MIN_CHANCE_ABOVE_TITLE || id <= lastMenu)) continue;
    const { between, beyond } = chancesNeeded(decision, candidate, isPlain);
    const text = chance >= between ? textAround(decision, kept, candidate, isPlain) : undefined;
    if (!text) continue;
    const goesOn =
      kept.between(id, text.end) > 0 || (isPlain && isBounded && !isMostlyLinks(block) && !isMenuLine(block));
    if (chance >= beyond || (goesOn && kept.between(text.start, id) > 0)) candidate.keep();
  }
}
