function commonPrefixLength(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

/** Whether one letter added, left out, changed or swapped with the next turns `typed` into `word`. */
export function isTypoOf(typed: string, word: string): boolean {
  if (Math.abs(typed.length - word.length) > 1 || typed.length < 4) return false;
  const at = commonPrefixLength(typed, word);
  if (typed.length < word.length) return typed.slice(at) === word.slice(at + 1);
  if (typed.length > word.length) return word.length > 3 && typed.slice(at + 1) === word.slice(at);
  const swapped =
    typed[at] === word[at + 1] && typed[at + 1] === word[at] && typed.slice(at + 2) === word.slice(at + 2);
  // Among four-letter words, one changed letter is usually another word.
  return swapped || (typed.length > 4 && typed.slice(at + 1) === word.slice(at + 1));
}

/** Makes a function that tells how much of its spelling a word shares with `word`: Dice's measure on letter triples. */
export function likenessTo(word: string): (other: string) => number {
  const padded = ` ${word}`;
  const triples = Array.from({ length: padded.length - 2 }, (_, index) => padded.slice(index, index + 3));
  const opening = word.slice(0, 2);
  return (other) => {
    let shared = other.startsWith(opening) ? 1 : 0;
    for (let index = 1; index < triples.length; index++) if (other.includes(triples[index] as string)) shared++;
    return Math.min(1, (2 * shared) / (triples.length + other.length - 1));
  };
}
