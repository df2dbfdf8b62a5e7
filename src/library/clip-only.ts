import type { ScrollOptions } from '../capture/scroll/session.ts';
import type { Clip } from '../page/clip.ts';
import type { ClipOptions } from '../page/options.ts';
import { clipDocument } from './clip-page.ts';
import { plainJudgesFor } from './plain-judges.ts';

export type * from '../page/clip.ts';
export { type Problem, WinnowError } from '../page/problem.ts';

/** The library's `clip`, with no filters but `auto`, `none`, `pruning` and your own functions. */
export function clip(document: Document, options: ClipOptions & ScrollOptions = {}): Promise<Clip> {
  return clipDocument(document, options, plainJudgesFor);
}
