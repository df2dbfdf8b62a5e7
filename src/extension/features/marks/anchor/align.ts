/** Characters that must agree before two texts count as being in step again. */
const IN_STEP_CHARS = 8;
/** How far to look for a shorter agreement, as between two footnote markers. */
const NEAR_CHARS = 12;

/** The least that must be skipped in each text for them to agree again. */
function resumption(first: string, at: number, second: string, otherAt: number): [number, number] {
  for (const length of [IN_STEP_CHARS, 3, 1]) {
    const limit = length === IN_STEP_CHARS ? Number.POSITIVE_INFINITY : NEAR_CHARS;
    const [skip, otherSkip] = [
      first.indexOf(second.slice(otherAt, otherAt + length), at) - at,
      second.indexOf(first.slice(at, at + length), otherAt) - otherAt,
    ].map((gap) => (gap < 0 ? Number.POSITIVE_INFINITY : gap)) as [number, number];
    if (Math.min(skip, otherSkip) < limit) return skip < otherSkip ? [skip, 0] : [0, otherSkip];
  }
  return [1, 1];
}

/**
 * Pairs the characters of a block with those of the nodes that it was read from, in order. Either may have some that the
 * other lacks, such as a bullet or a footnote's number.
 */
export function* align(first: string, second: string): Generator<[number, number]> {
  for (let at = 0, otherAt = 0; at < first.length && otherAt < second.length; ) {
    if (first[at] === second[otherAt]) yield [at++, otherAt++];
    else {
      const [skip, otherSkip] = resumption(first, at, second, otherAt);
      at += skip;
      otherAt += otherSkip;
    }
  }
}
