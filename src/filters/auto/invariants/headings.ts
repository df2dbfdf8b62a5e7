import type { Candidate } from '../candidate.ts';
import { SURE } from '../column.ts';
import type { Decision } from '../decision.ts';
import { isList } from '../page-type.ts';
import { ENDS_IN_QUESTION } from '../text-shape.ts';
import { isBareLink, isMenuLine } from './signs.ts';

const BLOCKS_SEARCHED = 40;
const MAX_LINES_TO_TEXT = 4;
const MAX_LINE_CHARS = 80;
const MIN_HEADING_CHANCE = 0.1;
const MAX_LABEL_CHARS = 80;
const MAX_PRICE_CHARS = 60;
const MAX_BLOCKS_TO_PRICE = 12;

export function keepTitle({ survey }: Decision): void {
  survey.title?.keep('content');
}

export function keepPrice(decision: Decision): void {
  const { type, titleId } = decision;
  if (type !== 'product' || titleId < 0) return;
  decision
    .within({ start: titleId + 1, end: titleId + MAX_BLOCKS_TO_PRICE })
    .find(({ shape, block }) => shape.hasPrice && block.text.length <= MAX_PRICE_CHARS && block.linkChars === 0)
    ?.keep();
}

/** The first kept text in a heading's section. */
function firstKeptUnder({ id, block: { level = 6 }, region: { larger }, next }: Candidate): Candidate | undefined {
  // A heading in a header of its own, with a date or a byline, introduces what follows that header.
  const { end } = larger.end - id <= 3 && !next?.isKept ? larger.larger : larger;
  for (let other = next; other && other.id < end && other.id < id + BLOCKS_SEARCHED; other = other.next) {
    if (other.block.level && other.block.level <= level) break;
    if (other.isKept && other.block.text) return other;
  }
  return undefined;
}

/** Whether the kept text is what a heading introduces, and not something that merely comes after it. */
function introduces(decision: Decision, { id, region: { apart }, chance, block }: Candidate, text: Candidate): boolean {
  if (apart && apart.end <= text.id) return false;
  // A site's name stands above all its pages.
  if (id < decision.column.start && id < decision.titleId) return false;
  if (!decision.isPlain && chance < MIN_HEADING_CHANCE && (text.id > id + 1 || block.linkChars > 0)) return false;
  if (decision.type === 'docs') return true;
  return (
    text.id - id <= MAX_LINES_TO_TEXT &&
    decision.within({ start: id + 1, end: text.id }).every((line) => line.block.text.length < MAX_LINE_CHARS)
  );
}

/** In a manual, a signature set as a heading is an entry in itself, and a list of related pages is a section. */
function entryOf({ column }: Decision, heading: Candidate): Candidate[] {
  const { chance, block, region } = heading;
  if (chance < MIN_HEADING_CHANCE) return [];
  const entry = [heading];
  if (block.linkChars > 0 && !isBareLink(block)) return entry;
  const end = Math.min(column.end, region.larger.end);
  for (let line = heading.next; line?.heading === heading && line.id < end && isMenuLine(line.block); line = line.next)
    entry.push(line);
  return entry.length > 1 && chance >= 2 * MIN_HEADING_CHANCE ? entry : [];
}

/** A manual sets lines that head nothing as headings too: its authors, or what kind of thing a page is about. */
function isLineOfText({ column }: Decision, { id, chance, linked, region, next }: Candidate): boolean {
  return chance >= MIN_HEADING_CHANCE && linked === 0 && !region.apart && column.holds(id) && !!next?.isKept;
}

export function matchHeadingsToSections(decision: Decision): void {
  const { survey, type } = decision;
  // In a list, a heading with nothing under it is the name of a card, or a slogan.
  const standsAlone = isList(type);
  for (const heading of survey.judged.toReversed()) {
    const { block, next } = heading;
    if ((block.kind !== 'heading' && block.kind !== 'term') || heading.reason) continue;
    if (heading.region.isMenu && !next?.isKept) continue;
    const text = firstKeptUnder(heading);
    if (text) {
      if (introduces(decision, heading, text)) heading.keep();
      continue;
    }
    if (type === 'docs') for (const line of entryOf(decision, heading)) line.keep();
    // A question that nothing answers headed a form or buttons.
    if (decision.isPlain && heading.chance >= SURE && heading.shape.ending !== ENDS_IN_QUESTION) continue;
    if (type === 'docs' && isLineOfText(decision, heading)) heading.keep();
    if (block.level && !standsAlone && !next?.isKept && block.text.length < MAX_LABEL_CHARS)
      heading.drop('boilerplate');
  }
}
