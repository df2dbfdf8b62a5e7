import type { Clip } from '../page/clip.ts';
import type { ClipOptions } from '../page/options.ts';
import { WinnowError } from '../page/problem.ts';
import type { PdfOptions } from '../pdf/options.ts';
import { clipPage } from './clip-page.ts';
import { judgesFor } from './judges.ts';
import { checkOptions } from './options.ts';

export type { PdfOptions };

/** The content of a PDF as Markdown. pdf.js is loaded at the first call. */
export async function clipPdf(
  file: Uint8Array | ArrayBuffer | Blob,
  options: ClipOptions & PdfOptions = {},
): Promise<Clip> {
  const bytes = file instanceof Blob ? await file.arrayBuffer() : file;
  if (typeof bytes?.byteLength !== 'number')
    throw new WinnowError('bad-option', 'clipPdf takes the bytes of a file: a Uint8Array, an ArrayBuffer or a Blob.');
  checkOptions(options);
  const { readPdf } = await import('../pdf/read-pdf.ts');
  return clipPage(await readPdf(bytes, options), judgesFor(), options);
}
