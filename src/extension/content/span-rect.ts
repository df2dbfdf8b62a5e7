import type { TextSpan } from '../../capture/capture.ts';

/** In the window of the text's own document. */
export function spanRect({ node, start, end }: TextSpan): DOMRect {
  const range = new Range();
  range.setStart(node, start);
  range.setEnd(node, end);
  return range.getBoundingClientRect();
}
