import { charsOf, commonest, groupBy, share } from '../measures.ts';
import type { Sheet } from '../sheet.ts';
import type { Line } from './lines.ts';

const sizeKey = (size: number): number => Math.round(size * 4) / 4;

/** The size of the running text. Code does not count, unless there is little else. */
export function bodySizeOf(sheets: Sheet[]): number {
  const runs = sheets.flatMap((sheet) => sheet.runs);
  const prose = runs.filter(({ font }) => !font.isMono);
  const counted = charsOf(prose) > 0.15 * charsOf(runs) ? prose : runs;
  return (
    commonest(
      counted,
      ({ size }) => sizeKey(size),
      ({ text }) => text.length,
    ) || 10
  );
}

/** How a document sets its paragraphs. */
export class Style {
  readonly bodySize: number;
  readonly isJustified: boolean;
  /** Typed throughout, so that a fixed pitch is no sign of code. */
  readonly isTypewritten: boolean;
  private readonly margins: number[];
  private readonly leadings = new Map<number, number>();

  constructor(lines: Line[], bodySize: number) {
    this.bodySize = bodySize;
    this.isTypewritten =
      share(lines, ({ mono }) => mono > 0.9) > 0.9 && share(lines, ({ text }) => /(?:\p{L}+,? ){5}/u.test(text)) > 0.4;
    // Lines that stop in the middle of a sentence show how far apart the lines of a paragraph are, and where they end.
    const wrapped = lines.flatMap((line, at) => {
      const next = lines[at + 1];
      const { left, right } = line.frame;
      const isWrapped =
        next?.frame === line.frame &&
        (line.mono < 0.9 || this.isTypewritten) &&
        line.right - line.left > 0.6 * (right - left) &&
        sizeKey(next.size) === sizeKey(line.size) &&
        /[\p{L},-]$/u.test(line.text) &&
        /^[\p{Ll}\p{Lo}]/u.test(next.text);
      return isWrapped ? [{ line, gap: next.y - line.y }] : [];
    });
    this.margins = [...groupBy(wrapped, ({ line }) => Math.round(line.left))].flatMap(([left, own]) =>
      own.length > 0.02 * wrapped.length ? [left] : [],
    );
    this.isJustified =
      wrapped.length > 3 && share(wrapped, ({ line }) => Math.abs(line.frame.right - line.right) < 1.5) > 0.6;
    for (const [size, pairs] of groupBy(wrapped, ({ line }) => sizeKey(line.size))) {
      const gaps = pairs.map(({ gap }) => gap / size).sort((a, b) => a - b);
      const usual = gaps[(gaps.length - 1) >> 1] as number;
      if (usual < 2.6 && (gaps.length > 2 || size === bodySize)) this.leadings.set(size, usual);
    }
  }

  /** Whether the lines of paragraphs commonly start there. */
  isMargin(left: number): boolean {
    return this.margins.some((margin) => Math.abs(margin - left) < 1.5);
  }

  /** The distance between the baselines of a paragraph's lines. */
  leadingOf(size: number): number {
    return size * (this.leadings.get(sizeKey(size)) ?? this.leadings.get(this.bodySize) ?? 1.35);
  }
}
