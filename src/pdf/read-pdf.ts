import { Pace } from '../page/pace.ts';
import type { Page } from '../page/page.ts';
import { WinnowError } from '../page/problem.ts';
import { say } from '../page/say.ts';
import { isRightToLeft } from './layout/flow.ts';
import { removeFurniture } from './layout/furniture.ts';
import { layOut } from './layout/lay-out.ts';
import { bodySizeOf } from './layout/style.ts';
import { MAX_PDF_BYTES, MAX_PDF_CHARS, MAX_PDF_PAGES, pdfTooLarge } from './limits.ts';
import { charsOf } from './measures.ts';
import { isXfaForm, metadataOf } from './metadata.ts';
import { openPdf } from './open.ts';
import type { PdfOptions } from './options.ts';
import { bookmarksOf } from './outline.ts';
import { pagesIn, parsePageRanges } from './page-range.ts';
import { sheetReader } from './read-sheet.ts';
import type { Sheet } from './sheet.ts';
import { shortfallsOf } from './shortfalls.ts';
import { isCut, isPdf } from './signature.ts';

const MIN_PAGES_COMPARED = 6;

function whyUnopened(error: Error, bytes: Uint8Array, password: string | undefined): WinnowError {
  if (error.name === 'PasswordException')
    return password
      ? new WinnowError('pdf-wrong-password', say('pdfWrongPassword'))
      : new WinnowError('pdf-password', say('pdfNeedsPassword'));
  if (/encryption/i.test(error.message)) return new WinnowError('pdf-locked', say('pdfUnknownEncryption'));
  if (!isPdf(bytes)) return new WinnowError('not-pdf', say('pdfNotPdf'));
  return new WinnowError('pdf-damaged', say(isCut(bytes) ? 'pdfCut' : 'pdfDamaged'));
}

/** A running head is known by its like on other pages, so a short range is compared with the pages around it. */
function neighboursOf(numbers: number[], count: number): number[] {
  if (numbers.length >= MIN_PAGES_COMPARED) return [];
  const [first = 1] = numbers;
  const around = [1, -1, 2, -2, 3, 4].map((step) => first + step);
  return around.filter((number) => number >= 1 && number <= count && !numbers.includes(number));
}

/** A PDF as a `Page`. The bytes are only read, so they can be tried again with a password. */
export async function readPdf(file: Uint8Array | ArrayBuffer, options: PdfOptions = {}): Promise<Page> {
  const { password, signal, onProgress } = options;
  const bytes =
    file instanceof Uint8Array ? new Uint8Array(file.buffer, file.byteOffset, file.length) : new Uint8Array(file);
  if (bytes.length > MAX_PDF_BYTES) throw pdfTooLarge();
  const ranges = parsePageRanges(options.pages ?? '');
  signal?.throwIfAborted();
  const pace = new Pace(signal);
  const { pdf, port, close } = await openPdf(bytes, password, pace).catch((error) => {
    throw whyUnopened(error, bytes, password);
  });
  try {
    if (await isXfaForm(pdf)) throw new WinnowError('pdf-no-text', say('pdfXfa'));
    const numbers = pagesIn(ranges, pdf.numPages);
    if (numbers.length > MAX_PDF_PAGES) throw new WinnowError('too-large', say('pdfTooManyPages', MAX_PDF_PAGES));
    const read = await sheetReader(pdf, port);
    const sheets: Sheet[] = [];
    let chars = 0;
    onProgress?.(0, numbers.length);
    for (const number of numbers) {
      const sheet = await read(number);
      signal?.throwIfAborted();
      chars += charsOf(sheet.runs);
      if (chars > MAX_PDF_CHARS) throw new WinnowError('too-large', say('pdfTooMuchText', MAX_PDF_CHARS));
      sheets.push(sheet);
      onProgress?.(sheets.length, numbers.length);
    }
    const compared = [...sheets];
    for (const number of neighboursOf(numbers, pdf.numPages)) compared.push(await read(number));
    const bodySize = bodySizeOf(compared);
    removeFurniture(compared, bodySize);
    const shortfalls = shortfallsOf(sheets, pdf.numPages, isCut(bytes));
    const isMirrored = isRightToLeft(sheets.flatMap(({ runs }) => runs));
    const bookmarks = await bookmarksOf(pdf, numbers[0] ?? 1, numbers.at(-1) ?? 1);
    const { title, ...content } = await layOut(sheets, bookmarks, bodySize, pace);
    const metadata = await metadataOf(pdf, options.url?.toString() ?? '', title);
    if (isMirrored) metadata.direction = 'rtl';
    signal?.throwIfAborted();
    return { ...content, metadata, declaredTypes: [], isSelection: false, shortfalls, problems: [] };
  } finally {
    await close();
  }
}
