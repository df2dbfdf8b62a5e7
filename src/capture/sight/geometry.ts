import type { Scope } from '../scope.ts';
import type { Style } from './style.ts';

export const FAR_PX = 500;
const MIN_BOX_PX = 2;
const CLIPPED_AWAY = /^(?:inset\((?:[5-9]\d|100)%|circle\(0(?:px|%)?[ )]|polygon\((?:0(?:px|%)?[ ,]*)+\))/;
const FILTERED_AWAY = /opacity\(0(?:\.0[0-4]\d*)?%?\)/;
/** Further than a carousel's track would be moved. */
const MOVED_AWAY = /[( ]-?(?:99\d\d|\d{5,}|[\d.]+e\+\d+)[,.p)]/;
const EDGE_ON = /[xy][ (]-?(?:90|270)deg/;
const MIN_SCALE = 0.05;
const MIN_LINE_PX = 6;

const px = Number.parseFloat;
const isTiny = (length: string): boolean => px(length) < MIN_BOX_PX && !length.endsWith('%');

/** Scrolled-past content and earlier slides lie off the screen too, so the element's own offsets decide. */
export function isPushedAway(style: Style, position: string): boolean {
  if (position === '' || position === 'sticky') return false;
  const left = px(style.left);
  if (left < -FAR_PX || left > 10 * FAR_PX || px(style.top) < -FAR_PX) return true;
  const clip = position === 'relative' ? 'auto' : style.clip;
  if (clip === 'auto' || clip === '') return false;
  const [top = 0, right = Infinity, bottom = Infinity, side = 0] = clip.match(/-?[\d.]+/g)?.map(Number) ?? [];
  return right - side < MIN_BOX_PX || bottom - top < MIN_BOX_PX;
}

export function isCollapsed(style: Style): boolean {
  return style.overflow !== '' && (isTiny(style.height) || isTiny(style.width) || isTiny(style.maxHeight));
}

export function isClippedAway({ clipPath, contentVisibility, filter }: Style): boolean {
  return (
    contentVisibility === 'hidden' ||
    (clipPath !== 'none' && CLIPPED_AWAY.test(clipPath)) ||
    (filter !== 'none' && FILTERED_AWAY.test(filter))
  );
}

/** Whether the box is drawn at a fair size, near the text before it. If so, nothing around it has thrown it away. */
export function isInPlace({ element, source }: Scope): boolean {
  if (!source.view) return false;
  const { x, y, width, height } = element.getBoundingClientRect();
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

const isSlight = (factor: string): boolean => Math.abs(px(factor)) < (factor.endsWith('%') ? 100 : 1) * MIN_SCALE;

/** A browser gives a transform as a matrix, and a `style` attribute as it was written. */
function shrinksAway(transform: string): boolean {
  const [, name, list = ''] = /(matrix3d|matrix|scale[xy]?)\(([^)]*)/.exec(transform) ?? [];
  const values = list.split(',');
  if (!name?.startsWith('matrix')) return values.some(isSlight);
  const axis = (at: number): number => Math.hypot(Number(values[at]), Number(values[at + 1]));
  return Math.min(axis(0), axis(name === 'matrix' ? 2 : 4)) < MIN_SCALE;
}

export function isThrownAway({ transform, translate, scale, rotate, zoom, marginLeft, marginTop }: Style): boolean {
  return (
    px(marginLeft) < -4 * FAR_PX ||
    px(marginTop) < -4 * FAR_PX ||
    [zoom, ...scale.split(' ', 2)].some(isSlight) ||
    shrinksAway(transform) ||
    MOVED_AWAY.test(`${transform} ${translate}`) ||
    EDGE_ON.test(`${transform} ${rotate}`)
  );
}
