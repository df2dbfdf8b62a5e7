import type { Rect } from '../sheet.ts';
import { IDENTITY, type Matrix } from './geometry.ts';
import type { Typeface } from './typeface.ts';

/** The part of PDF's graphics state that decides where text is, and whether it shows. */
export interface State {
  matrix: Matrix;
  clip: Rect;
  /** The clip is only known to lie inside `clip`. */
  isClipShaped: boolean;
  /** Unknown for a pattern. */
  fill: string | undefined;
  stroke: string | undefined;
  fillAlpha: number;
  strokeAlpha: number;
  /** The alpha of the groups around what is drawn. */
  groupAlpha: number;
  isBlended: boolean;
  isMasked: boolean;
  lineWidth: number;
  typeface: Typeface | undefined;
  fontSize: number;
  /** The start of the line of text, and how far along it the next glyph goes. */
  textMatrix: Matrix;
  advance: number;
  charSpacing: number;
  wordSpacing: number;
  stretch: number;
  leading: number;
  rise: number;
  renderMode: number;
}

export function firstState(matrix: Matrix, clip: Rect): State {
  return {
    matrix,
    clip,
    isClipShaped: false,
    fill: '#000000',
    stroke: '#000000',
    fillAlpha: 1,
    strokeAlpha: 1,
    groupAlpha: 1,
    isBlended: false,
    isMasked: false,
    lineWidth: 1,
    typeface: undefined,
    fontSize: 0,
    textMatrix: IDENTITY,
    advance: 0,
    charSpacing: 0,
    wordSpacing: 0,
    stretch: 1,
    leading: 0,
    rise: 0,
    renderMode: 0,
  };
}
