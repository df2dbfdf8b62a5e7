import type { Run } from '../sheet.ts';
import { cellsOf, type Line, textOf, withRuns } from './lines.ts';
import { isContentsEntry, markerOf } from './markers.ts';
import type { Part, TextPart } from './part.ts';
import type { Style } from './style.ts';

/** A term in the font of code stands out as it is. */
const termOf = (line: Line): TextPart => ({
  kind: line.runs.some(({ font }) => font.isMono) ? 'paragraph' : 'term',
  lines: [line],
});

/** How many runs of a paragraph's first line are a term: those before the place that its other lines hang under. */
function termLength([first, second]: Line[]): number {
  if (!first || markerOf(first) || first.bold > 0.9 || isContentsEntry(second ?? first)) return 0;
  const { runs, size } = first;
  const isMarked = runs[0]?.font.isBold || runs[0]?.font.isMono;
  const cells = cellsOf(runs);
  const hanging = second?.frame === first.frame ? runs.findIndex(({ left }) => Math.abs(left - second.left) < 0.3) : -1;
  const length = hanging < 0 && !second && isMarked && cells.length === 2 ? (cells[0]?.length ?? 0) : hanging;
  const gap = length > 0 ? (runs[length] as Run).left - (runs[length - 1] as Run).right : 0;
  return gap > (second ? 0.45 : 1.4) * size && /[^\d.]/.test(textOf(runs.slice(0, length))) ? length : 0;
}

function withTermApart(part: TextPart): TextPart[] {
  const length = part.kind === 'paragraph' ? termLength(part.lines) : 0;
  if (length === 0) return [part];
  const [first, ...rest] = part.lines as [Line, ...Line[]];
  return [
    termOf(withRuns(first, first.runs.slice(0, length))),
    { ...part, lines: [withRuns(first, first.runs.slice(length)), ...rest] },
  ];
}

/** Parts terms from their definitions. Names in the font of code, with a description straight under them, are no listing. */
export function withTerms(part: TextPart, next: Part | undefined, style: Style): TextPart[] {
  const last = part.lines.at(-1) as Line;
  const under = next?.kind === 'paragraph' ? next.lines : [];
  const [first] = under;
  if (part.kind !== 'code' || first?.frame !== last.frame) return withTermApart(part);
  const isClose = (a: Line, b: Line): boolean =>
    a.frame === b.frame && b.y - a.y < 1.15 * style.leadingOf(Math.max(a.size, b.size));
  const isDescribed =
    first.left > last.left + 1.2 * last.size || (Math.abs(first.left - last.left) < 1 && termLength(under) > 0);
  if (!isDescribed || !isClose(last, first)) return [part];
  const start =
    part.lines.findLastIndex(
      (line, at) => Math.abs(line.left - last.left) > 1 || !isClose(line, part.lines[at + 1] ?? first),
    ) + 1;
  const terms = part.lines.slice(start).map(termOf);
  return start > 0 ? [{ kind: 'code', lines: part.lines.slice(0, start) }, ...terms] : terms;
}
