import { splitWhere } from '../measures.ts';
import { RIGHT_TO_LEFT } from '../scripts.ts';
import type { Run } from '../sheet.ts';

/** One character with its marks, or a space, and the run that it is from. */
interface Sign {
  text: string;
  run: Run;
}

const BRACKETS = '()[]{}«»';
const LETTER = /[^\P{L}\u0590-\u08ff]/u;
/** In a line read from the right: the number of a list item, words from the left with all between them, or a number. */
const LEFT_TO_RIGHT = /^N+(?=S )|(?:[LN][^R]*)?L|%?N(?:S?N)*/g;
const RIGHT_TO_LEFT_STRETCH = /R(?:[^L]*R)?/g;
/** What a right-to-left paragraph puts at the far end of a line of English. */
const STRAY_PUNCTUATION = /^[.,:;!?]+(?=[^\s.\d/])/;

function classOf({ text }: Sign): string {
  if (RIGHT_TO_LEFT.test(text)) return 'R';
  if (LETTER.test(text)) return 'L';
  if (/\p{Nd}/u.test(text)) return 'N';
  if (BRACKETS.includes(text)) return 'B';
  return text === '%' ? '%' : /[.,:/-]/.test(text) ? 'S' : ' ';
}

/** Turns around each stretch of `signs` whose classes match `pattern`. */
function turn(signs: Sign[], pattern: RegExp, then = (stretch: Sign[]): Sign[] => stretch): Sign[] {
  const result = [...signs];
  const classes = signs.map(classOf).join('');
  for (const { 0: stretch, index } of classes.matchAll(pattern)) {
    // The bracket that closes "f(x)" goes with it.
    const start = classes[index - 1] === 'B' && stretch.split('B').length % 2 === 0 ? index - 1 : index;
    for (const [at, sign] of then(signs.slice(start, index + stretch.length).reverse()).entries())
      result[start + at] = sign;
  }
  return result;
}

/** Some files name a mirrored bracket by its shape and others by its meaning, so the spaces beside it decide. */
function mendBrackets(signs: Sign[]): Sign[] {
  return signs.map((sign, at) => {
    const kind = BRACKETS.indexOf(sign.text);
    const opens = (signs[at - 1]?.text ?? ' ') === ' ';
    const closes = /[ .,:،؛]/.test(signs[at + 1]?.text ?? ' ');
    return kind < 0 || opens === closes ? sign : { ...sign, text: BRACKETS[(kind & ~1) + Number(closes)] as string };
  });
}

const fromTheRight = (reversed: Sign[]): Sign[] => mendBrackets(turn(reversed, LEFT_TO_RIGHT));

function asRead(seen: Sign[], isRightToLeft: boolean): Sign[] {
  if (!isRightToLeft) return turn(seen, RIGHT_TO_LEFT_STRETCH, fromTheRight);
  const text = seen.map((sign) => sign.text).join('');
  if (RIGHT_TO_LEFT.test(text) || /(?:•| \.\d+)$/.test(text)) return fromTheRight(seen.toReversed());
  const stray = seen[0]?.run.font.isMono ? 0 : (STRAY_PUNCTUATION.exec(text)?.[0].length ?? 0);
  return [...seen.slice(stray), ...seen.slice(0, stray)];
}

/** A PDF draws Hebrew and Arabic as they are seen. This gives the runs of a line, seen from the left, as they are read. */
export function inReadingOrder(row: Run[], isRightToLeft: boolean): Run[] {
  if (!isRightToLeft && !row.some(({ text }) => RIGHT_TO_LEFT.test(text))) return row;
  const seen = row.flatMap((run, at) =>
    [...((run.isSpaced && at > 0 ? ' ' : '') + run.text)].map((text) => ({ text, run })),
  );
  const read = asRead(seen, isRightToLeft);
  const runs: Run[] = [];
  let isSpaced = false;
  for (const signs of splitWhere(read, (a, b) => a.run !== b.run)) {
    const text = signs.map((sign) => sign.text).join('');
    if (text.trim())
      runs.push({ ...(signs[0] as Sign).run, text: text.trim(), isSpaced: isSpaced || text.startsWith(' ') });
    isSpaced = text.endsWith(' ');
  }
  return runs;
}
