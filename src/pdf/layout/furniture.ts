import { groupBy, least, most, share, splitWhere } from '../measures.ts';
import type { Run, Sheet } from '../sheet.ts';
import { cellsOf, rowsOf } from './lines.ts';

/** Shares of the page's height, at its top and bottom. A bare page number may stand further in. */
const MARGIN = 0.15;
const NUMBER_MARGIN = 0.27;
const MAX_ROWS = 3;
const MIN_LINE_NUMBERS = 15;
const NUMBER = String.raw`(\d{1,4}|[ivxl]{1,7})`;
const PAGE_NUMBER = new RegExp(
  String.raw`^(?:page|p\.|seite|página|стр\.|第)?[\s\-–—[(]*${NUMBER}(?:\s*(?:/|of|von|de|из)\s*\d+)?[\s\-–—\])页頁]*$`,
  'i',
);

/** A row at the top or bottom of a page, set apart from the rest. */
interface Candidate {
  sheet: Sheet;
  runs: Run[];
  y: number;
  /** Its text without numbers: whole, and at each end, since one end may name the section. */
  wordings: string[];
  /** Its page number less the page's place in the file, which is the same from page to page. */
  offsets: number[];
  isEvident: boolean;
}

function candidateOf(runs: Run[], sheet: Sheet, bodySize: number): Candidate | undefined {
  const { y } = runs[0] as Run;
  const depth = Math.min(y, sheet.height - y) / sheet.height;
  const cells = cellsOf(runs).map((cell) => cell.map(({ text }) => text).join(' '));
  const numbers = [cells[0], cells.at(-1), cells[1]].flatMap((cell) => PAGE_NUMBER.exec(cell ?? '')?.[1] ?? []);
  const isBareNumber = cells.length === 1 && numbers.length > 0;
  const isArtifact = runs.every((run) => run.isArtifact);
  if (depth > (isBareNumber ? NUMBER_MARGIN : MARGIN)) return undefined;
  const maxScale = numbers.length > 0 && depth < 0.08 && !runs.some(({ font }) => font.isBold) ? 1.45 : 1.25;
  if (!isArtifact && most(runs, ({ size }) => size) > maxScale * bodySize) return undefined;
  const [whole = '', ...ends] = [cells.join(''), cells[0], cells.at(-1)].map((text = '') =>
    text.replace(/[\d\s]+/g, ''),
  );
  const wordings = [whole, ...ends.filter((end) => end.length > 8)];
  const offsets = numbers.map((number) => (/\d/.test(number) ? Number(number) - sheet.number : Infinity));
  const isOwnNumber = isBareNumber && (offsets[0] === 0 || depth < 0.09);
  return { sheet, runs, y, wordings, offsets, isEvident: isArtifact || isOwnNumber };
}

/** The rows at one edge of a page, given from that edge, as far as the last wide gap among them. */
function outerRows(rows: Run[][]): Run[][] {
  const isApart = (row: Run[], at: number): boolean => {
    const [own, next] = [row[0] as Run, rows[at + 1]?.[0]];
    if (PAGE_NUMBER.test(row.map(({ text }) => text).join(' '))) return at === 0;
    if (!next) return false;
    return Math.abs(next.y - own.y) > 1.7 * own.size && !headsColumns(row, rows[at + 1] as Run[]);
  };
  return rows.slice(0, rows.slice(0, MAX_ROWS).findLastIndex(isApart) + 1);
}

/** The first row of a table, which may be repeated on every page. */
function headsColumns(row: Run[], next: Run[]): boolean {
  const [own, under] = [cellsOf(row), cellsOf(next)];
  const isAligned = (cell: Run[], at: number): boolean =>
    Math.abs((cell[0] as Run).left - (under[at]?.[0]?.left ?? -9)) < 1;
  return own.length > 1 && own.length === under.length && own.every(isAligned);
}

