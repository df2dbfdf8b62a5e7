import { rarity } from '../../../../filters/query/sentence-index.ts';
import { fold } from '../../../../text/fold.ts';
import { type Language, loadLanguage } from '../../../../text/language.ts';
import { splitWords } from '../../../../text/split.ts';
import { loadStemmer } from '../../../../text/stemmers.ts';
import { parseSearch, type Subject, subjectOf, type Term } from './filter.ts';
import { type LoadShard, Lookup, type Runs } from './lookup.ts';
import type { Hits } from './passages.ts';
import { type Listing, POSITION_BITS, type Segment } from './segment.ts';
import { spellingsOf } from './words.ts';

/** As in the search of one page. */
const K1 = 1.2;
const B = 0.6;
const HEAD_WEIGHT = 3;
const POSITION_MASK = 2 ** POSITION_BITS - 1;

interface Clip extends Subject {
  listing: Listing;
  segment: number;
  /** Its number in its segment, and in the whole index. */
  slot: number;
  number: number;
}

/** One word or phrase, looked up. */
interface Concept {
  runs: Runs;
  /** In positions. */
  length: number;
  /** How often each clip has it, weighted. */
  counts: Float32Array;
  rarity: number;
  /** The languages in which it is a function word. */
  idleIn: Set<string>;
}

export interface Found {
  /** Best first, or latest first where no word was asked for. */
  ids: string[];
  /** No clip has all the words, so these have some. */
  loosened: boolean;
  /** What was asked for, outside any filter. */
  words: string;
  hits(id: string): Hits[];
}

/** Ranks clips by BM25. It holds a few facts about each, and none of their text. */
export class HistorySearch {
  readonly #clips: Clip[] = [];
  /** The number of each segment's first clip. */
  readonly #firsts: number[] = [];
  readonly #meanLength: number;
  readonly #lookup: Lookup;
  readonly #languages: Promise<Language[]>;

  constructor(segments: Segment[], load: LoadShard) {
    const clips = this.#clips;
    for (const [segment, { listings }] of segments.entries()) {
      this.#firsts.push(clips.length);
      for (const [slot, listing] of listings.entries())
        clips.push({ ...subjectOf(listing), listing, segment, slot, number: clips.length });
    }
    this.#meanLength = clips.reduce((sum, { listing }) => sum + listing.length, 0) / clips.length;
    this.#lookup = new Lookup(segments, load);
    const codes = new Set(clips.map(({ listing }) => listing.language));
    this.#languages = Promise.all([...codes].map((code) => loadLanguage(code, loadStemmer)));
  }

  /** Throws a `FilterSyntaxError`. */
  async find(text: string): Promise<Found> {
    const terms = new Map<Term, Concept[]>();
    let loosened = false;
    /** Function words count in these languages, where nothing else was asked for. */
    const onlyIdleIn = new Set<string>();
    const filter = parseSearch<Clip>(text, (term) => {
      terms.set(term, []);
      return ({ number, listing: { language } }) => {
        const isBare = !term.quoted && !term.negated;
        const concepts = terms.get(term) as Concept[];
        if (concepts.length === 0) return !term.negated;
        const isSpared = ({ idleIn }: Concept): boolean =>
          loosened || (idleIn.has(language) && !onlyIdleIn.has(language));
        return concepts.every((concept) => concept.counts[number] !== 0 || (isBare && isSpared(concept)));
      };
    });
    await Promise.all([...terms.keys()].map(async (term) => terms.set(term, await this.#conceptsOf(term))));
    const wanted = [...terms].flatMap(([{ negated }, concepts]) => (negated ? [] : concepts));
    for (const { code } of await this.#languages)
      if (wanted.every(({ idleIn }) => idleIn.has(code))) onlyIdleIn.add(code);
    const telling = ({ listing: { language } }: Clip): Concept[] =>
      onlyIdleIn.has(language) ? wanted : wanted.filter(({ idleIn }) => !idleIn.has(language));

    let clips = this.#clips.filter((clip) => filter(clip));
    if (clips.length === 0 && wanted.length > 1) {
      loosened = true;
      clips = this.#clips.filter(
        (clip) => telling(clip).some(({ counts }) => counts[clip.number] !== 0) && filter(clip),
      );
    }
    const ranked = clips
      .map((clip) => ({ clip, score: this.#score(clip, wanted), at: clip.listing.at }))
      .sort((a, b) => b.score - a.score || Number(a.at < b.at) - Number(a.at > b.at));
    return {
      ids: ranked.map(({ clip }) => clip.listing.id),
      loosened: loosened && clips.length > 0,
      words: [...terms.keys()]
        .flatMap((term) => (term.negated ? [] : term.quoted ? `"${term.text}"` : term.text))
        .join(' '),
      hits(id) {
        const clip = ranked.find((each) => each.clip.listing.id === id)?.clip;
        return clip ? telling(clip).map((concept) => hitsOf(concept, clip)) : [];
      },
    };
  }

  async #conceptsOf({ text, quoted, unfinished }: Term): Promise<Concept[]> {
    const languages = await this.#languages;
    const words = splitWords(text);
    const pieces = quoted && words.length > 0 ? [text] : words;
    return Promise.all(
      pieces.map(async (piece, index) => {
        const spellings = spellingsOf(piece);
        const isLast = index === pieces.length - 1 && text.endsWith(piece);
        const runs = await (quoted || spellings.length > 1
          ? this.#lookup.phrase(spellings)
          : this.#lookup.word(spellings[0] as string, languages, unfinished && isLast));
        const counts = this.#count(runs);
        const holders = counts.reduce((sum, count) => sum + Math.sign(count), 0);
        const idle = languages.filter(({ stopWords }) => !quoted && stopWords.has(fold(piece)));
        const idleIn = new Set(idle.map(({ code }) => code));
        return { runs, length: spellings.length, counts, rarity: rarity(holders, counts.length), idleIn };
      }),
    );
  }

  #count(runs: Runs): Float32Array {
    const counts = new Float32Array(this.#clips.length);
    for (const [segment, own] of runs.entries()) {
      const first = this.#firsts[segment] as number;
      for (const { places, weight } of own) {
        for (let index = 0; index < places.length; index++) {
          const place = places[index] as number;
          const number = first + (place >>> POSITION_BITS);
          const isInHead = (place & POSITION_MASK) < (this.#clips[number] as Clip).listing.headLength;
          counts[number] = (counts[number] as number) + (isInHead ? HEAD_WEIGHT * weight : weight);
        }
      }
    }
    return counts;
  }

  #score({ number, listing }: Clip, concepts: Concept[]): number {
    const saturation = K1 * (1 - B + (B * listing.length) / this.#meanLength);
    let score = 0;
    for (const concept of concepts) {
      const count = concept.counts[number] as number;
      score += (concept.rarity * count * (K1 + 1)) / (count + saturation);
    }
    return score;
  }
}

function hitsOf({ runs, length, rarity: weight }: Concept, { segment, slot }: Clip): Hits {
  const positions: number[] = [];
  for (const { places } of runs[segment] ?? [])
    for (const place of places) if (place >>> POSITION_BITS === slot) positions.push(place & POSITION_MASK);
  return { positions: positions.sort((a, b) => a - b), length, weight };
}
