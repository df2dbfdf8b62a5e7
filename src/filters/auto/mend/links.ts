import type { Block } from '../../../page/page.ts';

/** Brackets, commas and arrows around a link are no words. */
const MAX_PUNCTUATION_CHARS = 4;

export const hasUnlinkedWords = ({ linkChars, text }: Block): boolean =>
  linkChars < text.length - MAX_PUNCTUATION_CHARS;
