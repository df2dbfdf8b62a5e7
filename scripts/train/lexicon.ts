import { chanceOf } from '../../src/filters/auto/guess.ts';
import * as Linear from '../../src/filters/auto/linear.ts';
import type { Example } from './example.ts';
import { shuffled } from './random.ts';
import { asciiByte, averaged, Weights } from './weights.ts';

const EPOCHS = 3;
const RATE = 0.11;
const DAMPING = 0.05;
/** A word of fewer sites tells of those sites only. */
const MIN_SITES = 3;
/** Two spaces. */
const EMPTY_SLOT = 0x2020;

type Visit = (words: number[], use: number, start: number, end: number) => void;

/** Gives every list of words that `linearScores` weighs, with the run of blocks that it counts for. */
function visitTerms({ survey, type }: Example, visit: Visit): void {
  const visitByType: Visit = (words, use, start, end) => {
    visit(words, use, start, end);
    if (type === 'product') visit(words, use + Linear.ON_PRODUCT, start, end);
  };
  for (const region of survey.regions)
    if (Linear.passesNamesOn(region, survey.root))
      visitByType(region.naming.words, Linear.INHERITED, region.start, region.end);
  for (const candidate of survey.judged) {
    const { id, shape, heading, block, region } = candidate;
    visit(shape.words, Linear.WORD, id, id + 1);
    visitByType(Linear.formOf(survey, candidate), Linear.FORM, id, id + 1);
    visitByType(heading?.shape.words ?? [], Linear.HEADING, id, id + 1);
    visit(Linear.inlineWords(block.names ?? ''), Linear.INLINE, id, id + 1);
    visit(region.naming.words, Linear.OWN, id, id + 1);
    visit(region.larger.naming.words, Linear.PARENT, id, id + 1);
  }
}

/** For each slot, the key of the most widespread word that falls in it, or -1. */
function chooseWords(examples: Example[]): Int32Array {
  const sites = new Map<number, { count: number; last: string }>();
  const originals = examples.filter(({ isVariant }) => !isVariant).sort((a, b) => a.site.localeCompare(b.site));
  for (const example of originals)
    visitTerms(example, (words, use) => {
      const { site } = example;
      for (const word of words) {
        const seen = sites.get(word + use);
        if (!seen) sites.set(word + use, { count: 1, last: site });
        else if (seen.last !== site) Object.assign(seen, { count: seen.count + 1, last: site });
      }
    });
  const keys = new Int32Array(Linear.SLOTS).fill(-1);
  const common = [...sites].filter(([, { count }]) => count >= MIN_SITES).sort((a, b) => a[1].count - b[1].count);
  for (const [key] of common) keys[key % Linear.SLOTS] = key;
  return keys;
}

/** A page's known words, each as four numbers: its slot, its run of blocks, and how many words share its term. */
function compile(example: Example, keys: Int32Array): Int32Array {
  const entries: number[] = [];
  visitTerms(example, (words, use, start, end) => {
    for (const word of words) {
      const slot = (word + use) % Linear.SLOTS;
      if (keys[slot] === word + use) entries.push(slot, start, end, words.length);
    }
  });
  return Int32Array.from(entries);
}

function learn(weights: Weights, { survey, targets, weights: importance }: Example, entries: Int32Array): void {
  const count = targets.length;
  const steps = new Float64Array(count + 1);
  for (let at = 0; at < entries.length; at += 4) {
    const weight = (weights.values[entries[at] as number] as number) / Math.sqrt(entries[at + 3] as number);
    (steps[entries[at + 1] as number] as number) += weight;
    (steps[entries[at + 2] as number] as number) -= weight;
  }
  const errorsBefore = new Float64Array(count + 1);
  for (let id = 0, score = 0, sum = 0; id < count; errorsBefore[++id] = sum) {
    score += steps[id] as number;
    if (!survey.candidates[id]?.isJudged) continue;
    sum += (chanceOf(score) - (targets[id] as number)) * (importance[id] as number);
  }
  for (let at = 0; at < entries.length; at += 4) {
    const error =
      (errorsBefore[entries[at + 2] as number] as number) - (errorsBefore[entries[at + 1] as number] as number);
    if (error !== 0) weights.blame(entries[at] as number, error / Math.sqrt(entries[at + 3] as number));
  }
  weights.step(RATE);
}

/** Gives the function that trains a lexicon on some of the examples. */
export function lexiconTrainer(all: Example[]): (examples: Example[]) => Linear.Lexicon {
  const keys = chooseWords(all);
  const compiled = new Map(all.map((example) => [example, compile(example, keys)]));
  return (examples) => {
    const learned = averaged((random) => {
      const weights = new Weights(Linear.SLOTS, DAMPING);
      for (let epoch = 0; epoch < EPOCHS; epoch++)
        for (const example of shuffled(examples, random)) learn(weights, example, compiled.get(example) as Int32Array);
      return weights;
    });
    return Uint16Array.from(learned, (weight, slot) =>
      weight ? (asciiByte(weight + Linear.WEIGHT_ZERO) << 8) | Linear.checkOf(keys[slot] as number) : EMPTY_SLOT,
    );
  };
}
