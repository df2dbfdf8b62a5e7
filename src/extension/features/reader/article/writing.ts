import type { Page } from '../../../../page/page.ts';

export type Direction = 'ltr' | 'rtl';

const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}]/gu;
const LETTER = /\p{L}/gu;
const SAMPLED_CHARS = 4000;

/** Kana and Hangul come first, since Japanese and Korean use Han characters too. */
const SCRIPTS: [language: string, letters: RegExp][] = [
  ['ja', /[\p{sc=Hiragana}\p{sc=Katakana}]/gu],
  ['ko', /\p{sc=Hangul}/gu],
  ['zh', /\p{sc=Han}/gu],
];

function shareOf(letters: RegExp, text: string): number {
  return (text.match(letters)?.length ?? 0) / (text.match(LETTER)?.length ?? Number.NaN);
}

/** The language picks the fonts and the rules for breaking lines, so the text overrules a template's `lang="en"`. */
export function writingOf({ metadata, blocks }: Page, kept: boolean[]): { language: string; direction: Direction } {
  let sample = '';
  for (const { id, kind, text } of blocks) {
    if (sample.length >= SAMPLED_CHARS) break;
    if (kept[id] && kind !== 'code') sample += text.slice(0, SAMPLED_CHARS);
  }
  const declared = metadata.language ?? '';
  const seen = /^(?:ja|ko|zh|yue)\b/i.test(declared)
    ? undefined
    : SCRIPTS.find(([, each]) => shareOf(each, sample) > 0.25);
  return {
    language: seen?.[0] ?? declared,
    direction: metadata.direction ?? (shareOf(RIGHT_TO_LEFT, sample) > 0.5 ? 'rtl' : 'ltr'),
  };
}

/** Goes by most of the letters. `dir="auto"` goes by the first, and turns a sentence that opens with a Latin name. */
export function directionOf(text: string, around: Direction): Direction {
  if (around === 'ltr' && text.search(RIGHT_TO_LEFT) < 0) return around;
  const share = shareOf(RIGHT_TO_LEFT, text.slice(0, SAMPLED_CHARS));
  if (share > 0.6) return 'rtl';
  return share < 0.1 ? 'ltr' : around;
}
