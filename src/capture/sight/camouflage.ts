import type { Scope } from '../scope.ts';

/** 0xRRGGBB, and the opacity from 0 to 1. */
interface Colour {
  rgb: number;
  alpha: number;
}

const MAX_CHANNEL_DIFFERENCE = 8;
const MIN_ALPHA = 0.05;
const WHITE = 0xffffff;
const NO_COLOUR = 'rgba(0, 0, 0, 0)';

function parseColour(value: string): Colour | undefined {
  // Of a colour in another space, such as `oklch`, it is enough to know that it is clear.
  if (!value.startsWith('rgb')) return /^transparent$|\/ ?0\)$/.test(value) ? { rgb: 0, alpha: 0 } : undefined;
  const parts = value.match(/[\d.]+/g) ?? [];
  return { rgb: (Number(parts[0]) << 16) | (Number(parts[1]) << 8) | Number(parts[2]), alpha: Number(parts[3] ?? 1) };
}

function lookAlike(first: number, second: number): boolean {
  for (let shift = 0; shift <= 16; shift += 8) {
    if (Math.abs(((first >> shift) & 255) - ((second >> shift) & 255)) > MAX_CHANNEL_DIFFERENCE) return false;
  }
  return true;
}

/** The colour behind an element, or false where a picture or a blend may be. */
function backdropOf(scope: Scope): number | false {
  let backdrop: Scope['backdrop'] = null;
  let box: Scope | undefined = scope;
  for (; box && backdrop === null; box = box.parent) {
    backdrop = box.backdrop;
    const value = backdrop === null ? box.style.backgroundColor : NO_COLOUR;
    if (value === NO_COLOUR) continue;
    const colour = parseColour(value);
    backdrop = colour?.alpha === 1 && colour.rgb;
  }
  backdrop ??= !hasDarkCanvas(scope) && WHITE;
  for (let inner: Scope | undefined = scope; inner && inner !== box; inner = inner.parent) inner.backdrop = backdrop;
  return backdrop;
}

function hasDarkCanvas({ source }: Scope): boolean {
  return source.view?.getComputedStyle(source.document.documentElement).colorScheme.includes('dark') ?? false;
}

/** Heroes and cards put light text over a picture or layer that is no ancestor's colour. */
function mayLieOverArt(scope: Scope): boolean {
  const view = scope.source.view as Window;
  const text = scope.element.getBoundingClientRect();
  const underlies = (layer: Element): boolean => {
    const { left, right, top, bottom } = layer.getBoundingClientRect();
    return left < text.right && right > text.left && top < text.bottom && bottom > text.top;
  };
  const isPainted = (box: Scope, part: string): boolean =>
    view.getComputedStyle(box.node, part).position === 'absolute';
  for (let box: Scope | undefined = scope, inner: Scope | undefined; box; inner = box, box = box.parent) {
    if (box.style.backgroundImage !== 'none' || isPainted(box, '::before') || isPainted(box, '::after')) return true;
    if (inner) {
      const { previousElementSibling, nextElementSibling } = inner.element;
      const layers = [previousElementSibling, nextElementSibling, box.element.firstElementChild];
      if (layers.some((layer) => layer && layer !== inner?.node && underlies(layer))) return true;
    }
    if (box.style.backgroundColor !== NO_COLOUR) break;
  }
  return false;
}

function bodyOf(scope: Scope): Scope {
  let body = scope;
  while (body.tag !== 'body' && body.parent) body = body.parent;
  return body;
}

function paintsThroughText(scope: Scope): boolean {
  for (let box: Scope | undefined = scope; box; box = box.parent) {
    if (box.style.backgroundClip.includes('text')) return true;
  }
  return false;
}

function isOutlined({ style }: Scope): boolean {
  return Number.parseFloat(style.webkitTextStrokeWidth) > 0 || !/^(?:none)?$/.test(style.textShadow);
}

/** Whether the text has no colour, or the colour of what is behind it. */
export function blendsIn(scope: Scope): boolean {
  const value = scope.style.webkitTextFillColor || scope.style.color;
  if (scope.source.plainColours.has(value) && (!scope.names || value !== scope.style.backgroundColor)) return false;
  const colour = parseColour(value);
  if (!colour) return false;
  if (colour.alpha < MIN_ALPHA) return !paintsThroughText(scope) && !isOutlined(scope);
  const backdrop = !!scope.source.view && backdropOf(scope);
  if (backdrop === false) return false;
  const same = lookAlike(colour.rgb, backdrop);
  // A colour that stands out from the page's own background need not be traced again.
  if (!same && backdrop === backdropOf(bodyOf(scope))) scope.source.plainColours.add(value);
  if (!same || /spoiler/i.test(scope.names) || isOutlined(scope)) return false;
  return !scope.source.lacksStyles() && !mayLieOverArt(scope);
}
