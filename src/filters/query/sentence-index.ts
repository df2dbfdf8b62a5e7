import type { BlockWords } from './lexicon.ts';

const SENTENCE_BREAK = 0;

/** The weight of something that `count` of `total` blocks hold, as BM25 has it. */
export function rarity(count: number, total: number): number {
  return Math.log(1 + (total - count + 0.5) / (count + 0.5));
}

/**
 * Finds how much of a query's wording one sentence of each block repeats, by runs of four characters (two in Chinese,
 * Japanese and Korean). That rewards word order, nearness and shared roots at once, in any language.
 */
export class SentenceIndex {
  /** Each block's runs, hashed to slots. */
  private readonly blocks: Uint32Array[] = [];
  private readonly blockCounts: Uint32Array;
  /** During a search, the query's number for each slot. Otherwise zeros. */
  private readonly wanted: Uint8Array;
  private readonly shift: number;

  /** `words` is how many the blocks will hold in all. */
  constructor(words: number) {
    const bits = Math.min(20, Math.ceil(Math.log2(words + 256)) + 6);
    this.shift = 32 - bits;
    this.blockCounts = new Uint32Array(2 ** bits);
    this.wanted = new Uint8Array(2 ** bits);
  }

  add(reading: BlockWords): void {
    const slots = this.slotsOf(reading.map((word) => word?.flat));
    for (const slot of slots) {
      if (this.wanted[slot] === 0) this.blockCounts[slot] = (this.blockCounts[slot] as number) + 1;
      this.wanted[slot] = 1;
    }
    for (const slot of slots) this.wanted[slot] = 0;
    this.blocks.push(slots);
  }

  /** For each block, the summed rarity of the runs that its best sentence shares with the flattened `words`. */
  overlaps(words: string[]): Float64Array {
    const { blocks, wanted } = this;
    const slots = [...new Set(this.slotsOf(words))].filter((slot) => slot !== SENTENCE_BREAK).slice(0, 255);
    const weights = [0, ...slots.map((slot) => rarity(this.blockCounts[slot] as number, blocks.length))];
    const seenIn = new Uint32Array(weights.length);
    for (const [index, slot] of slots.entries()) wanted[slot] = index + 1;
    let sentence = 0;
    const overlaps = Float64Array.from(blocks, (block) => {
      let best = 0;
      let sum = 0;
      sentence++;
      for (let index = 0; index < block.length; index++) {
        const slot = block[index] as number;
        const number = wanted[slot] as number;
        if (slot === SENTENCE_BREAK) {
          sum = 0;
          sentence++;
        } else if (number !== 0 && seenIn[number] !== sentence) {
          seenIn[number] = sentence;
          sum += weights[number] as number;
          if (sum > best) best = sum;
        }
      }
      return best;
    });
    for (const slot of slots) wanted[slot] = 0;
    return overlaps;
  }

  private slotsOf(words: (string | undefined)[]): Uint32Array {
    const slots: number[] = [];
    const push = (hash: number): number => slots.push(Math.imul(hash ^ (hash >>> 15), 0x85ebca6b) >>> this.shift || 1);
    let [first, second, third] = [0, 0, 0];
    for (const word of words) {
      if (word === undefined) {
        slots.push(SENTENCE_BREAK);
        continue;
      }
      for (let index = 0; index < word.length; index++) {
        const code = word.charCodeAt(index);
        if (code === 0x20 && third === 0x20) continue;
        const pair = Math.imul(code, 0x9e3779b1) + Math.imul(third, 0x27d4eb2f);
        if (code >= 0x3040) {
          push(pair);
          push(Math.imul(code, 0x9e3779b1));
        } else if (first !== 0) {
          push(pair + Math.imul(second, 0x165667b1) + Math.imul(first, 0x7feb352d));
        }
        first = second;
        second = third;
        third = code;
      }
    }
    return new Uint32Array(slots);
  }
}
