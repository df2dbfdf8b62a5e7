import { onEscape } from '../../content/layers.ts';
import { keepOnTop } from '../../content/on-top.ts';
import { createElement, createOverlay } from '../../content/overlay.ts';
import { t } from '../../platform/i18n.ts';
import floating from '../../ui/floating.css?inline';
import theme from '../../ui/theme.css?inline';
import css from './bar.css?inline';
import type { Action } from './calls.ts';
import { COLOURS, type Colour, SHADES } from './colours.ts';
import { createCommentBox } from './comment-box.ts';
import swatches from './swatches.css?inline';

export type BarAction = Exclude<Action, 'mark'>;

interface Options {
  /** The mark's, or nothing over a selection. */
  colour: Colour | undefined;
  /** What the bar stands under. */
  place(): DOMRect | undefined;
  onAction(action: BarAction): void;
}

const GAP_PX = 8;
/** Not a share of its width, or Remove would come under the pointer as the bar grows. */
const LEAD_PX = 110;
const KEYS: Record<string, BarAction> = {
  ...Object.fromEntries(COLOURS.map((colour, index) => [`Digit${index + 1}`, colour])),
  KeyC: 'comment',
  Delete: 'remove',
  Backspace: 'remove',
};

/** The colours, Comment and Remove, under a selection or a mark. */
export class Bar {
  readonly #open = new AbortController();
  readonly #options: Options;
  readonly #root: ShadowRoot;
  readonly #box = Object.assign(createElement('div'), {
    className: 'floating bar',
    role: 'toolbar',
    ariaLabel: t('marksMark'),
  });

  constructor(options: Options) {
    const { signal } = this.#open;
    this.#options = options;
    const tools = Object.assign(createElement('div'), { className: 'tools' });
    const actions: BarAction[] = [...COLOURS, 'comment', ...(options.colour ? ['remove' as const] : [])];
    tools.append(...actions.map((action) => this.#button(action)));
    this.#box.append(tools);
    // A press on the bar must not clear the selection.
    this.#box.addEventListener('mousedown', (event) => event.preventDefault());
    this.#root = createOverlay('marks', theme + floating + swatches + css, signal);
    this.#root.append(this.#box);
    keepOnTop(this.#box, signal);
    onEscape('marks', () => this.close(), signal);
    this.showColour(options.colour);
    this.#follow();
  }

  get signal(): AbortSignal {
    return this.#open.signal;
  }

  /** For an event as the window sees it. */
  isTargetOf({ target }: Event): boolean {
    return target === this.#root.host;
  }

  /** Whether the key was one of the bar's own. */
  takeKey(event: KeyboardEvent): boolean {
    const action = this.isTargetOf(event) && !event.ctrlKey && !event.metaKey && !event.altKey && KEYS[event.code];
    if (action) this.#options.onAction(action);
    return Boolean(action);
  }

  focus(): void {
    this.#root.querySelector<HTMLElement>('[aria-pressed="true"]')?.focus({ preventScroll: true });
  }

  showColour(colour: Colour | undefined): void {
    for (const swatch of this.#root.querySelectorAll('.swatch')) swatch.ariaPressed = String(swatch.id === colour);
  }

  showComment(options: Omit<Parameters<typeof createCommentBox>[0], 'signal' | 'onDone'>): void {
    this.#root.querySelector('iframe')?.remove();
    this.#box.append(createCommentBox({ ...options, signal: this.signal, onDone: () => this.close() }));
  }

  close(): void {
    this.#open.abort();
  }

  #button(action: BarAction): HTMLElement {
    const button = Object.assign(createElement('button'), {
      id: action,
      className: action in SHADES ? 'swatch' : 'tool',
    });
    if (action === 'comment' || action === 'remove')
      button.textContent = t(action === 'comment' ? 'marksComment' : 'marksRemove');
    else {
      Object.assign(button, { ariaLabel: t(`marksMenu_${action}`), title: t(`marksMenu_${action}`) });
      button.style.setProperty('--shade', SHADES[action]);
    }
    button.addEventListener('click', () => this.#options.onAction(action));
    return button;
  }

  /** Scrolling inside a shadow root tells the window nothing, so the place is looked up for each frame. */
  readonly #follow = (): void => {
    if (this.signal.aborted) return;
    const { style, offsetWidth: width, offsetHeight: height } = this.#box;
    const rect = this.#options.place();
    if (rect) {
      const within = (value: number, limit: number): string =>
        `${Math.round(Math.max(GAP_PX, Math.min(value, limit - GAP_PX)))}px`;
      const fitsBelow = rect.bottom + height + 2 * GAP_PX <= innerHeight;
      style.left = within(rect.right - LEAD_PX, document.documentElement.clientWidth - width);
      style.top = within(fitsBelow ? rect.bottom + GAP_PX : rect.top - GAP_PX - height, innerHeight - height);
    }
    requestAnimationFrame(this.#follow);
  };
}
