import type { Found } from './bookmarks.ts';
import { looksLikeCode } from './code.ts';
import { isLine, type Table } from './flow.ts';
import type { Line } from './lines.ts';
import { CAPTION, isContentsEntry, markerOf } from './markers.ts';
import type { Part, TextPart } from './part.ts';
import type { Style } from './style.ts';
import { withTerms } from './terms.ts';
import { continuation, endsSentence, roomAfter, startsSmall } from './wrapping.ts';

/** How many parts may stand between the halves of a paragraph: a figure's labels, a table, their captions. */
const MAX_INTERRUPTIONS = 40;

const rowText = (row: Line[][] = []): string => row.map((cell) => cell.map(({ text }) => text).join(' ')).join('|');

/** Gathers lines into paragraphs and listings. */
class Gatherer {
  readonly parts: Part[] = [];
  private readonly style: Style;
  /** A paragraph that its column broke off in the middle of a sentence. */
  private unfinished: { part: TextPart; at: number } | undefined;
  private open: TextPart | undefined;

  constructor(style: Style) {
    this.style = style;
  }

  close(part: Part): void {
    this.parts.push(part);
    this.open = undefined;
    if (part.kind === 'heading') this.unfinished = undefined;
  }

  /** A table that goes on from the page before loses its repeated header. */
  addTable(table: Table): void {
    const before = this.parts.at(-1);
    this.noteBreakOff();
    if (
      before?.kind !== 'table' ||
      table.frame === before.table.frame ||
      table.frame.page > before.table.frame.page + 1 ||
      before.table.rows[0]?.length !== table.rows[0]?.length
    ) {
      this.close({ kind: 'table', table });
      return;
    }
    const repeats = rowText(table.rows[0]) === rowText(before.table.rows[0]);
    const rows = table.rows.slice(repeats ? 1 : 0);
    // The page may have ended in the middle of a row.
    const [top = [], last = []] = [rows[0], before.table.rows.at(-1)];
    const isRest = top[0]?.length === 0 && top.every(([line], at) => !line || (startsSmall(line) && last[at]?.length));
    if (isRest) for (const [at, cell] of (rows.shift() ?? []).entries()) last[at]?.push(...cell);
    for (const row of rows) before.table.rows.push(row);
    before.table.frame = table.frame;
  }

  private noteBreakOff(): void {
    const { open } = this;
    const last = open?.lines.at(-1);
    if (open?.kind !== 'paragraph' || !last || endsSentence(last)) return;
    const room = (last.frame.right - last.right) / last.size;
    const isFull = room < (this.style.isJustified ? 0.5 : 5) && last.right - last.left > 12 * last.size;
    if (isFull && Math.abs(last.size - this.style.bodySize) < 0.5)
      this.unfinished = { part: open, at: this.parts.length };
  }

  private isCode(line: Line): boolean {
    if (this.style.isTypewritten || line.size > 1.25 * this.style.bodySize) return false;
    const isBareLink = line.runs.every(({ url, font }) => url || !font.isMono) && this.open?.kind !== 'code';
    return (
      looksLikeCode(line) &&
      !isBareLink &&
      !markerOf(line) &&
      !isContentsEntry(line) &&
      !/^H/.test(line.tag?.role ?? '')
    );
  }

  addLine(line: Line, next: Line | undefined): void {
    const { open, style } = this;
    const last = open?.lines.at(-1);
    const isCode = this.isCode(line);
    if (open?.kind === 'code' && last) {
      const spacing = line.frame === last.frame ? (line.y - last.y) / style.leadingOf(last.size) : 1;
      if (
        (isCode && spacing < 3.3 && line.frame.page <= last.frame.page + 1) ||
        (spacing < 1.1 && this.isWithinCode(line, last, next))
      ) {
        open.lines.push(line);
        return;
      }
      // A paragraph may start with a whole line of code words.
      if (
        open.lines.length === 1 &&
        !isCode &&
        line.left < last.left + 1 &&
        roomAfter(last, line) < 0 &&
        continuation(open.lines, line, style) === 'wrapped'
      ) {
        open.kind = 'paragraph';
        open.lines.push(line);
        return;
      }
    } else if (open && last) {
      const how = continuation(open.lines, line, style);
      const startsListing = isCode && (how !== 'wrapped' || this.startsListing(open, line, next));
      if (how && !startsListing) {
        open.lines.push(line);
        if (how === 'broken') open.broken = (open.broken ?? new Set()).add(line);
        return;
      }
    }
    this.noteBreakOff();
    if (!isCode && this.resume(line)) return;
    this.open = { kind: isCode ? 'code' : 'paragraph', lines: [line] };
    this.parts.push(this.open);
  }

