import { visitInlines } from '../page/inline.ts';
import type { Block, BlockId, Box, Page } from '../page/page.ts';
import { isHeaderRow } from '../page/table.ts';
import type { Reason, Verdict } from '../page/verdict.ts';

/** A heading or caption that was dropped as clutter stays dropped. */
const CLUTTER = new Set<Reason>(['boilerplate', 'navigation', 'link-heavy', 'comment', 'duplicate']);
const MAX_HEAD_ROWS = 3;
const MAX_CLIMB = 4;

/** A heading governs the smallest box that holds more than itself and a line or two. */
function governs({ boxes }: Page, heading: Block, block: Block): boolean {
  let box = boxes[heading.box] as Box;
  while (box.parent >= 0 && box.end - heading.id <= 2 && box.end <= block.id) box = boxes[box.parent] as Box;
  return block.id < box.end;
}

function leadIn({ blocks, boxes }: Page, block: Block): BlockId | undefined {
  const isSample = block.kind === 'code' || block.kind === 'math';
  const first = block.kind === 'row' ? (boxes[block.box] as Box).start : block.id;
  const previous = blocks[first - 1];
  if (previous?.kind === 'term' && block.kind !== 'term' && block.kind !== 'heading') return previous.id;
  return previous?.kind === 'paragraph' && isSample ? previous.id : undefined;
}

function addFootnotes({ boxes }: Page, block: Block, needed: BlockId[]): void {
  visitInlines(block, (item) => {
    const note = item.type === 'footnote' ? boxes[item.box] : undefined;
    if (note) for (let id = note.start; id < note.end; id++) needed.push(id);
  });
}

/** The blocks without which `block` would be hard to read. */
export function contextOf(page: Page, verdicts: Verdict[], block: Block, excerpt: boolean): BlockId[] {
  const { blocks, boxes } = page;
  const needed: BlockId[] = [];
  const want = (id: BlockId | undefined): void => {
    const verdict = id === undefined ? undefined : verdicts[id];
    if (verdict && (verdict.keep || !CLUTTER.has(verdict.why))) needed.push(id as BlockId);
  };
  const heading = blocks[block.heading];
  if (heading && governs(page, heading, block)) want(heading.id);
  const lead = excerpt ? leadIn(page, block) : undefined;
  // A model has read the lead-in, and decided.
  if (lead !== undefined && verdicts[lead]?.why !== 'model') want(lead);
  let box = boxes[block.box];
  if (block.kind === 'row' && box) {
    for (const top of blocks.slice(box.start, Math.min(box.start + MAX_HEAD_ROWS, block.id))) {
      if (top.kind !== 'caption' && !isHeaderRow(top)) break;
      needed.push(top.id);
    }
  }
  for (let climbs = 0; box && block.kind === 'image' && climbs < MAX_CLIMB; climbs++, box = boxes[box.parent]) {
    if (box.role === 'figure' && blocks[box.end - 1]?.kind === 'caption') want(box.end - 1);
  }
  if (page.hasFootnotes) addFootnotes(page, block, needed);
  return needed;
}

/** Brings back what kept blocks need, unless the user dropped it. */
export function restoreContext(page: Page, verdicts: Verdict[], excerpt: boolean): void {
  const pending = page.blocks.filter((block) => (verdicts[block.id] as Verdict).keep);
  if (pending.length === verdicts.length) return;
  for (let block = pending.pop(); block; block = pending.pop()) {
    for (const id of contextOf(page, verdicts, block, excerpt)) {
      const verdict = verdicts[id] as Verdict;
      if (verdict.keep || verdict.why === 'user') continue;
      verdicts[id] = { keep: true, score: verdict.score, why: 'context' };
      pending.push(page.blocks[id] as Block);
    }
  }
}
