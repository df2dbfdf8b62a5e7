import { WinnowError } from '../page/problem.ts';

export const MAX_ELEMENTS = 1_000_000;
export const MAX_NODES = 2_000_000;
export const MAX_TEXT_CHARS = 30_000_000;
export const MAX_DEPTH = 10_000;
export const MAX_URL_CHARS = 8192;
export const MAX_SCROLL_SECONDS = 60;
/** How often a list of unknown length may load more, at each of its ends. */
export const MAX_LOADS = 30;

export function tooLarge(message: string): WinnowError {
  return new WinnowError('too-large', message);
}
