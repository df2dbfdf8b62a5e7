import { fold } from '../../text/fold.ts';
import type { Language } from '../../text/language.ts';
import { forEachWord, isUnspaced, partsOf, splitWords } from '../../text/split.ts';

/** One distinct word, as written. */
export interface Word {
  written: string;
  /** Folded, and between spaces unless its script has none. Joined, these make text that phrases are looked up in. */
  flat: string;
  /** What it is indexed under: its stem and those of its parts. Stop words have none. */
  terms: string[];
}

/** A text as its words. `null` stands between sentences. */
export type BlockWords = (Word | null)[];

const SENTENCE_END = /[.!?][^\s]*\s|[。！？।؟\n]/;
const ACRONYM = /^[A-Z]{2,3}$/;

export function termsOf(reading: BlockWords): string[] {
  const terms: string[] = [];
  for (const word of reading) if (word) for (const term of word.terms) terms.push(term);
  return terms;
}

export function flatten(written: string): string {
  return isUnspaced(written) ? fold(written) : ` ${fold(written)} `;
}

/** The words of one page, each analysed once. */
export class Lexicon {
  readonly language: Language;
  readonly words = new Map<string, Word>();
  /** The term for each folded word or part of a word. */
  readonly spellings = new Map<string, string>();
  readonly wordsByTerm = new Map<string, Word[]>();

  constructor(language: Language) {
    this.language = language;
  }

  /** Adds the words of `text`. */
  read(text: string): BlockWords {
    const reading: BlockWords = [];
    let end = 0;
    let previousLength = 0;
    forEachWord(text, (written, start) => {
      const spaceOnly = start - end === 1 && text.charCodeAt(end) === 0x20;
      // A full stop after one letter marks an initial.
      if (!spaceOnly && previousLength > (text[end] === '.' ? 1 : 0) && SENTENCE_END.test(text.slice(end, start))) {
        reading.push(null);
      }
      reading.push(this.words.get(written) ?? this.add(written));
      end = start + written.length;
      previousLength = written.length;
    });
    return reading;
  }

  /** Undefined for a stop word. `IT`, `US` and `WHO` in capitals are names, and stay apart from the stop words. */
  termOf(written: string): string | undefined {
    const folded = fold(written);
    if (this.language.stopWords.has(folded)) return ACRONYM.test(written) && folded !== 'the' ? written : undefined;
    const known = this.spellings.get(folded);
    if (known !== undefined) return known;
    const bare = folded.replace(/'s$|,/g, '');
    return /[^_]/.test(bare) ? (this.language.stem?.(bare) ?? bare) : undefined;
  }

  /** The word and its parts, each with its term. */
  analyse(written: string): [spelling: string, term: string][] {
    const whole = this.termOf(written);
    if (whole === undefined) return [];
    const pieces: [string, string][] = [[fold(written), whole]];
    for (const part of partsOf(written)) {
      const term = this.termOf(part);
      if (term !== undefined) pieces.push([fold(part), term]);
    }
    return pieces;
  }

  /** The terms of `text`, with repeats, without adding its words. */
  termsIn(text: string): string[] {
    return splitWords(text).flatMap((written) => [...new Set(this.analyse(written).map(([, term]) => term))]);
  }

  private add(written: string): Word {
    const word: Word = { written, flat: flatten(written), terms: [] };
    this.words.set(written, word);
    for (const [spelling, term] of this.analyse(written)) {
      if (!this.language.stopWords.has(spelling)) this.spellings.set(spelling, term);
      if (word.terms.includes(term)) continue;
      word.terms.push(term);
      const words = this.wordsByTerm.get(term);
      if (words) words.push(word);
      else this.wordsByTerm.set(term, [word]);
    }
    return word;
  }
}
