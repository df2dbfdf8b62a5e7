import type { PDFDocumentProxy } from 'pdfjs-dist/legacy/build/pdf.mjs';
import type { Bookmark } from './sheet.ts';

type Entry = Awaited<ReturnType<PDFDocumentProxy['getOutline']>>[number];

/** The outline from page `first` to page `last`. It only helps to find headings, so an entry that leads nowhere is passed over. */
export async function bookmarksOf(pdf: PDFDocumentProxy, first: number, last: number): Promise<Bookmark[]> {
  const bookmarks: Bookmark[] = [];

  async function pageOf({ dest }: Entry): Promise<number | undefined> {
    const [target] = (typeof dest === 'string' ? await pdf.getDestination(dest) : dest) ?? [];
    if (typeof target === 'number') return target + 1;
    return target && (pdf.cachedPageNumber(target) ?? (await pdf.getPageIndex(target)) + 1);
  }

  async function add(entries: Entry[], depth: number): Promise<void> {
    const pages = await Promise.all(entries.map((entry) => pageOf(entry).catch(() => undefined)));
    for (const [at, { title, items }] of entries.entries()) {
      const [page, next = Infinity] = [pages[at], pages[at + 1]];
      if (page) bookmarks.push({ title, depth, page });
      const isOutside = page && page <= next && (page > last || next < first - 1);
      if (!isOutside) await add(items, depth + 1);
    }
  }

  await add((await pdf.getOutline().catch(() => null)) ?? [], 0);
  return bookmarks;
}
