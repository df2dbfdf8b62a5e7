import { tooLarge } from '../../capture/limits.ts';
import type { WinnowError } from '../../page/problem.ts';

/** For the limits that only Node has, where a browser would do the work itself. */
export function pastLimit(limit: number, unit: string): WinnowError {
  return tooLarge(`This page has more than ${limit.toLocaleString('en')} ${unit}, which is past Winnow's limit.`);
}