/** Those of the candidates at one height that are running heads. `pages` is how many pages have any text there. */
function runningAmong(level: Candidate[], pages: number): Candidate[] {
  const wordings = groupBy(
    level.flatMap((each) => [...new Set(each.wordings)]),
    (wording) => wording,
  );
  const offsets = groupBy(
    level.flatMap((each) => [...new Set(each.offsets)]),
    (offset) => offset,
  );
  const recurs = (each: Candidate): boolean =>
    each.isEvident ||
    each.wordings.some((wording) => (wordings.get(wording)?.length ?? 0) > 1) ||
    each.offsets.some((offset) => (offsets.get(offset)?.length ?? 0) > 1);
  const found = level.filter(recurs);
  // Where most pages have a running head, one that names a short section is one too.
  if (found.length >= 0.7 * pages && found.length > 2) return level;
  return found.length > 0.5 * pages ? found : level.filter(({ isEvident }) => isEvident);
}

/** A manuscript's line numbers: small, counting up, and further out than any other text. */
function withoutLineNumbers(runs: Run[], bodySize: number): Run[] {
  const isNumber = ({ text, size }: Run): boolean => size < 0.9 * bodySize && /^\d+$/.test(text);
  const rest = runs.filter((run) => !isNumber(run) && run.size > 0.9 * bodySize);
  const [left, right] = [least(rest, (run) => run.left), most(rest, (run) => run.right)];
  const margins = [
    runs.filter((run) => isNumber(run) && run.right < left),
    runs.filter((run) => isNumber(run) && run.left > right),
  ];
  const countsUp = (own: Run[]): boolean =>
    own.length >= MIN_LINE_NUMBERS && own.every(({ text }, at) => Number(text) === Number(own[0]?.text) + at);
  const numbers = new Set(margins.filter((own) => rest.length > own.length / 4 && countsUp(own)).flat());
  return numbers.size > 0 ? runs.filter((run) => !numbers.has(run)) : runs;
}

/** Takes running heads, page and line numbers and repeated stamps off the sheets. */
export function removeFurniture(sheets: Sheet[], bodySize: number): void {
  const candidates: Candidate[] = [];
  const pagesAt = new Map<number, number>();
  for (const sheet of sheets) {
    sheet.runs = withoutLineNumbers(sheet.runs, bodySize);
    const rows = rowsOf(sheet.runs);
    for (const y of new Set(rows.map((row) => Math.round((row[0] as Run).y))))
      pagesAt.set(y, (pagesAt.get(y) ?? 0) + 1);
    for (const row of new Set([...outerRows(rows), ...outerRows(rows.toReversed())])) {
      const candidate = candidateOf(row, sheet, bodySize);
      if (candidate) candidates.push(candidate);
    }
  }
  const levels = splitWhere(
    candidates.sort((a, b) => a.y - b.y),
    (a, b) => b.y - a.y > 1.5,
  );
  const furniture = levels.flatMap((level) => {
    let pages = 0;
    for (const y of new Set(level.map((each) => Math.round(each.y)))) pages += pagesAt.get(y) ?? 0;
    return runningAmong(level, pages);
  });
  for (const [sheet, rows] of groupBy(furniture, (each) => each.sheet)) {
    const runs = new Set(rows.flatMap((row) => row.runs));
    const rest = sheet.runs.filter((run) => !runs.has(run));
    // A page of two or three lines, all near its edge, is not all furniture.
    const isAllText =
      rest.length === 0 && !sheet.hasPicture && share(sheets, (each) => each.runs.length > 2 * runs.size) < 0.3;
    const numbers = new Set(rows.flatMap((row) => (row.isEvident ? row.runs : [])));
    sheet.runs = isAllText ? sheet.runs.filter((run) => !numbers.has(run)) : rest;
  }
  removeStamps(sheets);
}

/** Slanted or sideways text that most pages bear, such as "Draft". */
function removeStamps(sheets: Sheet[]): void {
  const wordingOf = (runs: Run[]): string => runs.map(({ text }) => text.replace(/\d+/g, '')).join('');
  const stamps = groupBy(
    sheets.flatMap(({ turned }) => turned),
    wordingOf,
  );
  const isStamp = (runs: Run[]): boolean => (stamps.get(wordingOf(runs))?.length ?? 0) > Math.max(1, sheets.length / 2);
  for (const sheet of sheets) sheet.turned = sheet.turned.filter((runs) => !isStamp(runs));
}
