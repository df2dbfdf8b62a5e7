import type { Block, Box } from '../../../page/page.ts';
import type { Totals } from '../../totals.ts';
import type { BoxFacts } from '../boxes.ts';
import type { Decision } from '../decision.ts';
import { ENDS_IN_COLON, type TextShape } from '../text-shape.ts';
import { isBareLink, isControl, isMostlyLinks } from './signs.ts';

const MAX_BLOCKS_PER_ITEM = 3;
const MIN_LEAD_IN_SIZE = 20;
const MAX_BLOCKS_IN_SHORT_LIST = 12;

/** The nearest box around a block that holds kept text; or none, if the way there leads out of a box that is set apart. */
export function hostOf(decision: Decision, kept: Totals, block: Block): Box | undefined {
  const { boxes, survey } = decision;
  const own = decision.factsOf(block);
  let { index } = own;
  while (index > 0 && kept.in(boxes[index] as Box) === 0) index = (survey.facts[index] as BoxFacts).larger;
  return own.apart > index ? undefined : boxes[index];
}

export function keepLikeSiblings(decision: Decision): void {
  const { blocks, kept, survey } = decision;
  const { judged, sizes, groups } = survey;
  // For each group: whether three fifths of its text are kept, and whether most of what is kept is links.
  const leads = new Int32Array(groups.length);
  const linkLeads = new Int32Array(groups.length);
  for (let at = 0; at < judged.length; at++) {
    const id = judged[at] as number;
    const block = blocks[id] as Block;
    const { index } = decision.factsOf(block).group;
    (leads[index] as number) += (kept[id] ? 2 : -3) * (sizes[id] as number);
    if (kept[id]) (linkLeads[index] as number) += isMostlyLinks(block) ? 1 : -1;
  }
  const column = decision.boxes[decision.column] as Box;
  for (const block of decision.undecided()) {
    const { index } = decision.factsOf(block).group;
    if ((leads[index] as number) <= 0 || block.kind === 'heading' || isControl(decision, block)) continue;
    if (
      isMostlyLinks(block) &&
      (linkLeads[index] as number) <= 0 &&
      !(decision.factsOf(block).unit && !isBareLink(block))
    )
      continue;
    if (block.id < column.start || block.id >= column.end) continue;
    decision.keep(block.id);
  }
}

/** A list of cards, or a page laid out as a list or quote, is not one thing to read. */
function isUnit({ boxes, survey }: Decision, index: number): boolean {
  const { role, start, end } = boxes[index] as Box;
  if (role !== 'list') return role !== 'quote' || (survey.title < start && boxes[index]?.tag === 'blockquote');
  let items = 0;
  for (let inner = index + 1; inner < boxes.length && (boxes[inner] as Box).start < end; inner++)
    if ((boxes[inner] as Box).role === 'item') items++;
  return end - start <= MAX_BLOCKS_PER_ITEM * items;
}

function keepAll(decision: Decision, { start, end }: Box): void {
  for (let id = start; id < end; id++) if (!isControl(decision, decision.blocks[id] as Block)) decision.keep(id);
}

export function keepUnitsWhole(decision: Decision): void {
  const { boxes, survey, chances } = decision;
  const kept = decision.keptSizes();
  for (let at = 0, covered = 0; at < survey.surveyed.length; at++) {
    const index = survey.surveyed[at] as number;
    const box = boxes[index] as Box;
    if ((survey.facts[index] as BoxFacts).unit !== index || box.start < covered) continue;
    const size = survey.size.in(box);
    const isSplit = kept.in(box) > 0 && kept.in(box) < size;
    if (!isSplit || !isUnit(decision, index)) continue;
    covered = box.end;
    let likely = 0;
    for (let id = box.start; id < box.end; id++) likely += (chances[id] as number) * (survey.sizes[id] as number);
    if (kept.in(box) > (decision.isPlain ? 0.2 : 0.4) * size || likely >= decision.cutOff * size)
      keepAll(decision, box);
    else if (2 * survey.linked.in(box) > size) decision.drop(box, 'link-heavy');
  }
}

/** A short list that stands beside a paragraph, with no name or wrapper of its own, is the author's. */
function isListAfter({ blocks, boxes }: Decision, id: number, { role, names, parent, start, end }: Box): boolean {
  const paragraph = boxes[(blocks[id] as Block).box] as Box;
  const isBeside = start > id && paragraph.tag === 'p' && paragraph.parent === parent;
  return isBeside && role === 'list' && !names && end - start <= MAX_BLOCKS_IN_SHORT_LIST;
}

/** A block; and if it is a link, the like links that follow it. */
function keepRun(decision: Decision, first: Block): void {
  const { group } = decision.factsOf(first);
  decision.keep(first.id);
  for (const line of isBareLink(first) ? decision.blocks.slice(first.id, first.id + MAX_BLOCKS_IN_SHORT_LIST) : []) {
    if (!isBareLink(line) || decision.factsOf(line).group !== group) break;
    decision.keep(line.id);
  }
}

export function keepWhatIsIntroduced(decision: Decision): void {
  const { blocks, boxes, kept, survey } = decision;
  for (let at = 0; at < survey.judged.length; at++) {
    const id = survey.judged[at] as number;
    const { ending, size } = survey.shapes[id] as TextShape;
    const next = blocks[id + 1];
    if (!ending || !kept[id] || !next || size < MIN_LEAD_IN_SIZE) continue;
    const { unit, apart } = decision.factsOf(next);
    if (ending !== ENDS_IN_COLON && !(unit && isListAfter(decision, id, boxes[unit] as Box))) continue;
    if (apart && (boxes[apart] as Box).start > id) continue;
    if (unit && (boxes[unit] as Box).start > id) keepAll(decision, boxes[unit] as Box);
    else if (next.kind !== 'heading' && !isControl(decision, next)) keepRun(decision, next);
  }
}
