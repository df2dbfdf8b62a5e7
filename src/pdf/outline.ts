import type { PDFDocumentProxy } from 'pdfjs-dist/legacy/build/pdf.mjs';
import type { Bookmark } from './sheet.ts';

type Entry = Awaited<ReturnType<PDFDocumentProxy['getOutline']>>[number];

/** The outline in reading order. It only helps to find headings, so an entry that leads nowhere is passed over. */
export async function bookmarksOf(pdf: PDFDocumentProxy): Promise<Bookmark[]> {
  const bookmarks: Bookmark[] = [];

  async function pageOf({ dest }: Entry): Promise<number | undefined> {
    const [target] = (typeof dest === 'string' ? await pdf.getDestination(dest) : dest) ?? [];
    if (typeof target === 'number') return target + 1;
    return target && (pdf.cachedPageNumber(target) ?? (await pdf.getPageIndex(target)) + 1);
  }

  async function add(entries: Entry[], depth: number): Promise<void> {
    for (const entry of entries) {
      const page = await pageOf(entry).catch(() => undefined);
      if (page) bookmarks.push({ title: entry.title, depth, page });
      await add(entry.items, depth + 1);
    }
  }

  await add((await pdf.getOutline().catch(() => null)) ?? [], 0);
  return bookmarks;
}
