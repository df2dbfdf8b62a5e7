import type { Language } from '../../../../text/language.ts';
import { isTypoOf } from '../../../../text/spelling.ts';
import { type Segment, type Shard, shardOf } from './segment.ts';

export type LoadShard = (segment: string, shard: number) => Promise<Shard | undefined>;

/** Where one spelling or phrase starts in one segment, in order. */
export interface Run {
  places: Uint32Array;
  /** Up to 1, for a spelling other than the one typed. */
  weight: number;
}

/** By segment. */
export type Runs = Run[][];

type OpenShard = Omit<Shard, 'words'> & { words: string[] };

const WEIGHTS = { form: 0.9, completion: 0.6, typo: 0.8 };
const NO_PLACES = new Uint32Array(0);

function placesAt({ ends, places }: OpenShard, index: number): Uint32Array {
  return places.subarray(ends[index - 1] ?? 0, ends[index]);
}

/** The `starts` that have one of `places` exactly `gap` positions later. */
function followedBy(starts: Uint32Array, places: Uint32Array, gap: number): Uint32Array {
  let at = 0;
  return starts.filter((start) => {
    while (at < places.length && (places[at] as number) < start + gap) at++;
    return places[at] === start + gap;
  });
}

/** Finds words and phrases in segments, and loads each shard when it is first needed. */
export class Lookup {
  readonly #segments: Segment[];
  readonly #load: LoadShard;
  readonly #shards = new Map<number, Promise<OpenShard[]>>();

  constructor(segments: Segment[], load: LoadShard) {
    this.#segments = segments;
    this.#load = load;
  }

  /** Spelled exactly so. */
  async phrase(spellings: string[]): Promise<Runs> {
    const shards = await Promise.all(spellings.map((spelling) => this.#shardsFor(spelling)));
    return this.#segments.map((_, segment) => {
      const lists = spellings.map((spelling, index) => {
        const shard = shards[index]?.[segment] as OpenShard;
        const found = shard.words.indexOf(spelling);
        return found < 0 ? NO_PLACES : placesAt(shard, found);
      });
      return [{ places: lists.reduce(followedBy), weight: 1 }];
    });
  }

  /** With its other forms in any of `languages`, its completions if `unfinished`, and failing all those, a typo. */
  async word(typed: string, languages: Language[], unfinished: boolean): Promise<Runs> {
    const shards = await this.#shardsFor(typed);
    const stems = languages.map(({ stem }) => stem?.(typed) ?? typed);
    // Stemmers change the last letter that they leave, and no earlier one.
    const root = typed.slice(0, Math.max(2, Math.min(...stems.map(({ length }) => length), typed.length) - 1));
    const completes = unfinished && typed.length > 1 && !/^\d+$/.test(typed);
    const weights = new Map([[typed, 1]]);
    const weigh = (word: string): number => {
      if (!word.startsWith(root)) return 0;
      if (!weights.has(word)) {
        const isForm = languages.some(({ stem }, index) => typed.length > 2 && stem?.(word) === stems[index]);
        weights.set(word, isForm ? WEIGHTS.form : completes && word.startsWith(typed) ? WEIGHTS.completion : 0);
      }
      return weights.get(word) as number;
    };
    const runs = runsOf(shards, weigh);
    // A digit more or less makes another thing, not a typo.
    if (runs.some(({ length }) => length > 0) || /\d/.test(typed)) return runs;
    return runsOf(shards, (word) => (isTypoOf(typed, word) ? WEIGHTS.typo : 0));
  }

  #shardsFor(spelling: string): Promise<OpenShard[]> {
    const number = shardOf(spelling);
    const open = async ({ key }: Segment): Promise<OpenShard> => {
      const shard = await this.#load(key, number);
      return shard ? { ...shard, words: shard.words.split('\n') } : { words: [], ends: NO_PLACES, places: NO_PLACES };
    };
    const shards = this.#shards.get(number) ?? Promise.all(this.#segments.map(open));
    this.#shards.set(number, shards);
    shards.catch(() => this.#shards.delete(number));
    return shards;
  }
}

function runsOf(shards: OpenShard[], weigh: (word: string) => number): Runs {
  return shards.map((shard) => {
    const runs: Run[] = [];
    shard.words.forEach((word, index) => {
      const weight = weigh(word);
      if (weight > 0) runs.push({ places: placesAt(shard, index), weight });
    });
    return runs;
  });
}
