import { HASH_FACTOR, HASH_MASK, LETTERS_HASHED } from './hash.ts';

const CHARS_READ = 48;
const WORDS_HASHED = 6;

/** What the opening of a block's text looks like. */
export interface TextShape {
  /** Its length, with each character of an unspaced script counted as three. */
  size: number;
  words: number[];
  capitals: number;
  hasPrice: boolean;
  /** 0 other, 1 colon, 2 ellipsis or arrow, 3 question, 4 full stop. */
  ending: number;
}

/** For text that the model need not read. */
export const UNREAD: TextShape = { size: 0, words: [], capitals: 0, hasPrice: false, ending: 0 };

const ENDINGS = new Map(
  [':：', '…»›→>]', '?？', '.。!！"”“)।'].flatMap((marks, index) =>
    [...marks].map((mark) => [mark.charCodeAt(0), index + 1]),
  ),
);

export function textShape(text: string): TextShape {
  const chars = text.length;
  const read = Math.min(chars, CHARS_READ);
  const words: number[] = [];
  let hash = 0;
  let length = 0;
  let capitals = 0;
  let wide = 0;
  let hasDigit = false;
  let hasCurrency = false;
  for (let index = 0; index <= read; index++) {
    const code = index < read ? text.charCodeAt(index) : 32;
    if (code >= 97 ? code <= 122 || (code >= 0xc0 && code < 0x2000) : code >= 65 && code <= 90 && ++capitals) {
      if (length++ < LETTERS_HASHED) hash = (hash * HASH_FACTOR + (code | 32)) & HASH_MASK;
      continue;
    }
    if (code >= 48 && code <= 57) {
      hasDigit = true;
      if (length++ < 4) hash = (hash * HASH_FACTOR + 48) & HASH_MASK;
      continue;
    }
    // Only a short text can be a price, so a long one is read no further than its words.
    if (length > 0 && words.length < WORDS_HASHED && words.push(hash) === WORDS_HASHED && chars > read && !wide) break;
    hash = 0;
    length = 0;
    if (code === 32) continue;
    if (code === 36 || code === 0xa3 || code === 0xa5 || (code >= 0x20a0 && code <= 0x20bf)) hasCurrency = true;
    else if (code >= 0x2e80 && code < 0xd800) wide++;
    if ((code > 127 || code === 58 || code === 64) && words.length < WORDS_HASHED) words.push(code * HASH_FACTOR);
  }
  const ending = ENDINGS.get(text.charCodeAt(chars - 1)) ?? 0;
  return {
    size: wide ? (chars + (2 * wide * chars) / read) | 0 : chars,
    words,
    capitals,
    hasPrice: hasCurrency && hasDigit,
    ending: ending === 4 && text.endsWith('..') ? 2 : ending,
  };
}
