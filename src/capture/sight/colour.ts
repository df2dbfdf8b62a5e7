import type { DomAccess } from '../dom-access.ts';

/** 0xRRGGBB, and the opacity from 0 to 1. */
export interface Colour {
  rgb: number;
  alpha: number;
}

const MAX_CHANNEL_DIFFERENCE = 13;

let painter: OffscreenCanvasRenderingContext2D | null | undefined;

const fromChannels = (red = 0, green = 0, blue = 0, alpha = 1): Colour => ({
  rgb: (red << 16) | (green << 8) | blue,
  alpha,
});

/** Browsers give a colour in the space that it was written in, and convert it when they paint. */
function painted(value: string): Colour | undefined {
  painter ??= new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
  if (!painter) return undefined;
  painter.globalCompositeOperation = 'copy';
  painter.fillStyle = value;
  painter.fillRect(0, 0, 1, 1);
  const { data } = painter.getImageData(0, 0, 1, 1);
  return fromChannels(data[0], data[1], data[2], (data[3] as number) / 255);
}

function parse(value: string, { view }: DomAccess): Colour | undefined {
  if (value.startsWith('rgb')) return fromChannels(...(value.match(/[\d.]+/g) ?? []).map(Number));
  if (/^transparent$|\/ ?0\)$/.test(value)) return { rgb: 0, alpha: 0 };
  return view && /^(?:ok)?l(?:ab|ch)\(|^color\(/.test(value) ? painted(value) : undefined;
}

/** Nothing for a value that is no colour, such as a gradient's address. */
export function colourOf(value: string, source: DomAccess): Colour | undefined {
  const { colours } = source;
  const known = colours.get(value);
  if (known || colours.has(value)) return known;
  const colour = parse(value, source);
  colours.set(value, colour);
  return colour;
}

/** What shows where `colour` is painted over `under`. */
export function blend({ rgb, alpha }: Colour, under: number, strength = 1): number {
  const share = alpha * strength;
  if (share === 1) return rgb;
  let mixed = 0;
  for (let shift = 0; shift <= 16; shift += 8)
    mixed |= Math.round(((rgb >> shift) & 255) * share + ((under >> shift) & 255) * (1 - share)) << shift;
  return mixed;
}

export function lookAlike(first: number, second: number): boolean {
  for (let shift = 0; shift <= 16; shift += 8) {
    if (Math.abs(((first >> shift) & 255) - ((second >> shift) & 255)) > MAX_CHANNEL_DIFFERENCE) return false;
  }
  return true;
}
