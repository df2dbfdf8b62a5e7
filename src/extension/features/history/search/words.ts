import { fold } from '../../../../text/fold.ts';
import { forEachWord, isUnspaced } from '../../../../text/split.ts';

/**
 * Visits what takes one position in the index: a word, or one character of a script without spaces. There a word is
 * looked up as a phrase, so it is found wherever the segmenter put its breaks.
 */
export function forEachToken(text: string, visit: (written: string, start: number) => void): void {
  forEachWord(text, (word, start) => {
    if (!isUnspaced(word)) return visit(word, start);
    let at = start;
    for (const [character] of word.matchAll(/.[\p{M}ﾞﾟ]*/gu)) {
      visit(character, at);
      at += character.length;
    }
  });
}

/** The spellings that `text` is looked up under, in order. */
export function spellingsOf(text: string): string[] {
  const spellings: string[] = [];
  forEachToken(text, (written) => spellings.push(fold(written)));
  return spellings;
}
