import { commonest, groupBy, least, splitWhere } from '../measures.ts';
import { RIGHT_TO_LEFT, UNSPACED } from '../scripts.ts';
import type { Run } from '../sheet.ts';
import { type Line, withRuns } from './lines.ts';

const MAX_BLANK_LINES = 2;
const MAX_SPACES = 200;

/** Code may have italic placeholders, signs from other fonts, Chinese, and a comment in the text's font. */
export function looksLikeCode({ runs, mono }: Line): boolean {
  if (mono === 0 || RIGHT_TO_LEFT.test(runs[0]?.text ?? '')) return false;
  const comment = runs.findIndex(({ font, text }) => font.isMono && /(?:^|\s)(?:#+|\/\/|\/\*|;+|%+)$/.test(text));
  const code = comment < 0 ? runs : runs.slice(0, comment + 1);
  const isProse = ({ font, text }: Run): boolean =>
    !font.isMono && !font.isItalic && /[^\P{L}\u2e80-\u9fff]|[，。、：]/u.test(text);
  return !code.some(isProse) && (mono > 0.3 || !!runs[0]?.font.isMono);
}

/** A listing's line numbers are set smaller, or in another font, and count up. */
function withoutLineNumbers(lines: Line[]): Line[] {
  const numberOf = ({ runs: [first, second] }: Line): number =>
    first && /^\d+$/.test(first.text) && (!first.font.isMono || (second && first.size < 0.9 * second.size))
      ? Number(first.text)
      : Number.NaN;
  const isNumbered =
    lines.length > 1 && lines.every((line, at) => numberOf(line) > (at > 0 ? numberOf(lines[at - 1] as Line) : 0));
  return isNumbered
    ? lines.filter(({ runs }) => runs.length > 1).map((line) => withRuns(line, line.runs.slice(1)))
    : lines;
}

/** The text of a listing, with its indentation, alignment and blank lines. */
export function codeOf(all: Line[]): string {
  const lines = withoutLineNumbers(all);
  const typed = lines.flatMap(({ runs }) => runs.filter(({ font, text }) => font.isMono && !UNSPACED.test(text)));
  const pitch =
    commonest(
      typed,
      ({ left, right, text }) => Math.round((100 * (right - left)) / text.length) / 100,
      ({ text }) => text.length,
    ) || 6;
  const gaps = lines.flatMap((line, at) =>
    lines[at - 1]?.frame === line.frame ? [line.y - (lines[at - 1] as Line).y] : [],
  );
  const size = lines[0]?.size ?? 10;
  const leading = Math.max(
    size,
    Math.min(
      least(gaps, (gap) => gap),
      1.7 * size,
    ),
  );
  // Facing pages and columns have margins of their own.
  const lefts = [...groupBy(lines, ({ frame }) => frame).values()].map((own) => least(own, ({ left }) => left));
  const first = lefts[0] ?? 0;
  return splitWhere(lines, (a, b) => a.frame !== b.frame)
    .flatMap((own, part) => {
      const steps = ((lefts[part] as number) - first) / pitch;
      const margin =
        steps > 0 && steps < 17 && Math.abs(steps - Math.round(steps)) < 0.05 ? first : (lefts[part] as number);
      return own.map((line, at) => {
        const blanks = at === 0 ? 0 : Math.round((line.y - (own[at - 1] as Line).y) / leading - 0.8);
        let text = '\n'.repeat(Math.max(0, Math.min(blanks, MAX_BLANK_LINES)));
        let end = margin;
        for (const [place, run] of line.runs.entries()) {
          const spaces = Math.max(Math.round((run.left - end) / pitch), place > 0 && run.isSpaced ? 1 : 0);
          text += ' '.repeat(Math.min(spaces, MAX_SPACES)) + run.text;
          end = run.right;
        }
        return text;
      });
    })
    .join('\n');
}
