import type { Clip } from '../../page/clip.ts';
import type { Problem } from '../../page/problem.ts';

const GARBLED: Problem = {
  code: 'garbled',
  message: 'Some characters could not be read. If the page is in another encoding than it declares, give --encoding.',
};

export function problemsOf(clip: Clip): Problem[] {
  return clip.markdown.includes('\ufffd') ? [...clip.problems, GARBLED] : clip.problems;
}

/** A failure or a partial result says so first. */
export const lineOf = ({ message, missing, failure }: Problem): string =>
  [failure, missing && `Partial: ${missing}.`, message].filter(Boolean).join(' ');
