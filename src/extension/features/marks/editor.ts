import { Pace } from '../../../page/pace.ts';
import { WinnowError } from '../../../page/problem.ts';
import type { Host } from '../../content/host.ts';
import { findOverlay } from '../../content/overlay.ts';
import { selectedRanges } from '../../content/selection.ts';
import { plural, t } from '../../platform/i18n.ts';
import { failureNotice } from '../../platform/notice.ts';
import { readsPdf } from '../../platform/stand-in.ts';
import type { PageMark } from '../history/store/mark.ts';
import { type Anchored, anchor, describePassage } from './anchor/marks.ts';
import { holds, overlaps, type PageText, type Place } from './anchor/page-text.ts';
import type { Board } from './board.ts';
import type { Colour } from './colours.ts';
import { type Surface, textOf } from './surface.ts';

/** Selected ranges, a picture, or a picture's address. */
export type Target = Range[] | Element | string;

/** Each is looked for again whenever the page is. */
const MAX_BLOCKS = 1000;

const covers = (outer: Place[], inner: Place[]): boolean =>
  inner.length > 0 && inner.every((place) => outer.some((around) => holds(around, place)));

function selectionIn({ readerRoot }: Board): Selection | null {
  return (readerRoot as { getSelection?(): Selection } | undefined)?.getSelection?.() ?? getSelection();
}

/** In the reader view if that is open. It may hold only pictures. */
export function selectedNow(board: Board): Range[] {
  const onPage = !board.readerRoot && selectedRanges();
  const selection = selectionIn(board);
  if (onPage || !selection) return onPage || [];
  const ranges = Array.from({ length: selection.rangeCount }, (_, index) => selection.getRangeAt(index).cloneRange());
  return ranges.filter(({ collapsed }) => !collapsed);
}

function pictureAt(surface: Surface, target: Element | string): Place[] {
  const isInSight = (element: Element): boolean => {
    const { top, bottom } = element.getBoundingClientRect();
    return bottom > 0 && top < innerHeight;
  };
  const found = surface
    .pictures()
    .filter(({ element }) =>
      [element, (element as HTMLImageElement).currentSrc, (element as HTMLImageElement).src].includes(target),
    );
  const best =
    found.find(({ element }) => element.matches(':hover')) ??
    found.find(({ element }) => isInSight(element)) ??
    found[0];
  return best ? [best.place] : [];
}

function placesOf(surface: Surface, target: Target): Place[] {
  const places = Array.isArray(target)
    ? target.flatMap((range) => surface.placesIn(range))
    : pictureAt(surface, target);
  if (places.length > 0) return places.sort((a, b) => a.start - b.start);
  const isEmpty =
    Array.isArray(target) && target.length === 0 && !document.activeElement?.matches('iframe, :read-write');
  if (readsPdf() && !findOverlay('reader')) throw new WinnowError('nothing-to-mark', t('pdfTabNoSelection'));
  throw new WinnowError('nothing-to-mark', t(isEmpty ? 'marksSelectFirst' : 'marksUnmarkable'));
}

/** Makes, changes and removes marks, and says on the page what can be undone. */
export class Editor {
  /** The colour last chosen. */
  colour: Colour = 'yellow';
  readonly #host: Host;
  readonly #board: Board;
  #hasWarned = false;

  constructor(host: Host, board: Board) {
    this.#host = host;
    this.#board = board;
  }

  /** Gives the mark's id. A target inside a mark stands for that mark, which keeps its colour unless one is given. */
  mark(target: Target, colour?: Colour): Promise<string> {
    this.colour = colour ?? this.colour;
    return this.#board.withMarks(async () => {
      const { text, places, anchored } = await this.#find(target);
      const around = anchored.findLast((each) => covers(each.places, places))?.mark;
      const [mark] = around ? [{ ...around, colour: colour ?? around.colour }] : await this.#create(text, [places]);
      const inside = anchored.filter((each) => each.isWhole && !each.mark.comment && covers(places, each.places));
      await this.#board.change({ put: [mark as PageMark], remove: around ? [] : inside.map((each) => each.mark.id) });
      selectionIn(this.#board)?.removeAllRanges();
      this.#warnIfPrivate();
      return (mark as PageMark).id;
    });
  }

  async markMatches(): Promise<void> {
    const { page, matches } = await this.#host.session.peek({ scope: 'page' });
    await this.#board.withMarks(async () => {
      const text = textOf(page);
      const marked = (await anchor(text, this.#board.marks)).flatMap(({ places }) => places);
      const passages = matches
        .map((id) => text.split(text.placeOf(id)))
        .filter((places) => places.length > 0 && !covers(marked, places));
      if (passages.length === 0) throw new WinnowError('nothing-to-mark', t('marksNoNewMatch'));
      const undo = await this.#board.change({ put: await this.#create(text, passages) });
      this.#offerUndo(plural('marksAdded', passages.length), undo);
    });
  }

  edit(id: string, { colour, comment }: { colour?: Colour | undefined; comment?: string | undefined }): Promise<void> {
    this.colour = colour ?? this.colour;
    return this.#board.withMarks(async () => {
      const mark = this.#board.marks.find((each) => each.id === id);
      if (!mark) throw new WinnowError('mark-gone', t('marksGone'));
      await this.#board.change({
        put: [{ ...mark, colour: colour ?? mark.colour, comment: comment?.trim() ?? mark.comment }],
      });
    });
  }

  remove(id: string): Promise<void> {
    return this.#board.withMarks(() => this.#remove([id]));
  }

  /** Removes every mark that the target touches. */
  removeAt(target: Target): Promise<void> {
    return this.#board.withMarks(async () => {
      const { places, anchored } = await this.#find(target);
      const touched = anchored.filter((each) =>
        each.places.some((own) => places.some((place) => overlaps(own, place))),
      );
      if (touched.length === 0) throw new WinnowError('no-marks', t('marksNoneHere'));
      await this.#remove(touched.map(({ mark }) => mark.id));
    });
  }

  async #remove(remove: string[]): Promise<void> {
    this.#offerUndo(plural('marksRemoved', remove.length), await this.#board.change({ remove }));
  }

  async #find(target: Target): Promise<{ text: PageText; places: Place[]; anchored: Anchored[] }> {
    const surface = await this.#board.surface();
    return {
      text: surface.text,
      places: placesOf(surface, target),
      anchored: await anchor(surface.text, this.#board.marks),
    };
  }

  async #create(text: PageText, passages: Place[][]): Promise<PageMark[]> {
    if (passages.flat().length > MAX_BLOCKS) throw new WinnowError('too-large', t('marksTooMany', MAX_BLOCKS));
    const pace = new Pace();
    const marks: PageMark[] = [];
    for (const places of passages) {
      // A plain-http page has no `randomUUID`.
      const id = [...crypto.getRandomValues(new Uint32Array(3))].map((part) => part.toString(36)).join('');
      const passage = await describePassage(text, places, pace);
      marks.push({ id, ...passage, colour: this.colour, comment: '', createdAt: new Date().toISOString() });
    }
    return marks;
  }

  #offerUndo(message: string, undo: () => Promise<unknown>): void {
    const { toast } = this.#host;
    const run = (): void => void undo().catch((error) => toast(failureNotice(error)));
    const details = this.#board.isPrivate ? [t('marksPrivate')] : [];
    toast({ tone: 'info', message, details, action: { label: t('marksUndo'), run, optional: true } });
  }

  #warnIfPrivate(): void {
    if (this.#board.isPrivate && !this.#hasWarned) this.#host.toast({ tone: 'info', message: t('marksPrivate') });
    this.#hasWarned = true;
  }
}
