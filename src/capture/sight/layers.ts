import type { DomAccess } from '../dom-access.ts';
import type { Scope } from '../scope.ts';
import { safely } from '../unshadow.ts';
import * as Within from '../within.ts';
import { blend, type Colour, colourOf, lookAlike } from './colour.ts';
import { hasFailed } from './failed-picture.ts';
import { contentRect, holdsPoint, middleOf } from './geometry.ts';

// Heroes, cards and night skies put light text over a picture or a layer that is no ancestor's colour.

/** A picture, or a box with a background. */
interface Layer {
  element: Element;
  rect: DOMRect;
  /** Absent for a picture. */
  colour: Colour | undefined;
  /** It fills the window, and so comes under all the text as the page scrolls. */
  isFixed: boolean;
}

export const NO_COLOUR = 'rgba(0, 0, 0, 0)';
const PICTURE = /^(?:img|video|canvas|svg|iframe)$/;
const FILLING_SHADOW = /\d{3}px inset/;
const MIN_LAYER_PX = 8;
const MAX_ELEMENTS = 30_000;

/** By `Findings.scrolls`, since scrolling moves the layers and brings new ones. */
const known = new WeakMap<DomAccess, { scrolls: number; layers: Layer[] }>();

/** A box's `background-image`, less the pictures that failed to load. */
function paintedImage(style: Pick<CSSStyleDeclaration, 'backgroundImage' | 'backgroundSize'>, view: Window): string {
  const { backgroundImage } = style;
  if (!backgroundImage.includes('url(')) return backgroundImage;
  const isBanner = style.backgroundSize !== 'auto';
  const left = backgroundImage.replace(/url\("(http[^"]*)"\)/g, (layer, url) =>
    hasFailed(url, isBanner, view) ? '' : layer,
  );
  return left.includes('(') ? left : 'none';
}

function layerOf(node: Element, source: DomAccess): Layer | undefined {
  const element = safely(node);
  const style = source.styleOf(node, element);
  const { backgroundColor, position, display } = style;
  const isPicture = PICTURE.test(element.localName) || paintedImage(style, source.view as Window) !== 'none';
  if (!isPicture && (backgroundColor === NO_COLOUR || display === 'inline')) return undefined;
  const rect = element.getBoundingClientRect();
  if (Math.min(rect.width, rect.height) < MIN_LAYER_PX) return undefined;
  // A bar along the top or a closed dialog's shade is fixed too.
  const isFixed = position === 'fixed' && rect.height > (source.view as Window).innerHeight / 2;
  // A picture may be waiting to fade in.
  const mustShow = isFixed || !isPicture;
  if (mustShow && !element.checkVisibility({ opacityProperty: true, visibilityProperty: true })) return undefined;
  return { element: node, rect, colour: isPicture ? undefined : colourOf(backgroundColor, source), isFixed };
}

/** Only text that seems to have the colour of its background leads here, which few pages have. */
function layersOf(source: DomAccess): Layer[] {
  const { scrolls } = source.findings;
  const listed = known.get(source);
  if (listed?.scrolls === scrolls) return listed.layers;
  const layers = Array.from(source.document.querySelectorAll('body *'))
    .slice(0, MAX_ELEMENTS)
    .flatMap((node) => layerOf(node, source) ?? []);
  known.set(source, { scrolls, layers });
  return layers;
}

/** Whether something other than `backdrop`, which the text's `ink` matches, may lie under it. */
export function mayLieOverArt(scope: Scope, ink: number, backdrop: number): boolean {
  const { source, node } = scope;
  const view = source.view as Window;
  const hasLayer = (box: Scope, part: string): boolean => {
    const style = view.getComputedStyle(box.node, part);
    const { position, content, backgroundColor } = style;
    return (
      /absolute|fixed/.test(position) &&
      content !== 'none' &&
      (backgroundColor !== NO_COLOUR || paintedImage(style, view) !== 'none')
    );
  };
  const showsArt = (image: string): boolean => {
    const stops = image.includes('url(') ? null : image.match(/(?:rgba?|(?:ok)?l(?:ab|ch)|color)\([^()]*\)/g);
    const differs = (stop: string): boolean =>
      !lookAlike(blend(colourOf(stop, source) ?? { rgb: ~ink, alpha: 1 }, backdrop), ink);
    return stops ? stops.some(differs) : image !== 'none';
  };
  let ground: Scope | undefined = scope;
  for (; ground; ground = ground.parent) {
    const { boxShadow, mixBlendMode, backgroundColor } = ground.style;
    if (showsArt(paintedImage(ground.style, view)) || FILLING_SHADOW.test(boxShadow) || mixBlendMode !== 'normal')
      return true;
    // A drawing's labels are compared with its shapes.
    if (ground.tag === 'svg' || hasLayer(ground, '::before') || hasLayer(ground, '::after')) return true;
    if (colourOf(backgroundColor, source)?.alpha === 1) break;
  }
  const rect = contentRect(scope);
  // A slide that is not displayed has no places to compare, so a picture near the text is taken to be under it.
  if (rect.width === 0)
    return [scope.parent, scope.parent?.parent, scope.parent?.parent?.parent].some(
      (outer) => outer && outer.within & Within.FOLDED && outer.element.querySelector('img, video'),
    );
  const middle = middleOf(rect);
  return layersOf(source).some(
    ({ element, rect, colour, isFixed }) =>
      holdsPoint(rect, isFixed ? { x: middle.x, y: middleOf(rect).y } : middle) &&
      !(colour && lookAlike(blend(colour, backdrop), ink)) &&
      !safely(element).contains(node) &&
      !scope.element.contains(element) &&
      (!ground || ground.source !== source || ground.element.contains(element)),
  );
}
