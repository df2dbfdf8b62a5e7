import { WinnowError } from '../page/problem.ts';
import { say } from '../page/say.ts';

const MAX_MEGABYTES = 200;
export const MAX_PDF_BYTES = MAX_MEGABYTES * 1e6;
/** Of one reading. A longer file can be read a range at a time. */
export const MAX_PDF_PAGES = 5000;
export const MAX_PAGE_OPERATORS = 1_000_000;
export const MAX_PDF_CHARS = 30_000_000;

export function pdfTooLarge(): WinnowError {
  return new WinnowError('too-large', say('pdfTooManyBytes', MAX_MEGABYTES));
}
