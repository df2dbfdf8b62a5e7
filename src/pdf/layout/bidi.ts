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
/** Words and numbers that run from the left, with whatever stands between two such words. */
const LEFT_TO_RIGHT = /L(?:[^R]*[LN])?|N(?:S?N)*%?/g;
const RIGHT_TO_LEFT_STRETCH = /R(?:[^L]*R)?/g;

function classOf({ text }: Sign): string {
  if (RIGHT_TO_LEFT.test(text)) return 'R';
  if (LETTER.test(text)) return 'L';
  if (/\p{Nd}/u.test(text)) return 'N';
  return text === '%' ? '%' : /[.,:/-]/.test(text) ? 'S' : ' ';
}

/** Turns around each stretch of `signs` whose classes match `pattern`. */
function turn(signs: Sign[], pattern: RegExp, then = (stretch: Sign[]): Sign[] => stretch): Sign[] {
  const result = [...signs];
  for (const { 0: stretch, index } of signs.map(classOf).join('').matchAll(pattern))
    then(signs.slice(index, index + stretch.length).reverse()).forEach((sign, at) => {
      result[index + at] = sign;
    });
  return result;
}

/** Some files name a mirrored bracket by its shape and others by its meaning. The first one of a line should open. */
function mendBrackets(signs: Sign[]): Sign[] {
  const backwards = signs.some(({ text }, at) => {
    const kind = BRACKETS.indexOf(text);
    const [before, after] = [signs[at - 1]?.text ?? ' ', signs[at + 1]?.text ?? ' '];
    return (
      kind >= 0 &&
      (kind % 2 === 1 ? before === ' ' && /[\p{L}\d]/u.test(after) : /[ .،]/.test(after) && /[\p{L}\d]/u.test(before))
    );
  });
  if (!backwards) return signs;
  return signs.map((sign) => {
    const kind = BRACKETS.indexOf(sign.text);
    return kind < 0 ? sign : { ...sign, text: BRACKETS[kind ^ 1] as string };
  });
}

const fromTheRight = (reversed: Sign[]): Sign[] => turn(mendBrackets(reversed), LEFT_TO_RIGHT);

/** A PDF draws Hebrew and Arabic as they are seen. This gives the runs of a line, seen from the left, as they are read. */
export function inReadingOrder(row: Run[], isRightToLeft: boolean): Run[] {
  if (!isRightToLeft && !row.some(({ text }) => RIGHT_TO_LEFT.test(text))) return row;
  const seen = row.flatMap((run, at) =>
    [...((run.isSpaced && at > 0 ? ' ' : '') + run.text)].map((text) => ({ text, run })),
  );
  const hasRightToLeft = seen.some(({ text }) => RIGHT_TO_LEFT.test(text));
  if (
    !hasRightToLeft &&
    seen.some(({ text }) => LETTER.test(text)) &&
    !/^[.•]|•$/.test(seen.map(({ text }) => text).join(''))
  )
    return row;
  const read = isRightToLeft ? fromTheRight(seen.reverse()) : turn(seen, RIGHT_TO_LEFT_STRETCH, fromTheRight);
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
