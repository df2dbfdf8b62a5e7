import type { Rect } from '../sheet.ts';

export type Matrix = readonly [number, number, number, number, number, number];

export const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0];

/** Applies `inner`, then `outer`. */
export function multiply(outer: Matrix, inner: Matrix): Matrix {
  return [
    outer[0] * inner[0] + outer[2] * inner[1],
    outer[1] * inner[0] + outer[3] * inner[1],
    outer[0] * inner[2] + outer[2] * inner[3],
    outer[1] * inner[2] + outer[3] * inner[3],
    outer[0] * inner[4] + outer[2] * inner[5] + outer[4],
    outer[1] * inner[4] + outer[3] * inner[5] + outer[5],
  ];
}

/** Two opposite corners, as PDF writes a rectangle. */
export type Corners = readonly [number, number, number, number];

/** The upright rectangle around a transformed one. */
export function place([a, b, c, d, e, f]: Matrix, corners: Corners): Rect {
  const [x0, y0, x1, y1] = corners;
  return {
    left: e + Math.min(a * x0, a * x1) + Math.min(c * y0, c * y1),
    right: e + Math.max(a * x0, a * x1) + Math.max(c * y0, c * y1),
    top: f + Math.min(b * x0, b * x1) + Math.min(d * y0, d * y1),
    bottom: f + Math.max(b * x0, b * x1) + Math.max(d * y0, d * y1),
  };
}

export function intersect(a: Rect, b: Rect): Rect {
  return {
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  };
}

export const holds = (rect: Rect, x: number, y: number): boolean =>
  x >= rect.left && x <= rect.right && y >= rect.top && y <= rect.bottom;

export const areaOf = ({ left, top, right, bottom }: Rect): number =>
  Math.max(0, right - left) * Math.max(0, bottom - top);

/** Turns a page so that text written at `angle` runs from left to right, and keeps its corner at the origin. */
export function upright(angle: number, width: number, height: number): Matrix {
  const [cos, sin] = [Math.cos((angle * Math.PI) / 180), Math.sin((angle * Math.PI) / 180)];
  const { left, top } = place([cos, -sin, sin, cos, 0, 0], [0, 0, width, height]);
  return [cos, -sin, sin, cos, -left, -top];
}
