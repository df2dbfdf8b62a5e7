// Hashes have 24 bits, so that no step leaves the small integers that an engine holds without allocating.
export const HASH_MASK = 0xffffff;
export const HASH_FACTOR = 61;
/** Seven letters make "comment" and "comments" one word. */
export const LETTERS_HASHED = 7;
const CHARS_PER_WORD = 8;

export function mix(hash: number, value: number): number {
  return ((((hash * HASH_FACTOR) & HASH_MASK) * HASH_FACTOR) ^ value) & HASH_MASK;
}

export function hashText(text: string): number {
  let hash = 1;
  for (let index = text.length - 1; index >= 0; index--)
    hash = (hash * HASH_FACTOR + text.charCodeAt(index)) & HASH_MASK;
  return hash;
}

/** Adds the hashes of the first words of a class, id or address: runs of letters, split at camel-case humps. */
export function hashNameWords(names: string, limit: number, words: number[] = []): number[] {
  const end = Math.min(names.length, CHARS_PER_WORD * limit);
  let wanted = limit;
  let hash = 0;
  let length = 0;
  let lastCapital = -2;
  for (let index = 0; index <= end; index++) {
    const code = index < end ? names.charCodeAt(index) : 32;
    if (code >= 97 && code <= 122) {
      if (length++ < LETTERS_HASHED) hash = (hash * HASH_FACTOR + code) & HASH_MASK;
      continue;
    }
    const isCapital = code >= 65 && code <= 90;
    if (!isCapital || lastCapital < index - 1) {
      if (length > 1 && !words.includes(hash)) {
        words.push(hash);
        if (--wanted === 0) break;
      }
      hash = 0;
      length = 0;
    }
    if (!isCapital) continue;
    lastCapital = index;
    if (length++ < LETTERS_HASHED) hash = (hash * HASH_FACTOR + code + 32) & HASH_MASK;
  }
  return words;
}
