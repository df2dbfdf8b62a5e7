import type { Block, Box } from '../../page/page.ts';
import { Totals } from '../totals.ts';
import type { BoxFacts } from './boxes.ts';
import type { Decision } from './decision.ts';
import { isSample } from './invariants/signs.ts';

/** The model is sure of a block from this chance up. */
export const SURE = 0.8;
const MAX_PLAIN_LINK_SIZE = 400;
const SHORT_PAGE_SIZE = 600;

/** Whether all the links that the model drops would make no more than a few short menus. */
export function hasLittleFurniture({ kept, survey: { linked } }: Decision): boolean {
  let size = 0;
  for (let id = 0; id < kept.length && size <= MAX_PLAIN_LINK_SIZE; id++)
    if (!kept[id]) size += linked.between(id, id + 1);
  return size <= MAX_PLAIN_LINK_SIZE;
}

function hasLikeChapter({ blocks, survey: { facts }, boxes }: Decision, index: number): boolean {
  const next = blocks[(boxes[index] as Box).end];
  return !!next?.level && next.linkChars < next.text.length && (facts[index] as BoxFacts).repeats > 1;
}

/** The smallest box that holds the title and most of what is kept, or any box around it that adds text of which the model is sure. */
export function findColumn(decision: Decision): number {
  const { blocks, boxes, chances, kept, isPlain, survey } = decision;
  const { title, size, sizes } = survey;
  // On a plain site, a table or sample that is kept at all is beyond doubt.
  const sizesFrom = (least: number): Totals => {
    const sums = new Int32Array(blocks.length + 1);
    for (let id = 0, sum = 0; id < blocks.length; sums[++id] = sum)
      if ((chances[id] as number) >= least || (isPlain && kept[id] && isSample(blocks[id] as Block)))
        sum += sizes[id] as number;
    return new Totals(sums);
  };
  const [sure, likely] = [sizesFrom(SURE), sizesFrom(Math.max(decision.cutOff, 0.5))];
  const isMostlySure = sure.all > (likely.all < SHORT_PAGE_SIZE ? 0 : 0.4 * likely.all);
  const core = isMostlySure ? sure : likely.all > 0 ? likely : decision.keptSizes();
  // A generated manual may have no heading for its title.
  let column = blocks[title < 0 ? core.sums.findIndex((sum) => 2 * sum > core.all) - 1 : title]?.box ?? 0;
  const holdsMost = (box: Box): boolean => box.end - box.start > 1 && core.in(box) > 0.6 * core.all;
  while (column > 0 && !holdsMost(boxes[column] as Box)) column = (boxes[column] as Box).parent;
  for (let index = column; index > 0; ) {
    index = (boxes[index] as Box).parent;
    const [inner, outer] = [boxes[column] as Box, boxes[index] as Box];
    const addsText = 3 * (sure.in(outer) - sure.in(inner)) > size.in(outer) - size.in(inner);
    // A manual's page may hold several chapters, each with a title of its own.
    const addsChapter = decision.type === 'docs' && inner.parent === index && hasLikeChapter(decision, column);
    if (addsText || addsChapter) column = index;
  }
  return column;
}
