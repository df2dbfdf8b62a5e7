import type { Scope } from '../scope.ts';
import { safely } from '../unshadow.ts';

/** 0xRRGGBB, and the opacity from 0 to 1. */
export interface Colour {
  rgb: number;
  alpha: number;
}

const MAX_CHANNEL_DIFFERENCE = 8;
const MIN_ALPHA = 0.05;
const WHITE = 0xffffff;
const PICTURES = 'img, picture, video, canvas, svg';
const FILLING_SHADOW = /\d{3}px inset/;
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
  backdrop ??= hasWhiteCanvas(scope) && WHITE;
  for (let inner: Scope | undefined = scope; inner && inner !== box; inner = inner.parent) inner.backdrop = backdrop;
  return backdrop;
}

/** A page may ask for a dark canvas, and so may the user's own colours. */
function hasWhiteCanvas({ source }: Scope): boolean {
  const { document } = source;
  const view = source.view as Window;
  const { colorScheme, color } = view.getComputedStyle(document.documentElement);
  const schemes =
    colorScheme === 'normal'
      ? (document.querySelector('meta[name="color-scheme" i]')?.getAttribute('content') ?? '')
      : colorScheme;
  const isDark =
    schemes.includes('dark') && (!schemes.includes('light') || view.matchMedia('(prefers-color-scheme: dark)').matches);
  return !isDark && !lookAlike(parseColour(color)?.rgb ?? 0, WHITE);
}

/** Heroes and cards put light text over a picture or layer that is no ancestor's colour. */
function mayLieOverArt(scope: Scope): boolean {
  const view = scope.source.view as Window;
  const text = scope.element.getBoundingClientRect();
  const underlies = (layer: Element): boolean => {
    const { display, position } = view.getComputedStyle(layer);
    const element = safely(layer);
    if (display === 'inline' && !element.matches(PICTURES) && !element.querySelector(PICTURES)) return false;
    const { left, right, top, bottom } = element.getBoundingClientRect();
    // A layer that fills the window comes under all the text as the page scrolls.
    const isLevel =
      (top < text.bottom && bottom > text.top) || (position === 'fixed' && bottom - top > view.innerHeight / 2);
    return isLevel && left < text.right && right > text.left;
  };
  const isPainted = (box: Scope, part: string): boolean =>
    /absolute|fixed/.test(view.getComputedStyle(box.node, part).position);
  for (let box: Scope | undefined = scope, inner: Scope | undefined; box; inner = box, box = box.parent) {
    const { backgroundImage, boxShadow, mixBlendMode } = box.style;
    if (backgroundImage !== 'none' || FILLING_SHADOW.test(boxShadow) || mixBlendMode !== 'normal') return true;
    if (isPainted(box, '::before') || isPainted(box, '::after')) return true;
    if (inner) {
      const { previousElementSibling, nextElementSibling } = inner.element;
      const layers = [previousElementSibling, nextElementSibling, box.element.firstElementChild];
      if (layers.some((layer) => layer && layer !== inner?.node && underlies(layer))) return true;
    }
    if (box.style.backgroundColor !== NO_COLOUR) break;
  }
  return false;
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
  const { style, source } = scope;
  const value = style.webkitTextFillColor || style.color;
  const colour = source.colours.get(value) ?? parseColour(value);
  source.colours.set(value, colour);
  if (colour && colour.alpha < MIN_ALPHA) return !paintsThroughText(scope) && !isOutlined(scope);
  if (!source.view) return value === style.backgroundColor && /^#|^rgb|^(?:white|black)$/.test(value);
  const backdrop = !!colour && backdropOf(scope);
  if (!colour || backdrop === false || !lookAlike(colour.rgb, backdrop)) return false;
  return !/spoiler/i.test(scope.names) && !isOutlined(scope) && !source.lacksStyles() && !mayLieOverArt(scope);
}
