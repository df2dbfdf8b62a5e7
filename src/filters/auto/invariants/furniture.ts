import { ADVERT_LABELS, TEASER_LABELS } from '../../../text/site-words.ts';
import type { Candidate } from '../candidate.ts';
import { SURE } from '../column.ts';
import type { Decision } from '../decision.ts';
import * as Landmark from '../landmarks.ts';
import { ENDS_IN_STOP, MIN_PARAGRAPH_SIZE } from '../text-shape.ts';
import { isControl, isMostlyLinks, isSample } from './signs.ts';

/** Such as a cookie notice. */
const NAMED_DIALOG = Landmark.DIALOG | Landmark.FURNITURE;
const MAX_DIALOG_CHARS = 1500;
const MAX_STRAY_SIZE = 150;
const MAX_SIGN_UP_CHARS = 250;
const MAX_LABEL_CHARS = 30;
const MAX_PAGER_ROWS = 3;
const MIN_COPY_CHARS = 40;
const ADVERT_LABEL = new RegExp(`^[-–— ]*(?:${ADVERT_LABELS})[-–—.: ]*$`);
const TEASER_LABEL = new RegExp(`^[^\\da-z\\xC0-\\u1FFF\\u3040-\\uD7FF]*(?:${TEASER_LABELS}) ?(?:[:：]|$)`);

export function dropBanners(decision: Decision): void {
  const { size, regions } = decision.survey;
  for (const region of regions) {
    const { tagged, named } = region.naming;
    const floats = ((tagged | named) & NAMED_DIALOG) === NAMED_DIALOG;
    if (!floats && !region.box.asksForEmail) continue;
    const limit = floats ? Math.min(MAX_DIALOG_CHARS, size.all / 2) : Math.min(MAX_SIGN_UP_CHARS, size.all / 4);
    if (size.in(region) < limit && !region.holds(decision.titleId)) decision.dropAll(region, 'boilerplate');
  }
}

/** Links or buttons in a box that is named as furniture, such as a toolbar. */
function isToolbar({ column }: Decision, candidate: Candidate): boolean {
  const { linkChars, controlChars, text } = candidate.block;
  const isNamed = candidate.isApartIn(column) && candidate.isIn(Landmark.FURNITURE | Landmark.NAV);
  return isNamed && 2 * (linkChars + controlChars) > text.length;
}

export function dropStrays(decision: Decision): void {
  if (!decision.isPlain) return;
  const { survey, column } = decision;
  const afterText = Math.max(column.end, (survey.judged.findLast(({ chance }) => chance >= SURE)?.id ?? -1) + 1);
  for (const candidate of survey.judged) {
    const { id, block, size, chance } = candidate;
    if (!candidate.isKept || isSample(block) || candidate.isIn(Landmark.NOTE)) continue;
    // A table of contents is named as furniture too, and may be all that a manual's page has.
    const isListed = block.kind === 'term' || candidate.isIn(Landmark.ITEM | Landmark.DEFINITION);
    if (decision.type === 'docs' && isListed && column.holds(id)) continue;
    const isOutside = id >= afterText || (id < column.start && isMostlyLinks(block));
    const isButton = isControl(candidate) && chance < SURE && block.kind === 'paragraph';
    if ((isOutside && size < MAX_STRAY_SIZE) || isButton || isToolbar(decision, candidate))
      candidate.drop('boilerplate');
  }
}

export function settleRepeats({ isPlain, survey, column }: Decision): void {
  if (isPlain) return;
  let lastInSection: Candidate | undefined;
  for (const copy of survey.judged) {
    const { original, previous, heading, block } = copy;
    if (original === copy || !original.isKept || block.text.length < MIN_COPY_CHARS || isSample(block)) continue;
    const hasOwnHeading = heading === previous && heading?.original.copies === 1 && heading.linked === 0;
    if ((hasOwnHeading || lastInSection === previous) && column.holds(copy.id) && !copy.isApartIn(column)) {
      lastInSection = copy;
      copy.keep();
    } else if (copy.region.group !== original.region.group && copy.chance < SURE) copy.drop('duplicate');
  }
}

const isLink = (candidate: Candidate | undefined): candidate is Candidate =>
  !!candidate && isMostlyLinks(candidate.block);

/** A sentence may link to the next page too. A pager that is drawn as a small table has its titles in rows of their own. */
function dropPager(decision: Decision, line: Candidate): void {
  const { block, shape, region } = line;
  if (block.level || shape.ending === ENDS_IN_STOP || line.size - line.linked >= MIN_PARAGRAPH_SIZE) return;
  if (block.kind !== 'row') line.drop('navigation');
  else if (region.unit && region.unit.end - region.unit.start <= MAX_PAGER_ROWS)
    decision.dropAll(region.unit, 'navigation');
}

export function dropWhatLeadsAway(decision: Decision): void {
  const { survey, type } = decision;
  // A listing is made of links to other articles, under just such labels.
  const listsArticles = type === 'listing';
  for (const line of survey.judged) {
    if (line.block.hasPagerLink) dropPager(decision, line);
    const { previous, next, block } = line;
    if (!previous?.isKept && !line.isKept && !next?.isKept && !next?.next?.isKept) continue;
    const { text, linkChars, kind } = block;
    const isLabel = text.length - linkChars <= MAX_LABEL_CHARS && linkChars !== text.length;
    if (!isLabel || isSample(block) || line === survey.title) continue;
    const label = text.slice(0, 2 * MAX_LABEL_CHARS).toLowerCase();
    // A manual's section of related pages is part of it.
    const isSeeAlso = type === 'docs' && kind === 'heading' && label.startsWith('related');
    if (kind !== 'heading' && ADVERT_LABEL.test(label)) line.drop('boilerplate');
    else if (!isSeeAlso && !listsArticles && (linkChars > 0 || isLink(next)) && TEASER_LABEL.test(label)) {
      line.drop('boilerplate');
      for (let link = next; linkChars === 0 && isLink(link); link = link.next) link.drop('boilerplate');
    }
  }
}
