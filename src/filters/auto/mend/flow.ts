import type { Block, Box } from '../../../page/page.ts';
import { Totals } from '../../totals.ts';
import type { Decision } from '../decision.ts';
import { isClutterBox } from './clutter.ts';
import { hasUnlinkedWords } from './links.ts';

const MAX_CLIMB = 10;
/** A reference nests its entries in lists and sections. */
const MAX_CLIMB_IN_MANUAL = 16;
const MIN_BODY_CHARS = 200;

/** How much running text each box has as its own children. */
function findBodies({ blocks, boxes, survey, kept }: Decision): Int32Array {
  const prose = new Int32Array(boxes.length);
  for (let id = 0; id < blocks.length; id++) {
    if (!kept[id]) continue;
    const block = blocks[id] as Block;
    const box = boxes[block.box] as Box;
    if (block.kind !== 'paragraph' || box.role === 'item') continue;
    const holder = box.end - box.start === 1 ? box.parent : block.box;
    prose[holder] = (prose[holder] ?? 0) + (survey.sizes[block.id] as number);
  }
  return prose;
}

/** The smallest box that holds the title and most of what is kept, if little else is in it. */
function findColumn({ blocks, boxes, survey, kept, type }: Decision): number {
  const content = Totals.of(blocks, ({ id }) => (kept[id] ? (survey.sizes[id] as number) : 0));
  // A generated manual may have no heading for its title.
  const opening = survey.title < 0 && type === 'docs' ? kept.indexOf(1) : survey.title;
  let index = blocks[opening]?.box ?? 0;
  while (index > 0 && content.in(boxes[index] as Box) <= 0.55 * content.all) index = (boxes[index] as Box).parent;
  // Sections that follow, with no menu among them, belong to the same column.
  for (let box = boxes[index] as Box; box.parent > 0; box = boxes[index] as Box) {
    const outer = boxes[box.parent] as Box;
    const added = survey.size.in(outer) - survey.size.in(box);
    if (outer.start < box.start - 1 || survey.linked.in(outer) - survey.linked.in(box) > 0.2 * added) break;
    index = box.parent;
  }
  const box = boxes[index] as Box;
  const share = content.in(box) / survey.size.in(box);
  // A manual may have nothing around it, and the model doubts many of its short lines.
  const isColumn = type === 'docs' ? share > 0.33 : share > 0.5 && box.end - box.start < blocks.length;
  return index > 0 && isColumn ? index : -1;
}

/** The way from a block up to running text or the main column, unless it leads through clutter. */
function bodyAround({ boxes, survey, type }: Decision, bodies: Int32Array, column: number, block: Block): number {
  let steps = type === 'docs' ? MAX_CLIMB_IN_MANUAL : MAX_CLIMB;
  for (let index = block.box; steps > 0 && index > 0; steps--, index = (boxes[index] as Box).parent) {
    if ((bodies[index] as number) >= MIN_BODY_CHARS || index === column) return index;
    if (isClutterBox(survey, index)) break;
  }
  return -1;
}

/** Samples, tables, lists, callouts and definitions: short on words, and what readers miss most. */
function isStructured({ boxes }: Decision, block: Block): boolean {
  if (block.kind === 'row' || block.kind === 'term') return true;
  for (let box = boxes[block.box], steps = 0; box && steps < 3; box = boxes[box.parent], steps++) {
    if (box.role === 'callout' || box.role === 'item' || box.role === 'quote' || box.tag === 'dd') return true;
  }
  return false;
}

/** The chance at which a block inside running text or the main column is kept. `enclosed` is between kept blocks. */
function chanceNeeded(decision: Decision, block: Block, enclosed: boolean): number {
  const { isSimple, survey } = decision;
  const isManual = decision.type === 'docs';
  if (block.kind === 'code' || block.kind === 'math') return 0;
  if (block.linkChars > 0.6 * block.text.length)
    return !enclosed ? 1 : isManual && hasUnlinkedWords(block) ? 0 : isManual ? 0.01 : isSimple ? 0.1 : 0.3;
  const structured = isStructured(decision, block);
  if (enclosed) return isManual || (isSimple && structured) ? 0 : isSimple ? 0.015 : structured ? 0.03 : 0.3;
  if (block.id < survey.title) return 1;
  if (isSimple) return structured ? 0.04 : 0.07;
  return isManual ? 0.1 : structured ? 0.2 : 1;
}

const spans = (box: Box | undefined, first: number, last: number): boolean =>
  !!box && first >= box.start && last < box.end;

/** Closes the holes in running text: what lies between kept blocks needs less evidence than what lies beyond them. */
export function mendFlow(decision: Decision): void {
  const { blocks, boxes, kept, chances, survey, isSimple } = decision;
  const { judged, title } = survey;
  const isManual = decision.type === 'docs';
  const bodies = findBodies(decision);
  const column = findColumn(decision);
  const main = column < 0 ? undefined : boxes[column];
  let previous = -1;
  let next = 0;
  for (let at = 0; at < judged.length; at++) {
    const id = judged[at] as number;
    const chance = chances[id] as number;
    const isStray = isSimple && !!main && (id < main.start || id >= main.end) && chance < 0.5;
    if (isStray) decision.set(id, id + 1, false);
    if (kept[id] || id === title) previous = id;
    if (kept[id] || isStray) continue;
    const block = blocks[id] as Block;
    const { kind } = block;
    if (decision.settled[id] || kind === 'heading' || kind === 'image' || block.controlChars >= block.text.length)
      continue;
    if (chance < chanceNeeded(decision, block, true)) continue;
    // A manual's one-line summary sits with its title, outside the running text.
    if (isManual && id > title && id <= title + 2 && block.linkChars === 0 && block.text.length > 30) kept[id] = 1;
    const index = bodyAround(decision, bodies, column, block);
    if (index < 0) continue;
    while (next < blocks.length && (next <= id || !kept[next])) next++;
    const enclosed = spans(boxes[index], previous, next) || (isManual && spans(main, previous, next));
    if (chance >= chanceNeeded(decision, block, enclosed)) kept[id] = 1;
  }
}
