import type { Scope } from '../scope.ts';

/** Fewer than these cost less to measure one by one. */
const MANY_SKIPPED = 12;

/**
 * Browsers skip the layout of a closed `details`, of `hidden="until-found"`, and of `content-visibility: auto` off the
 * screen. To measure inside one lays the whole page out again, which takes quadratic time on a page of many. To
 * measure a range lays out all of them in one pass.
 */
export function noteSkippedPart({ source }: Scope): void {
  if (++source.skippedParts !== MANY_SKIPPED || !source.view || !source.root) return;
  const everything = source.document.createRange();
  everything.selectNodeContents(source.root);
  everything.getBoundingClientRect();
}
