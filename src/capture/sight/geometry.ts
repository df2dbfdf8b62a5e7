import type { Style } from './style.ts';

export const FAR_PX = 500;
const MIN_BOX_PX = 2;
const CLIPPED_AWAY = /^(?:inset\((?:[5-9]\d|100)%|circle\(0(?:px|%)?[ )]|polygon\((?:0(?:px|%)?[ ,]*)+\))/;
/** Scaled to nothing, or moved further than a carousel's track would be. */
const TRANSFORMED_AWAY =
  /^(?:matrix\(0, 0, 0, |matrix\([\d.]+, 0, 0, 0,|scale[xy]?\(0\))|[( ]-?(?:99\d\d|\d{5,})[,.p)]/;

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

export function isClippedAway({ clipPath, contentVisibility }: Style): boolean {
  return contentVisibility === 'hidden' || (clipPath !== 'none' && CLIPPED_AWAY.test(clipPath));
}

export function isThrownAway({ transform, translate, scale, marginLeft }: Style): boolean {
  return (
    (marginLeft.length > 6 && px(marginLeft) < -4 * FAR_PX) ||
    (scale !== 'none' && px(scale) === 0) ||
    (transform !== 'none' && TRANSFORMED_AWAY.test(transform)) ||
    (translate !== 'none' && TRANSFORMED_AWAY.test(` ${translate}`))
  );
}
