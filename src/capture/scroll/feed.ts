import type { Draft } from '../draft.ts';
import { safely } from '../unshadow.ts';
import { type Feed, type Visitor, type WalkEnd, type WalkOptions, walk } from '../walk.ts';
import { reportUndrawn } from './report.ts';
import { rectOf } from './rows.ts';
import { outerOf } from './scroller.ts';
import { PATIENCE_MS, type ScrollSession } from './session.ts';
import { Sweep, type SweepResult } from './sweep.ts';
import { findUndrawn, type Undrawn } from './undrawn.ts';
import { extentOf, type VirtualList } from './virtual-list.ts';

/** Pinned columns cover a part of the width. */
const SIDEWAYS_STEP = 0.6;
const STILL_FRAMES = 2;
const CELLS = 'td, th, [role$="cell"], [role$="header"]';

/** The box that moves a table's columns sideways. */
function sidewaysScroller(holder: Element, grid: Element): Element | undefined {
  for (let box: Element | null = holder; box; box = box === grid.parentElement ? null : outerOf(box)) {
    const { scrollWidth, clientWidth } = safely(box);
    if (scrollWidth > clientWidth + 16 && /auto|scroll/.test(getComputedStyle(box).overflowX)) return box;
  }
  return undefined;
}

/** A busy grid draws its rows first, and their cells over the next frames. Rows that stay unlike are meant so. */
async function awaitCells(holder: Element, session: ScrollSession): Promise<void> {
  const cellsOf = (row: Element): string =>
    Array.from(row.querySelectorAll(CELLS), (cell) => cell.getAttribute('aria-colindex') ?? '-').join();
  const shapes = (): string[] => Array.from(holder.querySelectorAll('[aria-rowindex]'), cellsOf);
  for (let before = '', still = 0; still < STILL_FRAMES && !session.stop; await session.frame()) {
    const now = shapes();
    if (new Set(now).size === 1 && now[0]) return;
    still = now.join(' ') === before ? still + 1 : 0;
    before = now.join(' ');
  }
}

/** Sweeps a table once for each screenful of its columns. */
async function sweepAcross(
  box: Element,
  session: ScrollSession,
  sweep: () => Promise<SweepResult>,
): Promise<SweepResult> {
  const step = box.clientWidth * SIDEWAYS_STEP * (getComputedStyle(box).direction === 'rtl' ? -1 : 1);
  if (!session.stop) box.scrollTo({ left: 0, behavior: 'instant' });
  for (;;) {
    // Columns are drawn some frames after the scrolling.
    await session.until(() => false, PATIENCE_MS.brief);
    const result = await sweep();
    if (result.cause || session.stop) return { ...result, cause: result.cause ?? session.stop };
    const { scrollLeft } = box;
    box.scrollBy({ left: step, behavior: 'instant' });
    if (box.scrollLeft === scrollLeft) return result;
  }
}

function wayBackIn(list: VirtualList): (node: Text) => () => void {
  const { scroller, holder } = list;
  const { origin } = extentOf(list);
  return ({ parentElement }) => {
    const place = (parentElement ? rectOf(parentElement).top : origin) - origin;
    return () => {
      if (!scroller.isWindow) scroller.element.scrollIntoView({ block: 'nearest', behavior: 'instant' });
      scroller.moveBy(extentOf(list).origin + place - scroller.port.top - scroller.height / 3, holder);
    };
  };
}

/** Wraps a visitor, so that the walk scrolls through each list as it comes to it. */
export function withScrolling(
  reader: Visitor,
  draft: Draft,
  undrawn: Map<Element, Undrawn>,
  session: ScrollSession,
  options: WalkOptions,
): Visitor {
  // The boxes of a grid move each other.
  if (!session.stop) for (const { list } of undrawn.values()) if (list) session.remember(list.holder);

  function feedOf(part: Undrawn, list: VirtualList): Feed {
    const { count } = part;
    const { grid, holder } = list;
    let outcome: WalkEnd = 'fed';
    const read = async (rows: Node[]): Promise<void> => {
      if (rows.length === 0 || outcome === 'lost') return;
      if (grid) await awaitCells(holder, session);
      const elements = rows.filter((node): node is Element => node.nodeType === Node.ELEMENT_NODE);
      // A turn of a chat may hold an editor that draws only some of its lines.
      if (!grid && !list.isCode)
        for (const [element, inner] of findUndrawn(elements, true)) undrawn.set(element, inner);
      const from = draft.texts.length;
      count?.look();
      // A table puts its own cells in order, and takes each once.
      if ((await walk(grid ? Array.from(grid.childNodes) : rows, visitor, options)) === 'lost') outcome = 'lost';
      draft.origins.noteSightings(from, wayBackIn(list));
    };
    const sweep = (): Promise<SweepResult> => new Sweep(list, count, session, read).run();
    return async () => {
      const sideways = grid && count?.lacksColumns ? sidewaysScroller(holder, grid) : undefined;
      const result = await (sideways ? sweepAcross(sideways, session, sweep) : sweep());
      if (count) count.unnumbered = result.rows;
      reportUndrawn(draft, part, result);
      return outcome;
    };
  }

  const visitor: Visitor = {
    text: reader.text,
    leave: reader.leave,
    enter(node, element, tag) {
      const children = reader.enter(node, element, tag);
      const part = children === undefined ? undefined : undrawn.get(node);
      if (!part) return children;
      undrawn.delete(node);
      if (part.list) return feedOf(part, part.list);
      reportUndrawn(draft, part, { rows: part.count?.read ?? 0, missing: 0, cause: session.stop ?? 'never-arrived' });
      return children;
    },
  };
  return visitor;
}