  /** A line of code under a full line of prose ends that sentence, unless it is set off from it. */
  private startsListing({ lines }: TextPart, line: Line, next: Line | undefined): boolean {
    const last = lines.at(-1) as Line;
    if (last.tag && last.tag.id === line.tag?.id) return false;
    const goesOn =
      !!next &&
      next.frame === line.frame &&
      this.isCode(next) &&
      next.y - line.y < 1.1 * this.style.leadingOf(line.size);
    if (last.frame !== line.frame) return goesOn || endsSentence(last) || line.mono === 1;
    const isIndented = line.left > last.left + 0.5 * line.size && lines.length > 1;
    return isIndented || roomAfter(last, line) > 0 || (goesOn && endsSentence(last));
  }

  /** A line in the text's font, such as a placeholder or a comment, among lines of code. */
  private isWithinCode(line: Line, last: Line, next: Line | undefined): boolean {
    if (line.frame !== last.frame || line.left < last.left - 8 * line.size) return false;
    if (
      !/\p{L}/u.test(line.text) ||
      (line.italic === 1 && line.right < line.frame.right - 5 * line.size && this.open?.lines.length !== 1)
    )
      return true;
    const isFollowed =
      !!next &&
      this.isCode(next) &&
      next.frame === line.frame &&
      next.y - line.y < 1.1 * this.style.leadingOf(line.size);
    return isFollowed && !!line.runs[0]?.font.isMono;
  }

  /** Whether `line` takes up the unfinished paragraph, after a figure, a table or some small print. */
  private resume(line: Line): boolean {
    const { unfinished } = this;
    const last = unfinished?.part.lines.at(-1);
    if (!unfinished || !last) return false;
    const between = this.parts.slice(unfinished.at);
    const isSameSize = ({ size }: Line): boolean => Math.abs(size - last.size) < 0.05 * last.size;
    const isFloat = (part: Part): boolean => part.kind === 'table' || CAPTION.test(part.lines[0]?.text ?? '');
    const isSmallPrint = (part: Part): boolean => part.kind === 'paragraph' && !part.lines.some(isSameSize);
    const isBody = isSameSize(line) && line.right - line.left > 0.7 * (last.right - last.left);
    const resumes =
      isSameSize(line) &&
      startsSmall(line) &&
      (isBody || endsSentence(line)) &&
      (between.some(isFloat) || (line.frame !== last.frame && between.every(isSmallPrint)));
    const isOver = between.length > MAX_INTERRUPTIONS || line.frame.page > last.frame.page + 2;
    if (resumes || isOver || (isBody && !CAPTION.test(line.text))) this.unfinished = undefined;
    if (!resumes || isOver) return false;
    unfinished.part.lines.push(line);
    this.open = unfinished.part;
    return true;
  }
}

/** The blocks that lines and tables make. The headings that the outline names are known already. */
export function partsOf(items: (Line | Table)[], headings: Map<Line, Found>, style: Style): Part[] {
  const gatherer = new Gatherer(style);
  for (let at = 0; at < items.length; at++) {
    const item = items[at] as Line | Table;
    const found = isLine(item) ? headings.get(item) : undefined;
    if (found) {
      gatherer.close(found.heading);
      at += found.heading.lines.length - 1;
    }
    const rest = found ? found.rest : item;
    const next = items[at + 1];
    if (rest && isLine(rest)) gatherer.addLine(rest, next && isLine(next) ? next : undefined);
    else if (rest) gatherer.addTable(rest);
  }
  const { parts } = gatherer;
  return parts.flatMap((part, at): Part[] => (part.kind === 'table' ? [part] : withTerms(part, parts[at + 1], style)));
}
