import type { DomAccess } from '../dom-access.ts';
import type { Findings } from '../findings.ts';
import { MAX_SCROLL_SECONDS } from '../limits.ts';
import { safely } from '../unshadow.ts';
import { watchForLife } from './lifeless.ts';
import { outerOf } from './scroller.ts';

export interface ScrollOptions {
  /** `false` reads only what is drawn now, and says what that leaves out. */
  scroll?: boolean | undefined;
  /** Ends the scrolling, and leaves a partial page. Aborting `signal` leaves none. */
  stopScrolling?: AbortSignal | undefined;
  /** Called at each step, with how many rows have been read. */
  onScroll?: ((rows: number) => void) | undefined;
  signal?: AbortSignal | undefined;
}

/** Why a page cannot be scrolled, or no further. */
export type Stop = 'not-scrolled' | 'hidden' | 'cancelled' | 'time-limit';

/** Why rows are missing. */
export type Cause = Stop | 'endless' | 'never-arrived';

/** How long to wait for rows, by how likely they are to come. `busy` is under a spinner. */
export const PATIENCE_MS = { none: 0, brief: 150, unlikely: 500, possible: 1000, likely: 2000, due: 3000, busy: 6000 };

/** A frame that takes longer is not coming: the window is covered or minimised. */
const MAX_FRAME_MS = 3000;
/** A script that listens for scrolling has changed something within a few frames. */
const SIGN_OF_LIFE_MS = 50;
const MAX_RESTORING_FRAMES = 12;

interface Position {
  top: number;
  left: number;
  /** A chat is put back by its end, since older turns may have been added above. */
  fromEnd: number;
  keepsEnd: boolean;
}

/** The scrolling of one capture: its waits, its limit, and the positions to put back. */
export class ScrollSession {
  rows = 0;
  private readonly positions = new Map<Element, Position>();
  private readonly undoings: (() => Promise<void>)[] = [];
  private readonly deadline = performance.now() + MAX_SCROLL_SECONDS * 1000;
  private drawsNothing = false;
  private readonly view: Window | undefined;
  private readonly findings: Findings;
  private readonly options: ScrollOptions;
  private readonly ended = new AbortController();
  private readonly isLifeless: () => boolean;
  private hasWaitedInVain = false;

  constructor(source: DomAccess, options: ScrollOptions) {
    this.view = source.view;
    this.findings = source.findings;
    this.isLifeless = watchForLife(source, this.ended.signal);
    this.options = options;
  }

  get stop(): Stop | undefined {
    const { scroll, stopScrolling } = this.options;
    if (!this.view || scroll === false) return 'not-scrolled';
    if (stopScrolling?.aborted) return 'cancelled';
    if (this.drawsNothing || this.view.document.hidden) return 'hidden';
    return performance.now() > this.deadline ? 'time-limit' : undefined;
  }

  get hasScrolled(): boolean {
    return this.positions.size > 0;
  }

  /** Call before scrolling `element`, or scrolling to it. */
  remember(element: Element): void {
    for (let node: Element | null = element; node && !this.positions.has(node); node = outerOf(node)) {
      const { scrollTop: top, scrollLeft: left, scrollHeight, clientHeight } = safely(node);
      const fromEnd = scrollHeight - clientHeight - top;
      this.positions.set(node, { top, left, fromEnd, keepsEnd: false });
    }
  }

  /** Puts a box back by its distance from its end. */
  keepEndOf(element: Element): void {
    const position = this.positions.get(element);
    if (position && position.top >= 0) position.keepsEnd = true;
  }

  /** Rows above those that were on screen have been measured or added, and have moved them by `px`. */
  shift(element: Element, px: number): void {
    const position = this.positions.get(element);
    if (!position || position.top < 0) return;
    position.top += px;
    position.keepsEnd = false;
  }

  /** For a position that only the page's script knows. */
  undoWith(undo: () => Promise<void>): void {
    this.undoings.push(undo);
  }

  /** Resolves once the page has had its scroll events and has drawn. Observers and frameworks answer after that. */
  frame(): Promise<void> {
    const view = this.view as Window;
    this.findings.scrolls++;
    return new Promise((resolve) => {
      if (view.document.hidden || this.drawsNothing) return resolve();
      const giveUp = setTimeout(() => {
        this.drawsNothing = true;
        resolve();
      }, MAX_FRAME_MS);
      view.requestAnimationFrame(() => {
        clearTimeout(giveUp);
        setTimeout(resolve);
      });
    });
  }

  /** Waits a frame at a time, for at least one unless the page has proved lifeless. Gives whether `isMet` came true in time. */
  async until(isMet: () => boolean, patienceMs: number | (() => number)): Promise<boolean> {
    if (this.hasWaitedInVain && this.isLifeless()) return isMet();
    const start = performance.now();
    // On a busy machine, time passes in which the page cannot answer.
    for (let frames = 1; !this.stop; frames++) {
      this.options.onScroll?.(this.rows);
      await this.frame();
      this.options.signal?.throwIfAborted();
      if (isMet()) return true;
      let patience = typeof patienceMs === 'number' ? patienceMs : patienceMs();
      if (this.isLifeless()) patience = Math.min(patience, SIGN_OF_LIFE_MS);
      if (performance.now() - start >= patience && frames >= Math.min(patience / 50, 8)) break;
    }
    this.hasWaitedInVain ||= performance.now() - start >= SIGN_OF_LIFE_MS;
    return false;
  }

  async end(): Promise<void> {
    this.ended.abort();
    await this.restore();
  }

  /** Rows that are measured as they come back shift the position, so it is set until it holds. */
  async restore(): Promise<void> {
    for (const undo of this.undoings.splice(0)) await undo();
    for (let held = 0, tries = 0; this.hasScrolled && held < 2 && tries < MAX_RESTORING_FRAMES; tries++) {
      held++;
      for (const [node, { top, left, fromEnd, keepsEnd }] of this.positions) {
        const box = safely(node);
        const before = [box.scrollTop, box.scrollLeft].join();
        box.scrollTo({
          top: keepsEnd ? box.scrollHeight - box.clientHeight - fromEnd : top,
          left,
          behavior: 'instant',
        });
        if (before !== [box.scrollTop, box.scrollLeft].join()) held = 0;
      }
      await this.frame();
    }
  }
}
