import { titleKey } from '../../page/title.ts';
import { groupBy } from '../measures.ts';
import type { Bookmark } from '../sheet.ts';
import { type Line, textOf, withRuns } from './lines.ts';
import { isContentsEntry } from './markers.ts';
import type { TextPart } from './part.ts';

const MAX_LINES = 4;
const MAX_BOOKMARKS_A_PAGE = 100;
/** "2.1", "A.3", "IV." and "Chapter 2", which either the page or the outline may leave out. */
const NUMBERING =
  /^(?:(?:chapter|appendix|part|section|глава|kapitel|anhang|chapitre) )?(?:第 ?\d+ ?[章节節]|(?:\d+|[A-Z]|[IVX]+)(?:\.\d+)*[.:)]? )\s*/i;

/** A heading that the outline names, and what follows it on its last line. */
export interface Found {
  heading: TextPart;
  rest: Line | undefined;
}

const keysOf = (text: string): string[] =>
  [titleKey(text) || text, titleKey(text.replace(NUMBERING, ''))].filter(Boolean);

/** The lines from `at` that spell one of `keys`. */
function match(lines: Line[], at: number, keys: string[]): Found | undefined {
  const first = lines[at] as Line;
  const spells = (text: string): boolean => keysOf(text).some((key) => keys.includes(key));
  let text = '';
  for (let count = 1; count <= MAX_LINES; count++) {
    const line = lines[at + count - 1];
    if (!line || Math.abs(line.size - first.size) > 0.15 * first.size) break;
    text += (count > 1 ? ' ' : '') + textOf(line.runs.filter(({ note }) => note === undefined));
    if (spells(text)) return { heading: { kind: 'heading', lines: lines.slice(at, at + count) }, rest: undefined };
    if (!keysOf(text).some((own) => keys.some((key) => key.startsWith(own))) && !NUMBERING.test(`${text} `)) break;
  }
  // A heading may run in to its paragraph.
  const { runs } = first;
  if (!runs[0]?.font.isBold && !runs[0]?.font.isItalic) return undefined;
  for (let count = 1; count < Math.min(runs.length, 8); count++) {
    const [last, next] = [runs[count - 1], runs[count]];
    const isApart = last && next && (next.left - last.right > 0.7 * first.size || /[.:]$/.test(last.text));
    if (isApart && spells(textOf(runs.slice(0, count))))
      return {
        heading: { kind: 'heading', lines: [withRuns(first, runs.slice(0, count))] },
        rest: { ...withRuns(first, runs.slice(count)), left: first.left, bold: 0 },
      };
  }
  return undefined;
}

/** Finds each entry of the outline on its page, and gives them by their first lines. */
export function findBookmarks(lines: Line[], bookmarks: Bookmark[], bodySize: number): Map<Line, Found> {
  const pages = groupBy(lines, ({ frame }) => frame.page);
  const found = new Map<Line, Found>();
  const taken = new Set<Line>();
  for (const [page, entries] of groupBy(bookmarks, (bookmark) => bookmark.page)) {
    // An anchor may be left at the foot of the page before its heading.
    const own = [...(pages.get(page) ?? []), ...(pages.get(page + 1)?.slice(0, 2) ?? [])];
    const lineKeys = own.map(({ text }) => keysOf(text.slice(0, 40)).map((key) => key.charAt(0)));
    for (const { title, depth } of entries.slice(0, MAX_BOOKMARKS_A_PAGE)) {
      const keys = keysOf(title.trim());
      let best: { line: Line; found: Found; weight: number } | undefined;
      for (const [at, line] of own.entries()) {
        if (taken.has(line) || !keys.some((key) => lineKeys[at]?.includes(key.charAt(0)))) continue;
        const each = isContentsEntry(line) ? undefined : match(own, at, keys);
        // The same words may stand in a list or a sample too. The heading is the one that stands out.
        const weight =
          Math.round((10 * line.size) / bodySize) + (line.runs[0]?.font.isBold ? 2 : 0) - (line.mono > 0.9 ? 1 : 0);
        if (each && weight > (best?.weight ?? 0)) best = { line, found: each, weight };
      }
      if (!best) continue;
      best.found.heading.level = depth + 2;
      found.set(best.line, best.found);
      taken.add(best.line);
      for (const line of best.found.heading.lines) taken.add(line);
    }
  }
  return found;
}
