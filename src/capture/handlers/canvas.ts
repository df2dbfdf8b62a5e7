import { say } from '../../page/say.ts';
import type { DomAccess } from '../dom-access.ts';
import * as Gap from '../gap.ts';
import type { Reading } from '../reading.ts';
import type { Scope } from '../scope.ts';
import { isShown } from '../sight/concealment.ts';
import * as Trait from '../traits.ts';
import * as Within from '../within.ts';
import type { Handler } from './handler.ts';

const MIN_CANVAS_PX = 30;
const MAX_WRAPPERS = 2;
/** As a share of the height of a line. */
const PARAGRAPH_STEP = 1.6;
const WORD_GAP = 0.15;

/** A canvas that has been met, and whether any words were laid over it. */
export interface Canvas {
  element: HTMLCanvasElement;
  area: number;
  hasWords: boolean;
  /** The last run of words over it. */
  last?: DOMRect;
}

/** A canvas cannot be read, but the words that a viewer lays over it can. They follow it, perhaps outside its wrapper. */
export const canvas: Handler = {
  traits: Trait.CANVAS,
  before(scope, { canvases }) {
    const { source, element, within, style } = scope;
    if (!source.view || within & (Within.MENU | Within.FOLDED) || scope.display === 'none') return 'done';
    const { width, height } = element.getBoundingClientRect();
    const isBackdrop = style.position === 'fixed' && (style.pointerEvents === 'none' || Number(style.zIndex) < 0);
    if (Math.min(width, height) < MIN_CANVAS_PX || isBackdrop || !isShown(scope)) return 'done';
    const found: Canvas = { element: element as HTMLCanvasElement, area: width * height, hasWords: false };
    canvases.push(found);
    source.canvas = found;
    let holder = scope.parent;
    for (let level = 0; holder && level < MAX_WRAPPERS; level++, holder = holder.parent) {
      holder.within |= Within.BY_CANVAS;
      if (holder.element.childElementCount > 1) break;
    }
    return 'done';
  },
};

function gapBetween(last: DOMRect, next: DOMRect): number | undefined {
  const line = Math.min(last.height, next.height);
  const step = next.bottom - last.bottom;
  if (Math.abs(step) < line * 0.6) return next.left - last.right > line * WORD_GAP ? Gap.SPACE : Gap.NONE;
  const isSameSize = Math.abs(last.height - next.height) < line * 0.15;
  return step > 0 && step < line * PARAGRAPH_STEP && isSameSize ? Gap.WRAP : undefined;
}

function isPlacedWords({ style, element }: Scope): boolean {
  return style.position === 'absolute' && !element.firstElementChild && !!element.textContent?.trim();
}

/** Each run of words is placed by itself, so their places tell where words, lines and paragraphs end. */
export const textLayer: Handler = {
  traits: Trait.OVER_CANVAS,
  before(scope, { draft }) {
    const { canvas: under } = scope.source;
    if (!under || scope.display === 'none' || !isPlacedWords(scope) || !/, 0\)$/.test(scope.style.color))
      return undefined;
    const rect = scope.element.getBoundingClientRect();
    const gap = under.last && gapBetween(under.last, rect);
    under.last = rect;
    if (gap === undefined) draft.endLine();
    // A `br` there only ends a printed line.
    else if (gap !== Gap.NONE || draft.line.gap === Gap.LINE) draft.line.gap = gap || Gap.SPACE;
    return 'open';
  },
};

const MIN_WINDOW_SHARE = 0.25;
/** A page with more text than this has its canvases as figures. */
const MAX_CAPTION_CHARS = 400;

/** Says so if the page is mostly a canvas with no words over it, or if some of a viewer's pages have none. */
export function reportCanvases({ canvases, prose, draft }: Reading, { view }: DomAccess): void {
  const area = canvases.reduce((sum, each) => sum + (each.hasWords ? 0 : each.area), 0);
  if (!view || area === 0 || area < MIN_WINDOW_SHARE * view.innerWidth * view.innerHeight) return;
  if (prose.runningChars > MAX_CAPTION_CHARS && !canvases.some(({ hasWords }) => hasWords)) return;
  draft.report('canvas', say('pageIsCanvas'), say('missingCanvas'));
}
