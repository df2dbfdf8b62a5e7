import { FAR_PX } from './geometry.ts';
import type { Style } from './style.ts';

// Hiding by clip paths, filters, transforms and margins, which the style alone tells.

const CLIPPED_AWAY = /^(?:inset\((?:[5-9]\d|100)%|circle\(0(?:px|%)?[ )]|polygon\((?:0(?:px|%)?[ ,]*)+\))/;
const FILTERED_AWAY = /opacity\(0(?:\.0[0-4]\d*)?%?\)/;
/** Further than a carousel's track would be moved. */
const MOVED_AWAY = /[( ]-?(?:99\d\d|\d{5,}|[\d.]+e\+\d+)[,.p)]/;
const EDGE_ON = /[xy][ (]-?(?:90|270)deg/;
const MIN_SCALE = 0.05;

const px = Number.parseFloat;

/** These work on a run of text as well as on a box. */
export function isMaskedAway({ clipPath, filter }: Style): boolean {
  return (clipPath !== 'none' && CLIPPED_AWAY.test(clipPath)) || (filter !== 'none' && FILTERED_AWAY.test(filter));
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
  if (px(marginLeft) < -4 * FAR_PX || px(marginTop) < -4 * FAR_PX || isSlight(zoom)) return true;
  if (transform === 'none' && translate === 'none' && scale === 'none' && rotate === 'none') return false;
  return (
    scale.split(' ', 2).some(isSlight) ||
    shrinksAway(transform) ||
    MOVED_AWAY.test(`${transform} ${translate}`) ||
    EDGE_ON.test(`${transform} ${rotate}`)
  );
}
