import { Pace } from '../page/pace.ts';
import type { Block, Page } from '../page/page.ts';
import { WinnowError } from '../page/problem.ts';
import { say } from '../page/say.ts';
import { MAX_PDF_BYTES, MAX_PDF_PAGES, pdfTooLarge } from './limits.ts';
import { openPdf } from './open.ts';
import type { PdfOptions } from './options.ts';
import { pagesIn, parsePageRanges } from './page-range.ts';
import { isCut, isPdf } from './signature.ts';

function whyUnopened(error: Error, bytes: Uint8Array, password: string | undefined): WinnowError {
  if (error.name === 'PasswordException')
    return password
      ? new WinnowError('pdf-wrong-password', say('pdfWrongPassword'))
      : new WinnowError('pdf-password', say('pdfNeedsPassword'));
  if (/encryption/i.test(error.message)) return new WinnowError('pdf-locked', say('pdfUnknownEncryption'));
  if (!isPdf(bytes)) return new WinnowError('not-pdf', say('pdfNotPdf'));
  return new WinnowError('pdf-damaged', say(isCut(bytes) ? 'pdfCut' : 'pdfDamaged'));
}

/** A PDF as a `Page`. The bytes are only read, so they can be tried again with a password. */
export async function readPdf(file: Uint8Array | ArrayBuffer, options: PdfOptions = {}): Promise<Page> {
  const { password, signal, onProgress } = options;
  const bytes =
    file instanceof Uint8Array ? new Uint8Array(file.buffer, file.byteOffset, file.length) : new Uint8Array(file);
  if (bytes.length > MAX_PDF_BYTES) throw pdfTooLarge();
  const ranges = parsePageRanges(options.pages ?? '');
  signal?.throwIfAborted();
  const { pdf, close } = await openPdf(bytes, password).catch((error) => {
    throw whyUnopened(error, bytes, password);
  });
  try {
    const numbers = pagesIn(ranges, pdf.numPages);
    if (numbers.length > MAX_PDF_PAGES) throw new WinnowError('too-large', say('pdfTooManyPages', MAX_PDF_PAGES));
    const pace = new Pace(signal);
    const blocks: Block[] = [];
    onProgress?.(0, numbers.length);
    for (const [done, number] of numbers.entries()) {
      if (pace.isDue()) await pace.pause();
      const reader = (await pdf.getPage(number)).streamTextContent().getReader();
      let text = '';
      for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read())
        for (const item of chunk.value.items) text += item.str + (item.hasEOL ? ' ' : '');
      const plain = { box: 0, heading: -1, linkChars: 0, controlChars: 0, folded: false };
      if (text.trim())
        blocks.push({ ...plain, id: blocks.length, kind: 'paragraph', text, content: [text], page: number });
      onProgress?.(done + 1, numbers.length);
    }
    if (blocks.length === 0) throw new WinnowError('pdf-no-text', say('pdfScan'));
    const url = options.url?.toString() ?? '';
    return {
      metadata: { title: url.split('/').at(-1) ?? '', url },
      blocks,
      boxes: [{ parent: -1, tag: 'pdf', names: '', start: 0, end: blocks.length, elements: blocks.length }],
      declaredTypes: [],
      isSelection: false,
      shortfalls: [],
      problems: [],
    };
  } finally {
    await close();
  }
}
