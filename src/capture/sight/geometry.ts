import type { Layout } from '../../page/page.ts';
import type { Scope } from '../scope.ts';
import * as Within from '../within.ts';
import { sizeOf } from './font.ts';
import type { Style } from './style.ts';

export const FAR_PX = 500;
const MIN_BOX_PX = 2;
const MIN_LINE_PX = 6;
const ROOMY_PADDING_PX = 24;

const px = Number.parseFloat;
const isTiny = (length: string): boolean => px(length) < MIN_BOX_PX && !length.endsWith('%');
const isLaidOut = ({ source, within }: Scope): boolean => !!source.view && !(within & Within.FOLDED);

function liesBeforePage({ element, source }: Scope): boolean {
  const { right, bottom } = element.getBoundingClientRect();
  const { scrollX, scrollY } = source.view as Window;
  return right + scrollX <= 0 || bottom + scrollY <= 0;
}

/** Whether the box ends before the one that it is placed in begins, and nothing of it shows there. */
function isTuckedAway(scope: Scope, left: number, top: number): boolean {
  if (!isLaidOut(scope) || !(left + px(scope.style.width) <= 0 || top + px(scope.style.height) <= 0)) return false;
  const { offsetParent } = scope.element as HTMLElement;
  let holder = scope.parent;
  while (holder && holder.node !== offsetParent) holder = holder.parent;
  return (!!holder && holder.tag !== 'body' && holder.style.overflow !== 'visible') || liesBeforePage(scope);
}

function isCutAway({ clip }: Style): boolean {
  if (clip === 'auto' || clip === '') return false;
  const [top = 0, right = Infinity, bottom = Infinity, side = 0] = clip.match(/-?[\d.]+/g)?.map(Number) ?? [];
  return right - side < MIN_BOX_PX || bottom - top < MIN_BOX_PX;
}

/**
 * Scrolled-past content and earlier slides lie off the screen too, so the element's own offsets decide. `content` is
 * the element inside it that is being read.
 */
export function isPushedAway(scope: Scope, position: string, content: Scope): boolean {
  if (position === '' || position === 'sticky') return false;
  const left = px(scope.style.left);
  const top = px(scope.style.top);
  if (left > 10 * FAR_PX || top < -FAR_PX) return true;
  // Older layouts move a row of columns off the page, and each column back.
  if (position === 'relative') return left < -FAR_PX && (!isLaidOut(scope) || liesBeforePage(content));
  return left < -FAR_PX || ((left < 0 || top < 0) && isTuckedAway(scope, left, top)) || isCutAway(scope.style);
}

const clips = (overflow: string): boolean => overflow !== '' && overflow !== 'visible';

/** As a frame that keeps a video's proportions is: its content is placed over its padding. */
function isHeldOpen({ position, paddingTop, paddingBottom }: Style): boolean {
  return position === 'relative' && (px(paddingTop) >= ROOMY_PADDING_PX || px(paddingBottom) >= ROOMY_PADDING_PX);
}

/** A box with no size may hold only what is placed outside it, which it does not clip. */
export function isCollapsed(scope: Scope): boolean {
  const { style, element } = scope;
  const isFlat = (isTiny(style.height) || isTiny(style.maxHeight)) && clips(style.overflowY) && !isHeldOpen(style);
  if (isFlat) return !isLaidOut(scope) || element.scrollHeight > element.clientHeight;
  return (
    isTiny(style.width) && clips(style.overflowX) && (!isLaidOut(scope) || element.scrollWidth > element.clientWidth)
  );
}

export function isIndentedAway(style: Style): boolean {
  const { textIndent } = style;
  if (textIndent === '0px') return false;
  return px(textIndent) < -FAR_PX || (textIndent.endsWith('%') && px(textIndent) >= 100 && clips(style.overflowX));
}

/** Whether the box is drawn at a fair size, near the text before it. If so, nothing around it has thrown it away. */
export function isInPlace(scope: Scope): boolean {
  const { element, source } = scope;
  if (!source.view) return false;
  const rect = element.getBoundingClientRect();
  const { x, y, width, height } = rect;
  if (width >= MIN_LINE_PX) scope.rect = rect;
  const step = y - source.lastTop;
  source.lastTop = y;
  return (
    x > -FAR_PX &&
    x < 10 * FAR_PX &&
    step > -3 * FAR_PX &&
    step < 10 * FAR_PX &&
    width >= MIN_LINE_PX &&
    height >= MIN_LINE_PX
  );
}

/** The layout of the text that begins in an element. It asks the browser for nothing that has not been measured. */
export function layoutOf(start: Scope): Layout | undefined {
  let box = start;
  while (!box.rect && box.edge !== 'block' && box.parent) box = box.parent;
  return box.rect ? { left: box.rect.x | 0, width: box.rect.width | 0, fontPx: sizeOf(start.font) } : undefined;
}

interface Point {
  x: number;
  y: number;
}

export const middleOf = ({ x, y, width, height }: DOMRect): Point => ({ x: x + width / 2, y: y + height / 2 });

export const holdsPoint = ({ left, right, top, bottom }: DOMRect, { x, y }: Point): boolean =>
  x >= left && x <= right && y >= top && y <= bottom;

/** Where an element's content is, which may be much less than its box. */
export function contentRect({ node, source }: Scope): DOMRect {
  const range = source.document.createRange();
  range.selectNodeContents(node);
  return range.getBoundingClientRect();
}
