import type { Block, Box } from '../../../page/page.ts';
import { ADVERT_LABELS, TEASER_LABELS } from '../../../text/site-words.ts';
import type { BoxFacts } from '../boxes.ts';
import { SURE } from '../column.ts';
import type { Decision } from '../decision.ts';
import * as Landmark from '../landmarks.ts';
import { isControl, isMostlyLinks, isSample } from './signs.ts';

/** Such as a cookie notice. */
const NAMED_DIALOG = Landmark.DIALOG | Landmark.FURNITURE;
const MAX_DIALOG_CHARS = 1500;
const MAX_STRAY_SIZE = 150;
const MAX_SIGN_UP_CHARS = 250;
const MAX_LABEL_CHARS = 30;
const MIN_COPY_CHARS = 40;
const ADVERT_LABEL = new RegExp(`^[-–— ]*(?:${ADVERT_LABELS})[-–—.: ]*$`);
const TEASER_LABEL = new RegExp(`^\\W*(?:${TEASER_LABELS}) ?(?::|$)`);

export function dropBanners(decision: Decision): void {
  const { size, title, surveyed, facts } = decision.survey;
  for (let at = 0; at < surveyed.length; at++) {
    const index = surveyed[at] as number;
    const box = decision.boxes[index] as Box;
    const { tagged, named } = (facts[index] as BoxFacts).naming;
    const floats = ((tagged | named) & NAMED_DIALOG) === NAMED_DIALOG;
    if (!floats && !box.asksForEmail) continue;
    const limit = floats ? Math.min(MAX_DIALOG_CHARS, size.all / 2) : Math.min(MAX_SIGN_UP_CHARS, size.all / 4);
    if (size.in(box) < limit && (title < box.start || title >= box.end)) decision.drop(box, 'boilerplate');
  }
}

/** Links or buttons in a box that is named as furniture, such as a toolbar. */
function isToolbar(decision: Decision, block: Block): boolean {
  const { apart, landmarks } = decision.factsOf(block);
  const isNamed = apart > decision.column && (landmarks & (Landmark.FURNITURE | Landmark.NAV)) !== 0;
  return isNamed && 2 * (block.linkChars + block.controlChars) > block.text.length;
}

export function dropStrays(decision: Decision): void {
  if (!decision.isPlain) return;
  const { survey, kept, chances, blocks } = decision;
  const { start, end } = decision.boxes[decision.column] as Box;
  const afterText = Math.max(end, chances.findLastIndex((chance) => chance >= SURE) + 1);
  for (const id of survey.judged) {
    const block = blocks[id] as Block;
    if (!kept[id] || isSample(block) || decision.factsOf(block).landmarks & Landmark.NOTE) continue;
    // A table of contents is named as furniture too, and may be all that a manual's page has.
    const isListed =
      block.kind === 'term' || (decision.factsOf(block).landmarks & (Landmark.ITEM | Landmark.DEFINITION)) !== 0;
    if (decision.type === 'docs' && isListed && id >= start && id < end) continue;
    const isOutside = id >= afterText || (id < start && isMostlyLinks(block));
    const isButton = isControl(decision, block) && (chances[id] as number) < SURE && block.kind === 'paragraph';
    if ((isOutside && (survey.sizes[id] as number) < MAX_STRAY_SIZE) || isButton || isToolbar(decision, block))
      decision.drop({ start: id, end: id + 1 }, 'boilerplate');
  }
}

export function settleRepeats(decision: Decision): void {
  if (decision.isPlain) return;
  const { blocks, kept, chances, survey, column } = decision;
  const { start, end } = decision.boxes[column] as Box;
  for (let at = 0, lastInSection = -1; at < survey.judged.length; at++) {
    const id = survey.judged[at] as number;
    const first = survey.firstCopy[id] as number;
    if (first === id || !kept[first]) continue;
    const block = blocks[id] as Block;
    if (block.text.length < MIN_COPY_CHARS || isSample(block)) continue;
    const { group, apart } = decision.factsOf(block);
    const heading = blocks[id - 1] as Block;
    const hasOwnHeading = block.heading === id - 1 && survey.copies[id - 1] === 1 && heading.linkChars === 0;
    if ((hasOwnHeading || lastInSection === id - 1) && id >= start && id < end && apart <= column) {
      lastInSection = id;
      decision.keep(id);
    } else if (group !== decision.factsOf(blocks[first] as Block).group && (chances[id] as number) < SURE)
      decision.drop({ start: id, end: id + 1 }, 'duplicate');
  }
}

export function dropLabelledAdverts(decision: Decision): void {
  const { blocks, kept, survey } = decision;
  const isLink = (block: Block | undefined): boolean => !!block && isMostlyLinks(block);
  for (let at = 0; at < survey.judged.length; at++) {
    const id = survey.judged[at] as number;
    if (!kept[id - 1] && !kept[id] && !kept[id + 1] && !kept[id + 2]) continue;
    const block = blocks[id] as Block;
    const { text, linkChars, kind } = block;
    if (
      text.length - linkChars > MAX_LABEL_CHARS ||
      linkChars === text.length ||
      isSample(block) ||
      id === survey.title
    )
      continue;
    const label = text.slice(0, 2 * MAX_LABEL_CHARS).toLowerCase();
    // A manual's section of related pages is part of it.
    const isSeeAlso = decision.type === 'docs' && kind === 'heading' && label.startsWith('related');
    let end = id;
    if (kind !== 'heading' && ADVERT_LABEL.test(label)) end = id + 1;
    else if (!isSeeAlso && (linkChars > 0 || isLink(blocks[id + 1])) && TEASER_LABEL.test(label)) {
      for (end = id + 1; linkChars === 0 && isLink(blocks[end]); ) end++;
    }
    decision.drop({ start: id, end }, 'boilerplate');
  }
}
