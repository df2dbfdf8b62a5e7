import { takeEscape } from '../../content/layers.ts';
import { isOverlay } from '../../content/overlay.ts';
import { language } from '../../platform/i18n.ts';
import type { ReviewModel } from './model.ts';

/** While reviewing, a click is a correction: it must not follow a link or press the page's buttons. */
const SWALLOWED = ['pointerdown', 'pointerup', 'mousedown', 'mouseup', 'click', 'auxclick', 'dblclick'];

/** The bar may have moved into a dialog in one of the page's shadow roots. */
const isOurs = (event: Event): boolean => event.composedPath().some((target) => isOverlay(target as Node));

export interface Controls {
  /** Whether one of the bar's buttons has the focus. */
  isOnButton(): boolean;
  takeFocus(): void;
  redraw(): void;
  close(): void;
}

function actionFor(event: KeyboardEvent, model: ReviewModel, controls: Controls): (() => void) | undefined {
  const { key, shiftKey } = event;
  if (event.ctrlKey || event.metaKey) return key === 'z' ? () => model.undo() : undefined;
  if (event.altKey) return undefined;
  if (key === 'ArrowDown' || key === 'ArrowUp') return () => model.move(key === 'ArrowDown' ? 1 : -1);
  const forwards = language().dir === 'rtl' ? 'ArrowLeft' : 'ArrowRight';
  if (key === 'ArrowRight' || key === 'ArrowLeft') return () => model.widen(key === forwards ? 1 : -1);
  if ((key !== 'Enter' && key !== ' ') || controls.isOnButton()) return undefined;
  return () => {
    if (shiftKey && model.cursor?.reach === 0) model.widen(1);
    model.flip();
  };
}

/** Takes the pointer and the keyboard in the page, or in one of its frames, until `signal` aborts. */
export function listenIn(owner: Document, model: ReviewModel, controls: Controls, signal: AbortSignal): void {
  const listen = <Kind extends Event>(type: string, listener: (event: Kind) => void): void =>
    owner.defaultView?.addEventListener(type, (event) => event.isTrusted && listener(event as Kind), {
      capture: true,
      signal,
    });
  const aim = (event: MouseEvent): void => {
    const { clientX, clientY, shiftKey } = event;
    const id = isOurs(event) ? undefined : model.shown?.layout.blockAt(owner, clientX, clientY);
    // A section that the arrow keys widened stays so while the pointer is on its block.
    const reach = id === model.cursor?.id && model.cursor?.byKeyboard ? model.cursor.reach : 0;
    model.point(id === undefined ? undefined : { id, reach: reach || Number(shiftKey), byKeyboard: false });
  };

  // Scrolling under a resting pointer also reports a move, which would take the cursor from the keyboard.
  let place = '';
  listen<PointerEvent>('pointermove', (event) => {
    if (place !== `${event.screenX} ${event.screenY}`) aim(event);
    place = `${event.screenX} ${event.screenY}`;
  });
  for (const type of SWALLOWED) {
    listen<MouseEvent>(type, (event) => {
      if (isOurs(event) || event.target === owner.documentElement) return;
      event.preventDefault();
      event.stopImmediatePropagation();
      if (type !== 'click') return;
      if (event.detail > 0) aim(event);
      model.flip();
      controls.takeFocus();
    });
  }
  listen('scroll', controls.redraw);
  listen('resize', controls.redraw);
  for (const type of ['keydown', 'keyup']) {
    listen<KeyboardEvent>(type, ({ key, shiftKey }) => {
      if (key === 'Shift' && model.cursor?.byKeyboard === false)
        model.point({ ...model.cursor, reach: Number(shiftKey) });
    });
  }
  listen('keydown', takeEscape);
  listen<KeyboardEvent>('keydown', (event) => {
    const action = actionFor(event, model, controls);
    if (!action) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    controls.takeFocus();
    action();
  });
}
