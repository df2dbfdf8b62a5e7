import { MAX_LOADS } from '../limits.ts';
import type { Count } from './counts.ts';
import { Cursor } from './cursor.ts';
import { showsLoading } from './loading.ts';
import { Motion, NEAR_PX } from './motion.ts';
import type { Row } from './rows.ts';
import { type Cause, PATIENCE_MS, type ScrollSession } from './session.ts';
import { extentOf, type VirtualList } from './virtual-list.ts';

export interface SweepResult {
  rows: number;
  /** An estimate from the room that they would take. It is 0 where a list goes on by an unknown amount. */
  missing: number;
  cause: Cause | undefined;
}

const MAX_FAILED_WAITS = 2;
const OVERLAP_STEP_PX = 40;
/** The room that a list may leave free after its last row. */
const [MIN_SLACK_PX, MAX_SLACK_PX] = [120, 300];

const hasBox = ({ state }: Row): boolean => state !== 'filler';

/** One pass through a list from its start to its end, which hands on each row once, in order, while it is drawn. */
export class Sweep {
  private readonly list: VirtualList;
  /** Only a count that says how many rows there are. */
  private readonly count: Count | undefined;
  private readonly session: ScrollSession;
  private readonly read: (nodes: Node[]) => Promise<void>;
  private readonly cursor: Cursor;
  private readonly motion: Motion;
  private rows = 0;
  private rowsHeight = 0;
  /** How many rows were read before any waiting brought more. */
  private firstRows = Infinity;
  private readonly drawnAtStart: number;
  private missedPx = 0;
  /** How much of the part that has been read stays on screen, so that its last row stays drawn. */
  private overlapPx = NEAR_PX;
  private failedWaits = 0;
  private loads = 0;
  private remainingPx = Infinity;

  constructor(
    list: VirtualList,
    count: Count | undefined,
    session: ScrollSession,
    read: (nodes: Node[]) => Promise<void>,
  ) {
    this.list = list;
    this.count = count && count.total >= 0 ? count : undefined;
    this.session = session;
    this.read = read;
    this.cursor = new Cursor(list);
    this.motion = new Motion(list, session);
    this.drawnAtStart = this.motion.drawnRows().length;
  }

  async run(): Promise<SweepResult> {
    const { session, list } = this;
    const atStart = session.stop ? undefined : await this.motion.goToStart(this.mayGrow);
    while (!session.stop && list.holder.isConnected && this.loads <= MAX_LOADS) {
      await this.take(this.cursor.next());
      if (await this.awaitNext()) this.failedWaits = 0;
      else if (session.stop || !(await this.passGap())) break;
    }
    await this.takeRest();
    const missing = this.isSure && this.rows > 0 ? Math.round((this.missedPx * this.rows) / this.rowsHeight) : 0;
    return { rows: this.rows, missing, cause: this.causeAtEnd(missing) ?? atStart };
  }

  private get mayGrow(): boolean {
    return !this.count && !this.list.isCode;
  }

  /** Whether empty room in the list means missing rows. Where scrolling brought none, it may be mere empty room. */
  private get isSure(): boolean {
    return this.list.isCertain || this.rows > Math.max(this.firstRows, this.drawnAtStart) || !!this.session.stop;
  }

  /** How much of the track lies past the part that has been read, if that is more than a list leaves free. */
  private get roomLeft(): number {
    const { scroller, insets, isCode, isCertain } = this.list;
    if (scroller.gain !== undefined) return 0;
    const room = extentOf(this.list).height - insets.below - this.cursor.edge;
    const twoRows = Math.max(MIN_SLACK_PX, Math.min((2 * this.rowsHeight) / (this.rows || 1), MAX_SLACK_PX));
    // An editor can be scrolled a whole screen past its last line.
    return room > (isCertain && !isCode ? twoRows : 1.1 * scroller.height) ? room : 0;
  }

  private async take(rows: Row[]): Promise<void> {
    if (rows.length === 0) return;
    for (const row of rows.filter(({ state }) => state === 'drawn')) {
      this.motion.noteRead(row);
      this.rows++;
      this.session.rows++;
      this.rowsHeight += row.bottom - row.top;
    }
    await this.read(this.cursor.pass(rows));
    // What is left of a list shrinks as it is read, unless the list grows.
    const remainingPx = extentOf(this.list).height - this.cursor.edge;
    if (remainingPx >= this.remainingPx && this.mayGrow) this.loads++;
    this.remainingPx = remainingPx;
  }

