import { type Shortfall, WinnowError } from '../page/problem.ts';
import { say, sayCount } from '../page/say.ts';
import { writePages } from './page-range.ts';
import type { Sheet } from './sheet.ts';

const hasText = ({ runs }: Sheet): boolean => runs.length > 0;

/** What the pages that were read lack. If they lack everything, it throws the cause. */
export function shortfallsOf(sheets: Sheet[], pageCount: number, isCut: boolean): Shortfall[] {
  const numbersOf = (holds: (sheet: Sheet) => boolean): number[] => sheets.filter(holds).map(({ number }) => number);
  const damaged = numbersOf(({ fault }) => fault === 'damaged');
  const unmapped = numbersOf(({ fault }) => fault === 'unmapped');
  const scanned = numbersOf((sheet) => !hasText(sheet) && sheet.hasPicture && !sheet.fault);
  const isRange = sheets.length < pageCount;
  if (!sheets.some(hasText)) {
    if (isCut || damaged.length > 0) throw new WinnowError('pdf-damaged', isCut ? say('pdfCut') : say('pdfDamaged'));
    if (unmapped.length > 0) throw new WinnowError('pdf-no-text', say('pdfUnmapped'));
    if (isRange) throw new WinnowError('pdf-no-text', say('pdfRangeWithoutText'));
    throw new WinnowError('pdf-no-text', scanned.length > 0 ? say('pdfScan') : say('pdfBlank'));
  }
  const shortfalls: Shortfall[] = [];
  if (isCut) shortfalls.push({ code: 'pdf-cut', missing: say('pdfCutMissing'), message: say('pdfCut') });
  if (damaged.length > 0) {
    const missing = sayCount('pdfDamagedPagesMissing', damaged.length, writePages(damaged));
    shortfalls.push({ code: 'pdf-damaged-pages', missing, message: say('pdfDamagedPages') });
  }
  if (scanned.length > 0) {
    const missing = sayCount('pdfScannedPagesMissing', scanned.length, writePages(scanned));
    shortfalls.push({ code: 'pdf-scanned-pages', missing, message: say('pdfScannedPages') });
  }
  if (unmapped.length > 0) {
    const missing = sayCount('pdfUnmappedPagesMissing', unmapped.length, writePages(unmapped));
    shortfalls.push({ code: 'pdf-unmapped-pages', missing, message: say('pdfUnmapped') });
  }
  if (isRange) {
    const missing = sayCount('pdfRangeMissing', sheets.length, writePages(numbersOf(() => true)), pageCount);
    shortfalls.push({ code: 'pdf-range', missing, message: say('pdfRange') });
  }
  return shortfalls;
}
