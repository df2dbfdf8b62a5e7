import type { Block, Box } from '../../../page/page.ts';
import type { BoxFacts } from '../boxes.ts';
import type { Decision } from '../decision.ts';
import { isBareLink } from './signs.ts';

const BLOCKS_SEARCHED = 40;
const MAX_LINES_TO_TEXT = 4;
const MAX_LINE_CHARS = 40;
const MIN_HEADING_CHANCE = 0.1;
const MAX_LABEL_CHARS = 80;
const MAX_PRICE_CHARS = 60;
const MAX_BLOCKS_TO_PRICE = 12;

export function keepTitle(decision: Decision): void {
  if (decision.survey.title >= 0) decision.keep(decision.survey.title, 'content');
}

export function keepPrice(decision: Decision): void {
  const { blocks, survey } = decision;
  if (decision.type !== 'product' || survey.title < 0) return;
  const price = blocks
    .slice(survey.title + 1, survey.title + MAX_BLOCKS_TO_PRICE)
    .find(
      ({ id, text, linkChars }) => survey.shapes[id]?.hasPrice && text.length <= MAX_PRICE_CHARS && linkChars === 0,
    );
  if (price) decision.keep(price.id);
}

/** The first kept text in a heading's section, or -1. */
function firstKeptUnder(decision: Decision, heading: Block): number {
  const { blocks, boxes, kept, survey } = decision;
  const { id, level = 6 } = heading;
  const { larger } = decision.factsOf(heading);
  let scope = boxes[larger] as Box;
  // A heading in a header of its own, with a date or a byline, introduces what follows that header.
  if (scope.end - id <= 3 && !kept[id + 1]) scope = boxes[(survey.facts[larger] as BoxFacts).larger] as Box;
  for (let next = id + 1; next < scope.end && next < id + BLOCKS_SEARCHED; next++) {
    const other = blocks[next] as Block;
    if (other.level && other.level <= level) break;
    if (kept[next] && other.text) return next;
  }
  return -1;
}

/** Whether the kept text at `text` is what a heading introduces, and not something that merely comes after it. */
function introduces(decision: Decision, heading: Block, text: number): boolean {
  const { blocks, boxes, chances, isPlain } = decision;
  const { id } = heading;
  const { apart } = decision.factsOf(heading);
  if (apart > 0 && (boxes[apart] as Box).end <= text) return false;
  if (!isPlain && (chances[id] as number) < MIN_HEADING_CHANCE && (text > id + 1 || heading.linkChars > 0))
    return false;
  if (decision.type === 'docs') return true;
  return (
    text - id <= MAX_LINES_TO_TEXT && blocks.slice(id + 1, text).every((line) => line.text.length < MAX_LINE_CHARS)
  );
}

/** In a manual, a signature set as a heading is an entry in itself, and a list of related pages is a section. Gives its end. */
function endOfEntry(decision: Decision, heading: Block): number | undefined {
  const { blocks, boxes, chances, column } = decision;
  const { id } = heading;
  if ((chances[id] as number) < MIN_HEADING_CHANCE) return undefined;
  if (heading.linkChars > 0 && !isBareLink(heading)) return id + 1;
  const limit = Math.min((boxes[column] as Box).end, (boxes[decision.factsOf(heading).larger] as Box).end);
  let end = id + 1;
  while (end < limit && blocks[end]?.heading === id && isBareLink(blocks[end] as Block)) end++;
  return end > id + 1 && (chances[id] as number) >= 2 * MIN_HEADING_CHANCE ? end : undefined;
}

export function matchHeadingsToSections(decision: Decision): void {
  const { blocks, kept, survey, type } = decision;
  // On these pages a heading with nothing under it is the name of a card, or a slogan.
  const standsAlone = type === 'listing' || type === 'collection' || type === 'landing';
  for (let at = survey.judged.length - 1; at >= 0; at--) {
    const id = survey.judged[at] as number;
    const block = blocks[id] as Block;
    if ((block.kind !== 'heading' && block.kind !== 'term') || decision.reasons[id]) continue;
    if (decision.factsOf(block).isMenu && !kept[id + 1]) continue;
    const text = firstKeptUnder(decision, block);
    const entryEnd = text < 0 && type === 'docs' ? endOfEntry(decision, block) : undefined;
    if (text >= 0 && introduces(decision, block, text)) decision.keep(id);
    else if (entryEnd) for (let next = id; next < entryEnd; next++) decision.keep(next);
    else if (text < 0 && block.level && !standsAlone && !kept[id + 1] && block.text.length < MAX_LABEL_CHARS)
      decision.drop({ start: id, end: id + 1 }, 'boilerplate');
  }
}
