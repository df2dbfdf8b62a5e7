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

/** How one line leads to the next: as running text, after a break that the author made, or not at all. */
export type Continuation = 'wrapped' | 'broken' | undefined;

/** The place where a paragraph's last line meets the next. Distances are in font sizes. */
interface Seam {
  lines: Line[];
  last: Line;
  next: Line;
  room: number;
  /** How much further in the next line starts. */
  indent: number;
  isEnded: boolean;
  /** The last line reaches the right edge exactly. */
  isFlush: boolean;
  /** The next line's first word would not have fitted on it. */
  isFull: boolean;
  /** A sentence plainly goes on, which outweighs an odd indent or a little more space. */
  runsOn: boolean;
}

function seamOf(lines: Line[], next: Line, style: Style): Seam {
  const last = lines.at(-1) as Line;
  const edge = edgeOf(lines, next);
  const room = roomAfter(last, next, edge);
  const isEnded = endsSentence(last);
  const isFlush = edge - last.right < 0.3 * last.size;
  const isFull = isFlush || room < (isEnded ? (style.isJustified ? -1.5 : 1) : 3);
  const runsOn = isFull && !isEnded && (startsSmall(next) || /\p{L}-$/u.test(last.text));
  const indent = (next.left - next.frame.left - (last.left - last.frame.left)) / last.size;
  return { lines, last, next, room, indent, isEnded, isFlush, isFull, runsOn };
}

/** Another size, or a change of weight between a heading and its text. Code is often set smaller than prose. */
function changesType({ lines, last, next, isEnded, isFlush, runsOn }: Seam): boolean {
  const tolerance = last.frame.isRecognised ? 0.3 : last.mono > 0.9 || next.mono > 0.9 ? 0.22 : 0.07;
  if (Math.abs(next.size - last.size) > tolerance * last.size) return true;
  if (runsOn) return false;
  if (last.bold > 0.9) return next.bold < 0.1 && lines.length === 1 && !isFlush;
  return last.bold === 0 && next.bold === 1 && isEnded;
}

/** At the top of a column or page there is no spacing to go by. */
function crossesFrames({ lines, last, next, indent, isEnded, isFlush, isFull, runsOn }: Seam, style: Style): boolean {
  const pagesOn = next.frame.page - last.frame.page;
  if (!isFull || pagesOn > 1 || last.frame.isTurned || next.frame.isTurned) return false;
  if (CAPTION.test(next.text) || CAPTION.test((lines[0] as Line).text)) return false;
  if (runsOn) return true;
  if (pagesOn > 0 && last.y < FULL_PAGE * last.frame.height) return false;
  if (!isEnded) return last.right - last.left > 12 * last.size;
  // A full line ends a sentence more often than it ends a paragraph.
  const isIndented = next.left - next.frame.left > 0.5 * last.size && indent > 0.5 && lines.length > 1;
  if (isIndented || last.text.endsWith(':')) return false;
  return style.isJustified ? isFlush : lines.length > 1 && roomAfter(last, next) < 0.5;
}

function isSpacedApart({ last, next, isEnded, isFull, runsOn }: Seam, style: Style): boolean {
  const spacing = (next.y - last.y) / style.leadingOf(Math.max(last.size, next.size));
  const widest = runsOn ? 1.45 : isFull && !isEnded ? 1.17 : 1.1;
  return spacing > widest + (last.frame.isRecognised ? 0.15 : 0);
}

/** Unless it is centred, only a paragraph's first line is indented, or hangs out. */
function afterShift({ lines, last, next, indent, isEnded, isFlush, isFull }: Seam): Continuation {
  if (isCentredOn(last, next)) return isEnded ? undefined : isFull ? 'wrapped' : 'broken';
  if (lines.length > 1) return undefined;
  const hangs = indent > 0 && (!!markerOf(last) || last.runs.some(({ left }) => Math.abs(left - next.left) < 1));
  if (!isFull) return hangs && !isEnded ? 'broken' : undefined;
  return hangs || indent < 0 || !isEnded || isFlush ? 'wrapped' : undefined;
}

/** Ragged text may stop well short of the edge, where its lines were filled by counting letters. */
function afterShortLine({ lines, last, next, room, isEnded }: Seam, style: Style): Continuation {
  const isNumberedHeading = lines.length === 1 && /^\d+\.\d/.test(last.text) && room > 8;
  if (isNumberedHeading) return undefined;
  const isAtMargin = last.left - last.frame.left < 0.5 * last.size;
  if (isEnded) return room < 4 && !style.isJustified && isAtMargin ? 'wrapped' : undefined;
  return room < 8 || (startsSmall(next) && last.right - last.left > 20 * last.size) ? 'wrapped' : 'broken';
}

/** Whether `next` goes on with the paragraph that `lines` began. */
export function continuation(lines: Line[], next: Line, style: Style): Continuation {
  const seam = seamOf(lines, next, style);
  const { last, room, indent, isEnded, isFull, runsOn } = seam;
  if (last.tag && next.tag && last.frame.page === next.frame.page) {
    if (last.tag.id === next.tag.id) return room < 6 || last.frame !== next.frame ? 'wrapped' : 'broken';
    // Some programs tag each line as a paragraph.
    if (!runsOn || last.tag.role !== next.tag.role) return undefined;
  }
  if (isContentsEntry(last) || startsItem(lines, next, isFull) || changesType(seam)) return undefined;
  if (last.frame !== next.frame) return crossesFrames(seam, style) ? 'wrapped' : undefined;
  const isTitle = last.size > 1.3 * style.bodySize && next.y - last.y < 1.55 * last.size;
  if (isTitle && (isCentredOn(last, next) || (isFull && !isEnded))) return 'wrapped';
  if (isSpacedApart(seam, style)) return undefined;
  if (Math.abs(indent) > 0.5 && !runsOn) return afterShift(seam);
  return isFull ? 'wrapped' : afterShortLine(seam, style);
}
