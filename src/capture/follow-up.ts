import type { Page } from '../page/page.ts';
import { say } from '../page/say.ts';
import type { DomAccess } from './dom-access.ts';
import type { Findings } from './findings.ts';
import type { Reading } from './reading.ts';
import { rowsOf } from './scroll/rows.ts';
import type { ReadAgain, scrollThrough } from './scroll/scroll-through.ts';
import type { ScrollOptions } from './scroll/session.ts';
import { findUndrawn, type Undrawn } from './scroll/undrawn.ts';
import { extentOf } from './scroll/virtual-list.ts';
import type { WalkOptions } from './walk.ts';

export interface Scrolling {
  scrollThrough: typeof scrollThrough;
}

export interface FollowUpOptions extends ScrollOptions {
  /** Reads the frames of other sites that the host has access to. Gives a page, or nothing, for each. */
  readFrames?: ((frames: Element[]) => Promise<(Page | undefined)[]>) | undefined;
  /** Few pages need scrolling, so each host decides how its code loads. The trainer, with saved pages, gives none. */
  loadScrolling?: (() => Promise<Scrolling>) | undefined;
}

/** A selection that reaches the last row that is drawn, as one of everything does, was meant to go on. */
function reachesUndrawn(ranges: Range[], { list }: Undrawn): boolean {
  if (!list) return false;
  const { origin, height } = extentOf(list);
  const drawn = rowsOf(list.holder, origin, list.isCode).filter(({ state }) => state === 'drawn');
  const [first, last] = [drawn[0], drawn.at(-1)];
  const isSelected = (node: Node): boolean => ranges.some((range) => range.intersectsNode(node));
  const room = list.scroller.height / 2;
  return (
    !!first &&
    !!last &&
    ((first.top > room && isSelected(first.node)) || (height - last.bottom > room && isSelected(last.node)))
  );
}

async function readFrames({ closedFrames, framePages }: Findings, options: FollowUpOptions): Promise<void> {
  const frames = [...closedFrames.keys()];
  const pages = frames.length > 0 ? await options.readFrames?.(frames) : undefined;
  for (const [index, page] of pages?.entries() ?? []) if (page) framePages.set(frames[index] as Element, page);
}

/**
 * Settles what a first reading could not: frames of other sites, passages that wait to fade in, and lists that draw
 * only the rows on screen. If there are any, it reads the page again, and scrolls through each list on the way.
 * A selection is never scrolled.
 */
export async function followUp(
  first: Reading,
  source: DomAccess,
  options: FollowUpOptions & WalkOptions,
  readAgain: ReadAgain,
): Promise<Reading> {
  const { findings } = source;
  findings.isOpen = false;
  await readFrames(findings, options);
  const undrawn = findUndrawn(first.draft.roots, !!source.view, findings);
  const hasMore = undrawn.size > 0 || [...findings.waiting.values()].some(({ isAhead }) => isAhead);
  if (hasMore && !first.ranges && options.loadScrolling)
    return (await options.loadScrolling()).scrollThrough(first, source, undrawn, options, readAgain);
  const reading = findings.framePages.size > 0 ? await readAgain() : first;
  reading.isPartlyDrawn = undrawn.size > 0;
  if ([...undrawn.values()].some((part) => reachesUndrawn(first.ranges ?? [], part))) {
    const message = say('selectionNotDrawn');
    reading.draft.report('not-drawn', message, say('missingSelectedRows'));
  }
  return reading;
}
