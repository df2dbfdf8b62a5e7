import type { Span } from '../../../page/page.ts';
import type { Totals } from '../../totals.ts';
import type { Candidate } from '../candidate.ts';
import type { Decision } from '../decision.ts';
import type { Group, Region } from '../regions.ts';
import { ENDS_IN_COLON } from '../text-shape.ts';
import { isBareLink, isControl, isMostlyLinks } from './signs.ts';

const MAX_BLOCKS_PER_ITEM = 3;
const MIN_LEAD_IN_SIZE = 20;
const MAX_BLOCKS_IN_SHORT_LIST = 12;

/** The nearest region around a block that holds kept text; or none, if the way there leads out of one that is set apart. */
export function hostOf(candidate: Candidate, kept: Totals): Region | undefined {
  let host = candidate.region;
  while (host.parent && kept.in(host) === 0) host = host.larger;
  return candidate.isApartIn(host) ? undefined : host;
}

export function keepLikeSiblings(decision: Decision): void {
  // By how much three fifths of a group's text are kept, and most of what is kept is links.
  const tallies = new Map<Group, { lead: number; linkLead: number }>();
  for (const { region, isKept, size, block } of decision.survey.judged) {
    const tally = tallies.get(region.group) ?? { lead: 0, linkLead: 0 };
    tallies.set(region.group, tally);
    tally.lead += (isKept ? 2 : -3) * size;
    if (isKept) tally.linkLead += isMostlyLinks(block) ? 1 : -1;
  }
  for (const candidate of decision.undecided()) {
    const { id, region, block } = candidate;
    const tally = tallies.get(region.group);
    if (!tally || tally.lead <= 0 || block.kind === 'heading' || isControl(candidate)) continue;
    const isOddLink = isMostlyLinks(block) && tally.linkLead <= 0 && (!region.unit || isBareLink(block));
    if (!isOddLink && decision.column.holds(id)) candidate.keep();
  }
}

/** A list of cards, or a page laid out as a list or quote, is not one thing to read. */
function isOneThing({ survey: { page }, titleId }: Decision, { box, index, start, end }: Region): boolean {
  if (box.role !== 'list') return box.role !== 'quote' || (titleId < start && box.tag === 'blockquote');
  let items = 0;
  for (let inner = index + 1; (page.boxes[inner]?.start ?? end) < end; inner++)
    if (page.boxes[inner]?.role === 'item') items++;
  return end - start <= MAX_BLOCKS_PER_ITEM * items;
}

function keepAll(decision: Decision, span: Span): void {
  for (const candidate of decision.within(span)) if (!isControl(candidate)) candidate.keep();
}

export function keepUnitsWhole(decision: Decision): void {
  const { survey } = decision;
  const kept = decision.keptSizes();
  let covered = 0;
  for (const unit of survey.regions) {
    if (unit.unit !== unit || unit.start < covered) continue;
    const size = survey.size.in(unit);
    const isSplit = kept.in(unit) > 0 && kept.in(unit) < size;
    if (!isSplit || !isOneThing(decision, unit)) continue;
    covered = unit.end;
    const likely = decision.within(unit).reduce((sum, { chance, size }) => sum + chance * size, 0);
    if (kept.in(unit) > (decision.isPlain ? 0.2 : 0.4) * size || likely >= decision.cutOff * size)
      keepAll(decision, unit);
    else if (2 * survey.linked.in(unit) > size) decision.dropAll(unit, 'link-heavy');
  }
}

/** A short list that stands beside a paragraph, with no name or wrapper of its own, is the author's. */
function isListAfter({ id, box: paragraph }: Candidate, { box: { role, names, parent }, start, end }: Region): boolean {
  const isBeside = start > id && paragraph.tag === 'p' && paragraph.parent === parent;
  return isBeside && role === 'list' && !names && end - start <= MAX_BLOCKS_IN_SHORT_LIST;
}

/** A block; and if it is a link, the like links that follow it. */
function keepRun(first: Candidate): void {
  first.keep();
  let line: Candidate | undefined = first;
  for (; line && line.id < first.id + MAX_BLOCKS_IN_SHORT_LIST; line = line.next) {
    if (!isBareLink(line.block) || line.region.group !== first.region.group) break;
    line.keep();
  }
}

export function keepWhatIsIntroduced(decision: Decision): void {
  for (const leadIn of decision.survey.judged) {
    const { id, shape, next } = leadIn;
    if (!shape.ending || !leadIn.isKept || !next || shape.size < MIN_LEAD_IN_SIZE) continue;
    const { unit, apart } = next.region;
    if (shape.ending !== ENDS_IN_COLON && !(unit && isListAfter(leadIn, unit))) continue;
    if (apart && apart.start > id) continue;
    if (unit && unit.start > id) keepAll(decision, unit);
    else if (next.block.kind !== 'heading' && !isControl(next)) keepRun(next);
  }
}
