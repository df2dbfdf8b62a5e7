import { HASH_FACTOR, HASH_MASK, LETTERS_HASHED } from './hash.ts';

const CHARS_READ = 48;
const WORDS_HASHED = 6;
const CHARS_PUNCTUATED = 400;

/** Anything shorter is a line. */
export const MIN_PARAGRAPH_SIZE = 80;

export const ENDS_IN_COLON = 1;
const ENDS_IN_ELLIPSIS = 2;
export const ENDS_IN_QUESTION = 3;
export const ENDS_IN_STOP = 4;

/** What a block's text looks like. Only `words` depends on its language. */
export interface TextShape {
  /** Its length, with each character of an unspaced script counted as three. */
  size: number;
  /** The hashes of its opening words. */
  words: number[];
  /** Commas, stops and their like, in any script. */
  marks: number;
  /** These two are counted in its opening. */
  capitals: number;
  digits: number;
  hasPrice: boolean;
  hasClockTime: boolean;
  /** 1 colon, 2 ellipsis or arrow, 3 question mark, 4 full stop, 0 anything else. */
  ending: number;
}

/** For text that the model need not read. */
export const UNREAD: TextShape = {
  size: 0,
  words: [],
  marks: 0,
  capitals: 0,
  digits: 0,
  hasPrice: false,
  hasClockTime: false,
  ending: 0,
};

const ENDINGS = new Map(
  [':：', '…›→>]', '?？؟', '.。!！"”“»」)।۔'].flatMap((marks, index) =>
    [...marks].map((mark) => [mark.charCodeAt(0), index + 1]),
  ),
);
/** Unicode's terminal punctuation, by list: a property class takes a millisecond to compile. */
const MARKS = /[,.;!?](?: |$)|[，。、；！？،؛؟۔।։።]/g;

/** Latin, Greek and Cyrillic. */
const isCapital = (code: number): boolean =>
  code <= 0xde || (code >= 0x386 && code <= 0x3a9) || (code >= 0x400 && code <= 0x42f);

function marksIn(text: string): number {
  const found = (text.length > CHARS_PUNCTUATED ? text.slice(0, CHARS_PUNCTUATED) : text).match(MARKS)?.length ?? 0;
  return text.length > CHARS_PUNCTUATED ? ((found * text.length) / CHARS_PUNCTUATED) | 0 : found;
}

export function textShape(text: string): TextShape {
  const chars = text.length;
  const read = Math.min(chars, CHARS_READ);
  const words: number[] = [];
  let hash = 0;
  let length = 0;
  let capitals = 0;
  let digits = 0;
  let wide = 0;
  let lastDigit = -2;
  let hasCurrency = false;
  let hasClockTime = false;
  for (let index = 0; index <= read; index++) {
    const code = index < read ? text.charCodeAt(index) : 32;
    if (code >= 97 ? code <= 122 || (code >= 0xc0 && code < 0x2000) : code >= 65 && code <= 90) {
      if (code < 97 || (code > 122 && isCapital(code))) capitals++;
      if (length++ < LETTERS_HASHED) hash = (hash * HASH_FACTOR + (code | 32)) & HASH_MASK;
      continue;
    }
    if (code >= 48 && code <= 57) {
      digits++;
      if (lastDigit === index - 2 && text.charCodeAt(index - 1) === 58) hasClockTime = true;
      lastDigit = index;
      if (length++ < 4) hash = (hash * HASH_FACTOR + 48) & HASH_MASK;
      continue;
    }
    // Only a short text can be a price or a date, so a long one is read no further than its words.
    if (length > 0 && words.length < WORDS_HASHED && words.push(hash) === WORDS_HASHED && chars > 2 * read && !wide)
      break;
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
    marks: chars * (wide ? 3 : 1) > CHARS_READ ? marksIn(text) : 0,
    capitals,
    digits,
    hasPrice: hasCurrency && digits > 0,
    hasClockTime,
    ending: ending === ENDS_IN_STOP && text.endsWith('..') ? ENDS_IN_ELLIPSIS : ending,
  };
}