  private patience(): keyof typeof PATIENCE_MS {
    const { list, cursor, count } = this;
    const ahead = cursor.unread().find(hasBox);
    if (ahead?.state === 'veiled') return ahead.text ? 'possible' : 'due';
    if (ahead?.state === 'drawn' && ahead.top - cursor.edge < list.scroller.height / 2) return 'brief';
    if (count && !count.isShort) return 'none';
    if (showsLoading(list)) return 'busy';
    if (ahead || this.roomLeft > 0) return this.isSure ? 'due' : 'unlikely';
    return list.isCode || this.motion.beganAtEnd ? 'brief' : this.loads > 0 ? 'likely' : 'possible';
  }

  /** Scrolls to the edge of what has been read, and gives whether rows came to follow it. */
  private async awaitNext(): Promise<boolean> {
    const { cursor, motion } = this;
    const { mayBeScripted, height } = this.list.scroller;
    await motion.goTo(cursor.edge - this.overlapPx);
    if (mayBeScripted && cursor.next().length > 0) return true;
    this.firstRows = Math.min(this.firstRows, this.rows);
    const hasNext = (): boolean => {
      if (cursor.next().length > 0) return true;
      // A list may not draw the rows that lie under its own header.
      if (cursor.isLeftBehind) this.overlapPx = Math.min(this.overlapPx + OVERLAP_STEP_PX, height / 2);
      // Rows that were measured meanwhile may have moved the edge.
      if (!mayBeScripted && !this.list.drawsLate) void motion.goTo(cursor.edge - this.overlapPx);
      return false;
    };
    return this.session.until(hasNext, () => PATIENCE_MS[this.patience()]);
  }

  /** Goes past a stretch in which nothing was drawn. Gives false at the end of the list. */
  private async passGap(): Promise<boolean> {
    const { cursor, list } = this;
    const { height } = list.scroller;
    const rows = cursor.unread().filter(hasBox);
    const [ahead] = rows;
    const beyond = rows.find(({ state }) => state !== 'pending');
    const gap = beyond ? beyond.top - cursor.edge : Math.max(this.roomLeft, (rows.at(-1)?.bottom ?? 0) - cursor.edge);
    if (gap <= 0 && !ahead) return false;
    // Whether a veiled row is hidden for good is judged as for any text.
    if (ahead && ahead === beyond && (gap < height / 2 || ahead.state === 'veiled')) {
      if (ahead.state === 'drawn') cursor.allowMargin(gap);
      await this.take([ahead]);
      return true;
    }
    const isPromised = showsLoading(list) || rows.some(({ text, state }) => state === 'pending' && text.trim());
    const isSpacer = gap < height / 2 && this.failedWaits === 0 && !isPromised;
    // The first time, only a screen or one empty row is given up, in case those after it do arrive.
    const step =
      ++this.failedWaits < MAX_FAILED_WAITS ? Math.min(gap, Math.max(height, (ahead?.bottom ?? 0) - cursor.edge)) : gap;
    cursor.skip(Math.max(step, 2));
    if (!isSpacer) this.missedPx += step;
    return !!beyond || step < gap;
  }

  /** Takes whatever else is drawn, and counts the room around it as missed if the pass was cut short. */
  private async takeRest(): Promise<void> {
    const { cursor } = this;
    const isCutShort = !!this.session.stop || this.loads > MAX_LOADS || !this.list.holder.isConnected;
    const rest = cursor.unread().filter(({ state }) => state !== 'pending');
    const passedPx = (rest.find(hasBox)?.top ?? 0) - cursor.edge;
    await this.take(rest);
    await this.read(cursor.unread().flatMap((row) => (hasBox(row) ? [] : row.node)));
    if (isCutShort) this.missedPx += (passedPx > MIN_SLACK_PX ? passedPx : 0) + this.roomLeft;
  }

  private causeAtEnd(missing: number): Cause | undefined {
    const { session, list } = this;
    if (this.loads > MAX_LOADS) return 'endless';
    const mayHaveMore = missing > 0 || session.hasScrolled || list.scroller.mayBeScripted || this.count?.isShort;
    if (session.stop && mayHaveMore) return session.stop;
    const isShort =
      (this.isSure && this.missedPx > 0) || !list.holder.isConnected || (this.mayGrow && showsLoading(list));
    return isShort ? 'never-arrived' : undefined;
  }
}
