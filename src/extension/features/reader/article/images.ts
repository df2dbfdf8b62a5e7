import { outerElement } from '../../../content/ancestors.ts';
import { t } from '../../../platform/i18n.ts';
import { make } from './make.ts';

const MAX_ICON_PX = 40;
/** Narrower pictures keep the width that the page gave them. Wider ones may fill the column. */
const MAX_THUMBNAIL_PX = 360;
const MAX_CLIMB = 30;

/** A diagram with a clear ground is legible only on the colour that it was drawn for. */
function backdropOf(image: Element): string {
  let element: Element | undefined = image;
  for (let climbs = 0; element && climbs < MAX_CLIMB; climbs++, element = outerElement(element)) {
    const { backgroundColor } = getComputedStyle(element);
    if (!/^rgba|\/|^$/.test(backgroundColor)) return backgroundColor;
  }
  return getComputedStyle(image).colorScheme === 'dark' ? '#121212' : '#fff';
}

function sizeLike(image: HTMLImageElement, live: HTMLImageElement): void {
  const failed = live.complete && live.naturalWidth === 0;
  const width = (!failed && live.clientWidth) || Number(live.getAttribute('width'));
  const height = (!failed && live.clientHeight) || Number(live.getAttribute('height'));
  if (width > 0 && height > 0 && height <= MAX_ICON_PX && width <= 4 * MAX_ICON_PX) {
    image.className = 'inline';
    image.style.height = `${height}px`;
    return;
  }
  image.style.setProperty('--backdrop', backdropOf(live));
  if (width > 0 && width < MAX_THUMBNAIL_PX) image.className = 'thumbnail';
  // The room is held before the picture arrives, so that the text does not jump.
  if (width > 0 && height > 0) Object.assign(image, { width, height });
}

function removeAvatar(image: Element): void {
  const link = image.closest('a');
  (link && !link.textContent?.trim() ? link : image).remove();
}

/** The address is the largest that the page offers, so the size is taken from the page's own element. */
export function createImage(src: string, alt: string, live: HTMLImageElement | undefined): HTMLImageElement {
  const image = make('img', '');
  Object.assign(image, { loading: 'lazy', decoding: 'async', referrerPolicy: live?.referrerPolicy ?? '', alt });
  if (live) sizeLike(image, live);
  image.addEventListener('error', () => {
    if (live?.naturalWidth && live.currentSrc !== image.src) image.src = live.currentSrc;
    else if (image.closest('.post-byline')) removeAvatar(image);
    else if (image.className === 'inline') image.replaceWith(alt);
    else
      image.replaceWith(make('span', 'missing-image', alt ? t('readerMissingImageOf', alt) : t('readerMissingImage')));
  });
  image.src = src;
  return image;
}
