import type { Box } from '../../../page/page.ts';
import type { Decision } from '../decision.ts';

const MAX_BLOCKS_PER_ITEM = 3;

function itemsIn(boxes: Box[], list: number): number {
  const { end } = boxes[list] as Box;
  let items = 0;
  for (let index = list + 1; index < boxes.length && (boxes[index] as Box).start < end; index++)
    if ((boxes[index] as Box).role === 'item') items++;
  return items;
}

/** A list of cards, or a page laid out as a list or quote, is not one thing to read. */
function isUnit({ boxes, survey }: Decision, index: number): boolean {
  const { role, start, end, parent } = boxes[index] as Box;
  if (role === 'table' || role === 'callout') return true;
  if (role === 'list') return end - start <= MAX_BLOCKS_PER_ITEM * itemsIn(boxes, index);
  return role === 'quote' && end - start < 12 && survey.title < start && boxes[parent]?.role !== 'quote';
}

/** Lists, tables, quotes and callouts are kept whole or not at all. */
export function mendUnits(decision: Decision): void {
  const { boxes, survey } = decision;
  let covered = 0;
  for (let at = 0, { notable } = survey; at < notable.length; at++) {
    const index = notable[at] as number;
    const { role, start, end } = boxes[index] as Box;
    if (!role || start < covered || end - start < 2) continue;
    const size = survey.size.between(start, end);
    const keptSize = decision.keptSize(start, end);
    const isSplit = keptSize > 0 && keptSize < size;
    if (isSplit && !isUnit(decision, index)) continue;
    covered = end;
    if (isSplit) decision.set(start, end, keptSize > size / 2 || decision.chanceIn(start, end) >= decision.cutOff);
  }
}
