import { RIGHT_TO_LEFT, UNSPACED } from '../scripts.ts';
import type { Font, Rect, Run, Tag } from '../sheet.ts';

/** Gaps, as shares of the font size. Kerning stays under the first, and an ordinary space under the second. */
const WORD_GAP = 0.14;
const RUN_GAP = 0.45;
const IDEOGRAPH_GAP = 0.75;

/** TeX draws an accent and its letter as two glyphs, one over the other. */
const ACCENTS: Record<string, string> = {
  '`': '\u0300',
  '´': '\u0301',
  ˆ: '\u0302',
  '˜': '\u0303',
  '¯': '\u0304',
  '˘': '\u0306',
  '˙': '\u0307',
  '¨': '\u0308',
  '˚': '\u030a',
  '˝': '\u030b',
  ˇ: '\u030c',
  '¸': '\u0327',
  '˛': '\u0328',
};

const CIRCLED: Record<string, string> = { c: '©', R: '®' };

/** What the glyphs of one run have in common. */
export interface Stroke {
  font: Font;
  size: number;
  angle: number;
  y: number;
  tag: Tag | undefined;
  isArtifact: boolean;
}

/** Whether a gap parts two words. Justified Chinese has gaps between its characters, and no spaces. */
export function isWordGap(gap: number, size: number, before: string, after: string): boolean {
  if (gap <= WORD_GAP * size) return false;
  return gap > IDEOGRAPH_GAP * size || !(UNSPACED.test(before.slice(-1)) && UNSPACED.test(after.charAt(0)));
}

/** Gathers glyphs into runs. */
export class Pen {
  readonly runs: Run[] = [];
  private last: Run | undefined;
  private lastStroke: Stroke | undefined;
  private lastGlyph = '';
  private lastLeft = 0;
  private hasSpace = false;
  private marks = '';

  space(): void {
    this.hasSpace = true;
  }

  /** Takes in a glyph whose text is written already. */
  extend(right: number): void {
    const { last } = this;
    if (last && right > last.right && right - last.right < 1.5 * last.size) last.right = right;
  }

  /** Ends the run, since what comes next in the file is not shown. */
  lift(): void {
    this.last = undefined;
  }

  /** A combining mark is drawn wherever it fits its letter, so it joins that letter and has no place of its own. */
  private mark(mark: string, left: number, size: number): void {
    const { last, lastGlyph } = this;
    // Text that runs from the right is turned around later, so there a mark goes before its letter.
    const isTurned = RIGHT_TO_LEFT.test(mark);
    if (!last || (isTurned && (left > last.right - 0.15 * size || left < this.lastLeft - size))) this.marks += mark;
    else if (isTurned) last.text = last.text.slice(0, -lastGlyph.length) + mark + lastGlyph;
    else last.text += mark;
  }

  write(drawn: string, left: number, right: number, stroke: Stroke, url: string | undefined): void {
    if (drawn >= '\u0300' && /^ ?\p{Mn}+ ?$/u.test(drawn)) {
      this.mark(drawn.trim(), left, stroke.size);
      return;
    }
    const glyph = this.marks + drawn;
    this.marks = '';
    const { last } = this;
    const { font, size, y, angle, tag, isArtifact } = stroke;
    const gap = last ? left - last.right : 0;
    const isNear = last !== undefined && last.angle === angle && Math.abs(last.y - y) < 0.4 * size;
    if (
      isNear &&
      gap < -0.2 * size &&
      Math.abs(left - this.lastLeft) < 0.5 * size &&
      this.overprint(last, glyph, left, right)
    )
      return;
    const isSpaced = this.hasSpace && gap > 0.02 * size;
    if (
      isNear &&
      last.font === font &&
      last.url === url &&
      last.tag === tag &&
      Math.abs(last.y - y) < 0.1 * size &&
      Math.abs(last.size - size) < 0.02 * size &&
      gap <= this.widestGap(glyph, right - left, stroke, isSpaced) &&
      left >= this.lastLeft - 0.1 * size
    ) {
      last.text += isSpaced || isWordGap(gap, size, this.lastGlyph, glyph) ? ` ${glyph}` : glyph;
      last.right = Math.max(last.right, right);
    } else {
      if (last && isDropCap(last, left, stroke)) Object.assign(last, { y, size, font, right: left });
      const order = this.runs.length;
      this.last = { text: glyph, left, right, y, size, font, order, isSpaced, angle, url, tag, isArtifact };
      this.runs.push(this.last);
    }
    this.lastStroke = stroke;
    this.lastGlyph = glyph;
    this.lastLeft = left;
    this.hasSpace = false;
  }

  /** The widest gap before `glyph` that leaves it in the same run. */
  private widestGap(glyph: string, width: number, stroke: Stroke, isSpaced: boolean): number {
    const { size, font } = stroke;
    // The dots of a leader.
    if (glyph === '.' && this.lastGlyph === '.' && !font.isMono) return size;
    // Text that is placed anew may be the next cell of a table.
    if (stroke !== this.lastStroke && !isSpaced) return WORD_GAP * size;
    return Math.max(RUN_GAP * size, font.isMono ? 1.1 * width : 0);
  }

  /** TeX's text fonts have no underscore, so it draws a short rule on the baseline. */
  writeUnderscore(rule: Rect): boolean {
    const { last } = this;
    if (last?.angle !== 0) return false;
    const [width, gap, drop] = [rule.right - rule.left, rule.left - last.right, rule.bottom - last.y];
    const { size, font, y, angle, tag, isArtifact = false, url } = last;
    if (width < 0.2 * size || width > 0.65 * size || gap < 0 || gap > 0.7 * size || Math.abs(drop) > 0.1 * size)
      return false;
    this.write('_', rule.left, rule.right, { font, size, y, angle, tag, isArtifact }, url);
    return true;
  }

  /** A glyph over the one before is an accent or a circle with its letter, or the same glyph again to make it bold. */
  private overprint(run: Run, glyph: string, left: number, right: number): boolean {
    const { lastGlyph } = this;
    if (glyph === lastGlyph) return Math.abs(left - this.lastLeft) < 0.08 * run.size;
    const [letter, accent] = ACCENTS[glyph] ? [lastGlyph, ACCENTS[glyph]] : [glyph, ACCENTS[lastGlyph]];
    const circled = CIRCLED[(lastGlyph + glyph).replace(/[©◯○]|\u20dd/, '')];
    if (!circled && !(accent && /^\p{L}$/u.test(letter))) return false;
    this.lastGlyph = circled ?? (letter.replace('ı', 'i') + accent).normalize();
    run.text = run.text.slice(0, -lastGlyph.length) + this.lastGlyph;
    run.right = Math.max(run.right, right);
    return true;
  }
}

/** A large first letter, which stands on a lower baseline than the rest of its word. */
function isDropCap(run: Run, nextLeft: number, next: Stroke): boolean {
  const rise = run.y - next.y;
  return (
    run.size > 1.8 * next.size &&
    rise > 0.7 * next.size &&
    rise < run.size &&
    Math.abs(nextLeft - run.right) < next.size &&
    /^[“"‘]?\p{Lu}$/u.test(run.text)
  );
}
