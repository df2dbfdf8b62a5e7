import { charsOf, groupBy, least, most, splitWhere, sum } from '../measures.ts';
import { isWordGap } from '../paint/pen.ts';
import type { Run, Tag } from '../sheet.ts';
import { inReadingOrder } from './bidi.ts';

/** A column of a page, or the whole width of it. */
export interface Frame {
  page: number;
  left: number;
  right: number;
  /** Of its page. */
  height: number;
  isRecognised?: boolean;
  /** Its text runs in another direction than the page's. */
  isTurned?: boolean;
}

export interface Line {
  /** In reading order. */
  runs: Run[];
  /** The same, as they were drawn, from the left. */
  drawn: Run[];
  text: string;
  left: number;
  right: number;
  y: number;
  /** Of its running text. */
  size: number;
  frame: Frame;
  tag: Tag | undefined;
  /** Shares of its characters, from 0 to 1. */
  mono: number;
  bold: number;
  italic: number;
}

/** A gap of this many font sizes is no space between words. */
export const CELL_GAP = 0.9;

export const textOf = (runs: readonly Run[]): string =>
  runs.map(({ text, isSpaced }, at) => (isSpaced && at > 0 ? ` ${text}` : text)).join('');

const mainOf = (runs: Run[]): Run => runs.reduce((a, b) => (b.text.length > a.text.length ? b : a));

/** Runs by baseline, from the top, each row from the left. Raised and lowered text goes with its neighbours. */
export function rowsOf(runs: readonly Run[]): Run[][] {
  const levels = splitWhere(
    runs.toSorted((a, b) => a.y - b.y),
    (a, b) => b.y - a.y > 0.15 * Math.min(a.size, b.size),
  );
  const rows: Run[][] = [];
  let main: Run | undefined;
  for (const level of levels) {
    const own = mainOf(level);
    const row = rows.at(-1);
    if (
      row &&
      main &&
      own.y - main.y < 0.56 * Math.min(Math.max(own.size, main.size), 1.6 * Math.min(own.size, main.size))
    ) {
      if (own.size > 1.1 * main.size || (own.size > 0.9 * main.size && charsOf(level) > charsOf(row))) main = own;
      for (const run of level) row.push(run);
    } else {
      rows.push(level);
      main = own;
    }
  }
  return rows.map((row) => withoutShadows(row.sort((a, b) => a.left - b.left)));
}

/** Text that is drawn twice, for a shadow or for weight, is read once. */
function withoutShadows(row: Run[]): Run[] {
  return row.filter((run, at) => {
    const before = row[at - 1];
    return !(before?.text === run.text && run.left - before.left < 0.15 * run.size);
  });
}

/** Parts a row at its wide gaps. */
export function cellsOf(runs: readonly Run[]): Run[][] {
  return splitWhere(runs, (a, b) => b.left - a.right > CELL_GAP * Math.min(a.size, b.size));
}

/** `row` runs from the left. On a mirrored page, that is from the right as it is printed. */
export function lineOf(row: Run[], frame: Frame, isMirrored = false): Line {
  const largest = most(row, ({ size }) => size);
  // Code within a line is often set smaller than its prose, and so are indices.
  const prose = row.filter(({ font, size, text }) => !font.isMono && size > 0.75 * largest && /[\p{L}\d]/u.test(text));
  const sized = prose.length > 0 ? prose : row;
  const sizes = [...groupBy(sized, (run) => run.size)].filter(([, runs]) => charsOf(runs) > 0.25 * charsOf(sized));
  const size = sizes.length > 0 ? most(sizes, ([own]) => own) : mainOf(sized).size;
  const { y, tag } = mainOf(sized.filter((run) => run.size === size));
  row.forEach((run, at) => {
    const before = row[at - 1];
    if (before) {
      const gap = run.left - before.right;
      // A space that was written belongs to the run that was drawn after it.
      const isWritten = isMirrored
        ? before.isSpaced && before.order === run.order + 1
        : run.isSpaced && run.order === before.order + 1;
      const isSpaced = isWritten || isWordGap(gap, Math.max(run.size, before.size), before.text, run.text);
      if (isMirrored) before.isSpaced = isSpaced;
      else run.isSpaced = isSpaced;
    }
    const rise = (y - run.y) / size;
    if (run.size < 0.9 * size && !frame.isRecognised)
      run.script = rise > 0.15 ? 'sup' : rise < -0.08 ? 'sub' : undefined;
  });
  const runs = inReadingOrder(isMirrored ? row.toReversed() : row, isMirrored);
  const chars = charsOf(runs);
  const part = (holds: (run: Run) => boolean): number => sum(runs, (run) => (holds(run) ? run.text.length : 0)) / chars;
  return {
    runs,
    drawn: row,
    text: textOf(runs),
    left: least(row, ({ left }) => left),
    right: most(row, ({ right }) => right),
    y,
    size,
    frame,
    tag,
    mono: part(({ font }) => font.isMono),
    bold: part(({ font }) => font.isBold),
    italic: part(({ font }) => font.isItalic),
  };
}

/** A line cut down to some of its runs. */
export function withRuns(line: Line, runs: Run[]): Line {
  return {
    ...line,
    runs,
    text: textOf(runs),
    left: least(runs, ({ left }) => left),
    right: most(runs, ({ right }) => right),
  };
}

/** A line without its first characters, such as a bullet. Where it then starts is reckoned from its letters. */
export function withoutStart(line: Line, chars: number): Line {
  const runs: Run[] = [];
  let rest = chars;
  for (const [at, run] of line.runs.entries()) {
    if (run.isSpaced && at > 0) rest--;
    const { text, left, right } = run;
    if (rest <= 0) runs.push(run);
    else if (rest < text.length)
      runs.push({
        ...run,
        text: text.slice(rest),
        left: left + Math.min(((right - left) * rest) / text.length, rest * run.size),
      });
    rest -= text.length;
  }
  return withRuns(line, runs);
}
