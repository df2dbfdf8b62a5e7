import { WinnowError } from '../page/problem.ts';
import { say } from '../page/say.ts';

/** From `first` to `last`, both included. An open end is `Infinity`. */
export type PageRange = [first: number, last: number];

/** Reads a list such as "1-5, 8, 12-". Pages count from 1, as a viewer's do. An empty list means every page. */
export function parsePageRanges(written: string): PageRange[] {
  const parts = written
    .normalize('NFKC')
    .replace(/\s*(?:[-‐-―−~〜]|\.\.)\s*/g, '-')
    .split(/[\s,;、،]+/)
    .filter(Boolean);
  if (parts.length === 0) return [[1, Infinity]];
  return parts.map((part) => {
    const [matched, from, dash, to] = /^(\d*)(-?)(\d*)$/.exec(part) ?? [];
    const first = from ? Number(from) : 1;
    const last = to ? Number(to) : dash ? Infinity : first;
    if (!matched || !(from || to) || first < 1 || last < first)
      throw new WinnowError('bad-option', say('pdfBadRange', written));
    return [first, last];
  });
}

/** The pages that `ranges` name in a file of `count` pages, in order and each once. */
export function pagesIn(ranges: PageRange[], count: number): number[] {
  const beyond = ranges.find(([first]) => first > count);
  if (beyond) throw new WinnowError('pdf-no-such-page', say('pdfNoSuchPage', String(beyond[0]), String(count)));
  const pages: number[] = [];
  for (const [first, last] of ranges.toSorted((a, b) => a[0] - b[0]))
    for (let page = Math.max(first, (pages.at(-1) ?? 0) + 1); page <= Math.min(last, count); page++) pages.push(page);
  return pages;
}

/** Ascending page numbers, written as "1–3, 7". */
export function writePages(pages: number[]): string {
  const ranges: PageRange[] = [];
  for (const page of pages) {
    const range = ranges.at(-1);
    if (range?.[1] === page - 1) range[1] = page;
    else ranges.push([page, page]);
  }
  return ranges.map(([first, last]) => (first === last ? first : `${first}–${last}`)).join(', ');
}
