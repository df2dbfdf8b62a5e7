import { type Cue, isUnspaced } from './cue.ts';

/** Of the steps from one cue to the next, this share must carry words over for the captions to count as rolling. */
const MIN_ROLLING_SHARE = 0.25;
const MIN_CARRIED_CHARS = 10;
/** No player shows more, and the search for an overlap is quadratic in it. */
const MAX_CARRIED_CHARS = 400;
const MAX_GAP_SECONDS = 0.5;

const flat = (text: string): string => text.replaceAll('\n', ' ');

/** How many characters at the start of `text` repeat the end of `last`: whole lines, or else several whole words. */
function carriedChars(last: string, text: string): number {
  const [before, after] = [flat(last), flat(text)];
  const isEdge = (words: string, at: number): boolean =>
    !/[\p{L}\p{N}]{2}/u.test(words.slice(at - 1, at + 1)) || isUnspaced(words[at]);
  for (let count = Math.min(last.length, text.length, MAX_CARRIED_CHARS); count > 0; count--) {
    const from = last.length - count;
    if (before[from] !== after[0] || !before.endsWith(after.slice(0, count))) continue;
    const startsLine = from === 0 || last[from - 1] === '\n';
    if ((startsLine || (count >= MIN_CARRIED_CHARS && isEdge(before, from))) && isEdge(after, count)) return count;
  }
  return 0;
}

const gapBetween = (last: Cue, cue: Cue): number => (cue.start ?? 0) - (last.end ?? cue.start ?? 0);

/**
 * Live and automatic captions roll: each cue repeats the end of the last, and adds to it. In other captions a line
 * that comes twice was said twice, unless both show at once, as where a stream's segments meet.
 */
export function withoutRepeats(cues: Cue[]): Cue[] {
  const carried = cues.map((cue, at) => {
    const last = cues[at - 1];
    return last && last.speaker === cue.speaker ? carriedChars(last.text, cue.text) : 0;
  });
  const steps = cues.filter(({ text }, at) => carried[at] && carried[at] !== text.length).length;
  const isRolling = steps > 0 && steps >= MIN_ROLLING_SHARE * (cues.length - 1);
  const kept: Cue[] = [];
  for (const [at, cue] of cues.entries()) {
    const count = carried[at] as number;
    const gap = count > 0 ? gapBetween(cues[at - 1] as Cue, cue) : 0;
    const isSame = count === cue.text.length;
    // A programme may roll in its live parts only.
    const rollsHere = gap <= MAX_GAP_SECONDS && count >= 2 * MIN_CARRIED_CHARS && cue.text[count] === '\n';
    const isRepeat = isSame ? gap < 0 || (isRolling && gap <= MAX_GAP_SECONDS) : isRolling || rollsHere;
    const text = isRepeat ? cue.text.slice(count).trimStart() : cue.text;
    if (text) kept.push({ ...cue, text });
    else (kept.at(-1) as Cue).end = cue.end;
  }
  return kept;
}
