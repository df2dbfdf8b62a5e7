import type { FilterOf } from '../../page/options.ts';
import type { Page } from '../../page/page.ts';
import { fold } from '../../text/fold.ts';
import { isTypoOf, likenessTo } from '../../text/spelling.ts';
import { isUnspaced, partsOf, splitWords } from '../../text/split.ts';
import { flatten, type Lexicon } from './lexicon.ts';

/** One word of the query, with the terms on the page that can stand for it. */
export interface Concept {
  /** Its own term, which the page may lack. */
  term: string;
  /** Each term's weight, up to 1. */
  variants: Map<string, number>;
  /** The variants that make a block a match. The others only look alike, and just sway the order. */
  sure: Set<string>;
}

export interface Query {
  /** Without repeats. */
  concepts: Concept[];
  /** Quoted passages, flattened. A match holds them all. */
  phrases: string[];
  /** Stretches of unspaced script that make a match wherever the page's own word breaks fall. */
  runs: string[];
  /** The whole query, flattened word by word. */
  words: string[];
  /** Whether it asks for a number or a date. */
  wantsNumber: boolean;
  /** Whether it asks for a fact, and says nothing of the asker. */
  isPlainQuestion: boolean;
}

const QUOTED = /(?<![a-zA-Z\d])["“„«「『]([^"“”„«»「」『』]+)["”“»」』]/g;
const NUMBER_QUESTION = /\b(?:how (?:many|much|long|big|large|old|often|far)|^when|what (?:year|percentage|date))\b/i;
const QUESTION = /\b(?:what|which|whom?|whose|when|where|why|how)\b|\?/i;
const FIRST_PERSON = /\b(?:i|me|my)\b/i;
const ACRONYM = /^\p{Lu}{2,4}$/u;
const MIN_LIKENESS = 0.55;
/** Bounds the work of a pasted essay: later words count only as they are spelled. */
const MAX_LOOSE_WORDS = 32;

function exactConcept(term: string, lexicon: Lexicon): Concept {
  const terms = lexicon.wordsByTerm.has(term) ? [term] : [];
  return { term, variants: new Map(terms.map((found) => [found, 1])), sure: new Set(terms) };
}

function offer(concept: Concept, variant: string, weight: number, sure: boolean): void {
  if (weight > (concept.variants.get(variant) ?? 0)) concept.variants.set(variant, weight);
  if (sure) concept.sure.add(variant);
}

function addOverlappingWords(concept: Concept, typed: string, lexicon: Lexicon): void {
  for (const [spelling, variant] of lexicon.spellings) {
    const [short, long] = spelling.length < typed.length ? [spelling, typed] : [typed, spelling];
    if (spelling.length > 1 && long.includes(short)) offer(concept, variant, (0.8 * short.length) / long.length, false);
  }
}

function addSimilarWords(concept: Concept, written: string, unfinished: boolean, lexicon: Lexicon): void {
  const typed = fold(written);
  const onPage = concept.variants.size > 0;
  if (ACRONYM.test(written) || typed.length < 2) return;
  const completes = unfinished && !lexicon.spellings.has(typed) && !/^\d+$/.test(typed);
  // A digit or a sign more or less makes another thing, not a typo.
  const likeness = /^[\p{L}\p{M}_]{4,}$/u.test(typed) ? likenessTo(typed) : undefined;
  const inflects = lexicon.language.code !== 'en';
  for (const [spelling, variant] of lexicon.spellings) {
    if (completes && spelling.startsWith(typed)) offer(concept, variant, onPage ? 0.7 : 0.9, true);
    if (!likeness) continue;
    if (!onPage && isTypoOf(typed, spelling)) offer(concept, variant, 0.8, true);
    if (spelling.length < 4) continue;
    const alike = likeness(spelling);
    // Outside English, compounds and endings make forms of a word that stemmers miss.
    const sameWord = inflects && (alike >= 0.75 || (typed.length > 4 && spelling.includes(typed)));
    if (alike >= MIN_LIKENESS || sameWord) offer(concept, variant, alike * (onPage ? 0.6 : 0.9), sameWord);
  }
  // Korean particles cling to words of two or three syllables.
  if (!/^[가-힣]+$/.test(typed)) return;
  for (const [spelling, variant] of lexicon.spellings) {
    const bare = spelling.length > 1 && typed.startsWith(spelling);
    if (bare || spelling.startsWith(typed)) offer(concept, variant, 0.8, true);
  }
}

/** The segmenter breaks names and new words into single characters, which match only together with a neighbour. */
function runOf(words: string[], index: number, lexicon: Lexicon): string {
  const word = words[index] as string;
  const joins = (other: string | undefined): other is string =>
    other !== undefined && isUnspaced(other) && lexicon.termOf(other) !== undefined;
  const [before, after] = [words[index - 1], words[index + 1]];
  if (word.length > 1) return fold(word);
  return fold(joins(after) ? word + after : joins(before) ? before + word : word);
}

/** Reads `text` against the words of a page. `loose` allows other forms, completions and typos. */
function parseQuery(text: string, lexicon: Lexicon, loose: boolean): Query {
  const concepts = new Map<string, Concept>();
  const runs = new Set<string>();
  const words = splitWords(text);
  const add = (written: string, index: number): void => {
    const term = lexicon.termOf(written);
    if (term === undefined || concepts.has(term)) return;
    const concept = exactConcept(term, lexicon);
    const loosen = loose && concepts.size < MAX_LOOSE_WORDS;
    if (isUnspaced(written)) {
      const run = runOf(words, index, lexicon);
      runs.add(run);
      if (run !== fold(written) && !text.includes(`${written} `) && !text.includes(` ${written}`)) concept.sure.clear();
      if (loosen) addOverlappingWords(concept, fold(written), lexicon);
    } else if (loosen) {
      addSimilarWords(concept, written, index === words.length - 1 && text.endsWith(written), lexicon);
    }
    concepts.set(term, concept);
  };
  words.forEach((written, index) => {
    add(written, index);
    const whole = concepts.get(lexicon.termOf(written) ?? '');
    if (whole?.sure.size !== 0) return;
    // The page may write `useEffect` as "use effect", but "use" alone is not it.
    const parts = partsOf(written).filter((part) => lexicon.termOf(part) !== undefined);
    const known = parts.filter((part) => lexicon.spellings.has(fold(part)));
    if (known.length === parts.length || /['’.]\p{L}/u.test(written)) for (const part of known) add(part, -1);
  });
  const phrases = [...text.matchAll(QUOTED)].map((match) =>
    splitWords(match[1] as string)
      .map(flatten)
      .join(''),
  );
  return {
    concepts: [...concepts.values()],
    phrases: phrases.filter(Boolean),
    runs: [...runs],
    words: words.map(flatten),
    wantsNumber: NUMBER_QUESTION.test(text),
    isPlainQuestion: QUESTION.test(text) && !FIRST_PERSON.test(text),
  };
}

/** The query of a filter. Without one, `bm25` looks for what the page says it is about. */
export function queryOf(filter: FilterOf<'bm25' | 'cosine'>, page: Page, lexicon: Lexicon): Query {
  if (filter.type === 'cosine') return { ...parseQuery(filter.query, lexicon, false), phrases: [], runs: [] };
  if (filter.query?.trim()) return parseQuery(filter.query, lexicon, filter.stemming ?? true);
  const { title, description = '' } = page.metadata;
  return { ...parseQuery(`${title}\n${description}`, lexicon, false), phrases: [], wantsNumber: false };
}
