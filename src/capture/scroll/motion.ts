import { MAX_LOADS } from '../limits.ts';
import { safely } from '../unshadow.ts';
import { showsLoading } from './loading.ts';
import { type Row, rowsOf } from './rows.ts';
import { viewOf } from './scroller.ts';
import { type Cause, PATIENCE_MS, type ScrollSession } from './session.ts';
import { extentOf, type VirtualList } from './virtual-list.ts';

/** A list is at a place when it is this near to it. */
export const NEAR_PX = 4;
const FAR_PX = 1e7;
const TRIAL_TURN_PX = 40;
const MAX_WHEEL_TURNS = 60;
const FRAMES_TO_DRAW = 3;
const MIN_LANDMARK_CHARS = 40;

/** Moves a list to places in it, and sees to it that the user is put back where they were. */
export class Motion {
  readonly beganAtEnd: boolean;
  private readonly list: VirtualList;
  private readonly session: ScrollSession;
  /** A row that the user was looking at. */
  private landmark: Row | undefined;
  private isGainKnown = false;

  constructor(list: VirtualList, session: ScrollSession) {
    this.list = list;
    this.session = session;
    this.beganAtEnd = list.scroller.isAtEnd;
    if (!session.stop && !this.beganAtEnd && !list.isCode && this.offset > 1) this.landmark = this.findLandmark();
  }

  /** The place that is at the top of the screen. */
  private get offset(): number {
    return Math.max(this.list.scroller.port.top, 0) - extentOf(this.list).origin;
  }

  drawnRows(): Row[] {
    const { holder, isCode } = this.list;
    return rowsOf(holder, extentOf(this.list).origin, isCode).filter(({ state }) => state === 'drawn');
  }

  /** A row on screen that is unlikely to be mistaken for another. */
  private findLandmark(): Row | undefined {
    const { offset } = this;
    const isOnScreen = ({ top, bottom }: Row): boolean => bottom > offset && top < offset + this.list.scroller.height;
    const isTelling = ({ text, index }: Row): boolean => index !== null || text.length >= MIN_LANDMARK_CHARS;
    return this.drawnRows().find((row) => !row.isSticky && isOnScreen(row) && isTelling(row));
  }

  /** Rows above the landmark may have been measured or added by the time that it is read. */
  noteRead({ text, index, top }: Row): void {
    const { landmark } = this;
    if (text !== landmark?.text || (index !== landmark.index && text.length < MIN_LANDMARK_CHARS)) return;
    this.session.shift(this.list.scroller.element, top - landmark.top);
    this.landmark = undefined;
  }

  /** Brings `place` to the top of the screen, or as near as it goes. Only a scripted box takes time over it. */
  async goTo(place: number): Promise<void> {
    const { scroller, holder } = this.list;
    if (scroller.mayBeScripted) await this.wheelTo(place);
    else if (Math.abs(place - this.offset) >= 1) scroller.moveBy(place - this.offset, holder);
    await this.awaitDrawing();
  }

  private async awaitDrawing(): Promise<void> {
    for (let frames = 0; this.list.drawsLate && frames < FRAMES_TO_DRAW; frames++) await this.session.frame();
  }

  /** A scripted box moves by a distance of its own for each turn of the wheel, which is learnt on the way. */
  private async wheelTo(place: number): Promise<void> {
    const { scroller, holder } = this.list;
    const offset = (): number => scroller.port.top - extentOf(this.list).origin;
    for (let turn = 0; turn < MAX_WHEEL_TURNS && Math.abs(place - offset()) >= NEAR_PX; turn++) {
      const from = offset();
      scroller.moveBy(place - from, holder);
      for (let frames = 0; frames === 0 || (frames < FRAMES_TO_DRAW && offset() === from); frames++)
        await this.session.frame();
      const share = (offset() - from) / (place - from);
      if (share <= 0) return;
      // Later, a short move tells nothing, since it may have met the end.
      if (scroller.gain !== undefined && (share > 1.02 || !this.isGainKnown)) scroller.gain *= Math.max(share, 0.05);
      this.isGainKnown = true;
    }
  }

  /** Brings the list on screen and goes to its start. Gives why the start was not reached, if it was not. */
  async goToStart(mayGrow: boolean): Promise<Cause | undefined> {
    const { session, list } = this;
    const { scroller, holder } = list;
    session.remember(holder);
    if (this.beganAtEnd) session.keepEndOf(scroller.element);
    const { top, bottom } = scroller.port;
    const { innerHeight } = viewOf(holder);
    if (top < 0 || bottom > innerHeight)
      safely(scroller.element).scrollIntoView({
        block: bottom - top > innerHeight ? 'start' : 'center',
        behavior: 'instant',
      });
    if (!scroller.mayBeScripted) return this.offset > NEAR_PX ? this.loadOlder(mayGrow) : undefined;
    const began = this.offset;
    session.undoWith(() => this.wheelTo(began));
    await this.wheelTo(began + (began > 2 * TRIAL_TURN_PX ? -TRIAL_TURN_PX : TRIAL_TURN_PX));
    await this.wheelTo(0);
    return undefined;
  }

  /** Goes up for as long as older rows arrive. */
  private async loadOlder(mayGrow: boolean): Promise<Cause | undefined> {
    const { session, list } = this;
    const { scroller, holder } = list;
    const firstText = (): string | undefined => this.drawnRows().find(({ top }) => top < scroller.height)?.text;
    for (let loads = 0; loads <= MAX_LOADS; loads++) {
      const { height } = extentOf(list);
      scroller.moveBy(scroller.isWindow ? -this.offset : -FAR_PX, holder);
      await this.awaitDrawing();
      if (!mayGrow) return undefined;
      let first = firstText();
      const hasGrown = (): boolean => {
        const now = firstText();
        first ??= now;
        return this.offset > scroller.height / 2 || (now !== undefined && now !== first);
      };
      const patience = (): number => PATIENCE_MS[showsLoading(list) ? 'busy' : loads > 0 ? 'likely' : 'possible'];
      if (!(await session.until(hasGrown, patience)))
        return session.stop ?? (showsLoading(list) ? 'never-arrived' : undefined);
      if (extentOf(list).height > height) session.keepEndOf(scroller.element);
    }
    return 'endless';
  }
}
