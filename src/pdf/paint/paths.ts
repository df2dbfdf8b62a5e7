import type { Rect } from '../sheet.ts';
import { type Matrix, place } from './geometry.ts';

/** pdf.js writes a path as steps, each followed by this many numbers: move, line, curve, quadratic curve, close. */
const NUMBERS_AFTER = [2, 2, 6, 4, 0];
const [MOVE, LINE, CLOSE] = [0, 1, 4];
const LEVEL = 0.5;

/** The level and upright edges of a path, and whether it has no others. */
export function edgesOf(path: ArrayLike<number>, matrix: Matrix): { edges: Rect[]; isSquare: boolean } {
  const edges: Rect[] = [];
  let isSquare = true;
  let [x, y, startX, startY] = [0, 0, 0, 0];
  for (let at = 0; at < path.length; at++) {
    const step = path[at] as number;
    at += NUMBERS_AFTER[step] ?? 0;
    const [toX, toY] = step === CLOSE ? [startX, startY] : [path[at - 1] as number, path[at] as number];
    if (step === MOVE) [startX, startY] = [toX, toY];
    else if (step !== LINE && step !== CLOSE) isSquare = false;
    else if (toX !== x || toY !== y) {
      const edge = place(matrix, [x, y, toX, toY]);
      if (edge.right - edge.left < LEVEL || edge.bottom - edge.top < LEVEL) edges.push(edge);
      else isSquare = false;
    }
    [x, y] = [toX, toY];
  }
  return { edges, isSquare };
}
