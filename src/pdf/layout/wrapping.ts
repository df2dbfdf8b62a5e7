import { UNSPACED } from '../scripts.ts';
import type { Run } from '../sheet.ts';
import type { Line } from './lines.ts';
import { CAPTION, isContentsEntry, markerOf } from './markers.ts';
import type { Style } from './style.ts';

/** Text that stops above this share of its page's height was not cut off by the page. */
const FULL_PAGE = 0.6;
const SENTENCE_END = /[.!?:。！？：؟…][)\]"'”’」』）]*$/;

export function endsSentence({ runs, text }: Line): boolean {
  const last = runs.at(-1) as Run;
  return SENTENCE_END.test((last.script ? text.slice(0, -last.text.length).trimEnd() : text).slice(-6));
}

export const startsSmall = ({ text, runs }: Line): boolean => /^[("“‘]?\p{Ll}/u.test(text) && !runs[0]?.font.isMono;

/** The width of what could not be broken at the start of a line. */
function firstWordWidth({ text, left, right, size, runs }: Line): number {
  if (UNSPACED.test(text.charAt(0))) return 2 * size;
  const chars = text.search(/[ \u2e80-\u9fff]|$/);
  return (chars + 1) * Math.max((right - left) / text.length, (runs[0]?.font.isMono ? 0.6 : 0.5) * size);
}

/** The room, in font sizes, that would be left on `line` if the first word of `next` were moved up to it. */
export function roomAfter(line: Line, next: Line, edge = line.frame.right): number {
  return (edge - line.right - firstWordWidth(next)) / line.size;
}

/** The right edge of a paragraph, which a quotation or an abstract has further in than its frame. */
function edgeOf(lines: Line[], next: Line): number {
  const last = lines.at(-1) as Line;
  const { frame, size } = last;
  const near = [...lines.slice(-4), next].filter((line) => line.frame === frame);
  const own = Math.max(...near.map(({ right }) => right));
  const isWide = own - last.left > Math.min(22 * size, 0.6 * (frame.right - frame.left));
  const isInset = Math.abs(frame.right - own - (Math.min(last.left, next.left) - frame.left)) < 3 * size;
  const isFlush = near.filter(({ right }) => own - right < 1).length > 1;
  return isWide && (lines.length > 1 || isInset || isFlush) ? Math.min(own, frame.right) : frame.right;
}

const isCentredOn = (a: Line, b: Line): boolean =>
  Math.abs(a.left + a.right - b.left - b.right) < 0.4 * a.size && Math.abs(a.left - b.left) > 0.3 * a.size;

/** Whether the marker that starts `next` is one, and not a dash or a number that a sentence has brought there. */
function startsItem(lines: Line[], next: Line, isWrapped: boolean): boolean {
  const marker = markerOf(next);
  if (!marker) return false;
  const [first, last] = [lines[0] as Line, lines.at(-1) as Line];
  const isSibling = !!markerOf(first) && next.left - next.frame.left < first.left - first.frame.left + 0.7 * next.size;
  return (
    marker.kind === 'bullet' ||
    isSibling ||
    !isWrapped ||
    last.text.endsWith(':') ||
    (endsSentence(last) && Math.abs(next.left - last.left) > 1)
  );
}

/** Whether `next` goes on with the paragraph that `lines` began: in the same line of text, after a break, or not at all. */
export function continuation(lines: Line[], next: Line, style: Style): 'wrapped' | 'broken' | undefined {
  const last = lines.at(-1) as Line;
  const { size } = last;
  const isSameFrame = last.frame === next.frame;
  const room = roomAfter(last, next, edgeOf(lines, next));
  const isEnded = endsSentence(last);
  const isFlush = edgeOf(lines, next) - last.right < 0.3 * size;
  const isFull = isFlush || room < (isEnded ? (style.isJustified ? -1.5 : 1) : 3);
  if (last.tag && next.tag && last.frame.page === next.frame.page) {
    if (last.tag.id === next.tag.id) return room < 6 || !isSameFrame ? 'wrapped' : 'broken';
    // Some programs tag each line as a paragraph.
    if (isEnded || !isFull || !startsSmall(next) || last.tag.role !== next.tag.role) return undefined;
  }
  if (isContentsEntry(last) || startsItem(lines, next, isFull)) return undefined;
  const tolerance = last.frame.isRecognised ? 0.3 : last.mono > 0.9 || next.mono > 0.9 ? 0.22 : 0.07;
  if (Math.abs(next.size - size) > tolerance * size) return undefined;
  const runsOn = isFull && !isEnded && (startsSmall(next) || /\p{L}-$/u.test(last.text));
  if (
    !runsOn &&
    (last.bold > 0.9
      ? next.bold < 0.1 && lines.length === 1 && !isFlush
      : last.bold === 0 && next.bold === 1 && isEnded)
  )
    return undefined;

  const indent = (next.left - next.frame.left - (last.left - last.frame.left)) / size;
  if (!isSameFrame) {
    const pagesOn = next.frame.page - last.frame.page;
    if (
      pagesOn > 1 ||
      (pagesOn > 0 && !runsOn && last.y < FULL_PAGE * last.frame.height) ||
      last.frame.isTurned ||
      next.frame.isTurned
    )
      return undefined;
    if (!isFull || CAPTION.test(next.text) || CAPTION.test((lines[0] as Line).text)) return undefined;
    const isIndented = next.left - next.frame.left > 0.5 * size && indent > 0.5 && lines.length > 1;
    return runsOn ||
      (!isEnded && last.right - last.left > 12 * size) ||
      (isEnded &&
        !isIndented &&
        (style.isJustified ? isFlush : lines.length > 1 && roomAfter(last, next) < 0.5) &&
        !last.text.endsWith(':'))
      ? 'wrapped'
      : undefined;
  }

  const spacing = (next.y - last.y) / style.leadingOf(Math.max(size, next.size));
  const isDisplay = size > 1.3 * style.bodySize;
  if (isDisplay && next.y - last.y < 1.55 * size && (isCentredOn(last, next) || (isFull && !isEnded))) return 'wrapped';
  if (spacing > (runsOn ? 1.45 : isFull && !isEnded ? 1.17 : 1.1) + (last.frame.isRecognised ? 0.15 : 0))
    return undefined;
  if (Math.abs(indent) > 0.5 && !runsOn) {
    if (isCentredOn(last, next)) return isEnded ? undefined : isFull ? 'wrapped' : 'broken';
    // Only a first line is indented, or hangs out.
    if (lines.length > 1) return undefined;
    const hangs = indent > 0 && (!!markerOf(last) || last.runs.some(({ left }) => Math.abs(left - next.left) < 1));
    if (!isFull) return hangs && !isEnded ? 'broken' : undefined;
    return hangs || indent < 0 || !isEnded || isFlush ? 'wrapped' : undefined;
  }
  if (isFull) return 'wrapped';
  if (lines.length === 1 && /^\d+\.\d/.test(last.text) && room > 8) return undefined;
  if (isEnded)
    return room < 4 && !style.isJustified && last.left - last.frame.left < 0.5 * size ? 'wrapped' : undefined;
  return room < 8 || (startsSmall(next) && last.right - last.left > 20 * size) ? 'wrapped' : 'broken';
}
