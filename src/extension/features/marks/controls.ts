import type { Host } from '../../content/host.ts';
import { t } from '../../platform/i18n.ts';
import { failureNotice } from '../../platform/notice.ts';
import { Bar, type BarAction } from './bar.ts';
import type { Board } from './board.ts';
import { type Action, MAX_COMMENT_CHARS } from './calls.ts';
import { type Editor, selectedNow, type Target } from './editor.ts';
import { inTabWindow } from './paint.ts';

const SAVE_AFTER_MS = 400;

const isEditable = (element: Element | null | undefined): boolean => Boolean(element?.matches(':read-write'));

/** The pointer and the keyboard, on a page that has marks and in the reader view. Any other page is left alone. */
export class Controls {
  readonly #host: Host;
  readonly #board: Board;
  readonly #editor: Editor;
  #bar: Bar | undefined;

  constructor(host: Host, board: Board, editor: Editor, signal: AbortSignal) {
    this.#host = host;
    this.#board = board;
    this.#editor = editor;
    const early = { capture: true, signal };
    window.addEventListener('keydown', (event) => this.onKey(event), early);
    window.addEventListener(
      'pointerdown',
      (event) => event.isTrusted && !this.#bar?.isTargetOf(event) && this.closeBar(),
      early,
    );
    window.addEventListener('pointerup', (event) => this.#onPointerUp(event), early);
    signal.addEventListener('abort', () => this.closeBar());
  }

  closeBar(): void {
    this.#bar?.close();
  }

  async act(action: Action, target: Target): Promise<void> {
    this.closeBar();
    if (action === 'remove') return this.#editor.removeAt(target);
    if (action === 'mark' || action === 'comment') this.#openOnMark(await this.#editor.mark(target), action);
    else await this.#editor.mark(target, action);
  }

  /** The reader view keeps keys from the window, and hands them over itself. */
  onKey(event: KeyboardEvent): void {
    if (!this.#takes(event) || event.defaultPrevented) return;
    const isShortcut = event.code === 'KeyM' && event.altKey && !event.ctrlKey && !event.metaKey && !event.shiftKey;
    const ranges = isShortcut && !this.#isTyping() ? selectedNow(this.#board) : [];
    if (ranges.length > 0) this.#attempt(this.act('mark', ranges));
    else if (!this.#bar?.takeKey(event)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  #takes(event: Event): boolean {
    return event.isTrusted && (this.#board.marks.length > 0 || this.#board.readerRoot !== undefined);
  }

  #isTyping(): boolean {
    return isEditable((this.#board.readerRoot ?? document).activeElement);
  }

  #attempt(work: Promise<unknown>): void {
    work.catch((error) => this.#host.toast(failureNotice(error)));
  }

  #onPointerUp(event: PointerEvent): void {
    if (!this.#takes(event) || event.button !== 0 || this.#bar?.isTargetOf(event)) return;
    const { clientX: x, clientY: y } = event;
    const { readerRoot } = this.#board;
    const element = (readerRoot ?? document).elementFromPoint(x, y);
    // A click clears the selection only after this event.
    setTimeout(() => {
      if (this.#isTyping() || element?.closest('button, [data-winnow]')) return;
      const ranges = selectedNow(this.#board);
      const last = ranges.at(-1);
      if (last)
        return this.#openOn(ranges, () =>
          inTabWindow(
            [...last.getClientRects()].findLast(({ width }) => width > 0),
            last.endContainer,
          ),
        );
      if (element?.closest('a[href]')) return;
      const id = this.#board.paint.at(x, y)?.mark.id;
      if (id) this.#openOnMark(id);
      else if (readerRoot && element?.matches('.prose img'))
        this.#openOn(element, () => element.getBoundingClientRect());
    });
  }

  #open(options: ConstructorParameters<typeof Bar>[0]): Bar {
    this.closeBar();
    const focused = (this.#board.readerRoot ?? document).activeElement as HTMLElement | null;
    this.#bar = new Bar(options);
    // The focus falls to the body if the bar had it.
    this.#bar.signal.addEventListener('abort', () => {
      if (document.activeElement === document.body) focused?.focus?.({ preventScroll: true });
    });
    return this.#bar;
  }

  #openOn(target: Target, place: () => DOMRect | undefined): void {
    if (!place()) return;
    const bar = this.#open({ colour: undefined, place, onAction: (action) => this.#attempt(this.act(action, target)) });
    const closeIfCleared = (): void =>
      void (Array.isArray(target) && selectedNow(this.#board).length === 0 && bar.close());
    document.addEventListener('selectionchange', closeIfCleared, { signal: bar.signal });
  }

  #openOnMark(id: string, action?: 'mark' | 'comment'): void {
    const mark = this.#board.marks.find((each) => each.id === id);
    if (!mark) return;
    let { comment } = mark;
    let unsaved: ReturnType<typeof setTimeout> | undefined;
    const save = (): void => {
      if (unsaved === undefined) return;
      clearTimeout(unsaved);
      unsaved = undefined;
      if (comment.length <= MAX_COMMENT_CHARS) this.#attempt(this.#editor.edit(id, { comment }));
      else this.#host.toast({ tone: 'error', message: t('marksCommentTooLong', MAX_COMMENT_CHARS) });
    };
    const onInput = (text: string): void => {
      comment = text;
      clearTimeout(unsaved);
      unsaved = setTimeout(save, SAVE_AFTER_MS);
    };
    const onFailure = (): void => void this.#host.toast({ tone: 'info', message: t('marksCommentInPopup') });
    const showComment = (takesFocus: boolean): void =>
      bar.showComment({ text: comment, takesFocus, onInput, onFailure });
    const onAction = (chosen: BarAction): void => {
      if (chosen === 'comment') showComment(true);
      else if (chosen === 'remove') {
        bar.close();
        this.#attempt(this.#editor.remove(id));
      } else this.#attempt(this.#editor.edit(id, { colour: chosen }).then(() => bar.showColour(chosen)));
    };
    const bar = this.#open({ colour: mark.colour, place: () => this.#board.paint.endOf(id), onAction });
    bar.signal.addEventListener('abort', save);
    if (action === 'mark') bar.focus();
    if (comment || action === 'comment') showComment(action === 'comment');
  }
}
