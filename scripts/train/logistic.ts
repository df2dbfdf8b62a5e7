import type { BoxFacts } from '../../src/filters/auto/boxes.ts';
import { chanceOf } from '../../src/filters/auto/context.ts';
import * as Linear from '../../src/filters/auto/linear.ts';
import { PAGE_TYPES, TYPE_SLOTS, typeChances, typeSlot, typeTerms } from '../../src/filters/auto/page-type.ts';
import type { TextShape } from '../../src/filters/auto/text-shape.ts';
import type { Block } from '../../src/page/page.ts';
import type { Example } from './example.ts';
import { seeded, shuffled } from './random.ts';

const NAMES = { epochs: 3, rate: 0.15, damping: 0.05 };
const TYPES = { epochs: 6, rate: 0.3, damping: 0.1 };
const RUNS = 4;

/** Hashed weights that learn by AdaGrad, a page at a time. */
class Weights {
  readonly values: Float32Array;
  private readonly squares: Float32Array;
  private readonly gradients: Float32Array;
  private readonly touched = new Set<number>();

  constructor(slots: number, damping: number) {
    this.values = new Float32Array(slots);
    this.gradients = new Float32Array(slots);
    this.squares = new Float32Array(slots).fill(damping);
  }

  blame(words: number[], use: number, error: number): void {
    for (const word of words) this.blameSlot((word + use) % this.values.length, error / Math.sqrt(words.length));
  }

  blameSlot(slot: number, error: number): void {
    this.gradients[slot] = (this.gradients[slot] as number) + error;
    this.touched.add(slot);
  }

  step(rate: number): void {
    for (const slot of this.touched) {
      const gradient = this.gradients[slot] as number;
      this.squares[slot] = (this.squares[slot] as number) + gradient * gradient;
      this.values[slot] =
        (this.values[slot] as number) -
        (Linear.WEIGHT_SCALE * rate * gradient) / Math.sqrt(this.squares[slot] as number);
      this.gradients[slot] = 0;
    }
    this.touched.clear();
  }
}

/** One run depends on the order of the pages, so the weights are the mean of several. */
function averaged(run: (random: () => number) => Weights): Int8Array {
  const runs = Array.from({ length: RUNS }, (_, index) => run(seeded(index + 1)).values);
  return Int8Array.from(runs[0] as Float32Array, (_, slot) => {
    const sum = runs.reduce((total, values) => total + (values[slot] as number), 0);
    return Math.max(-128, Math.min(Math.round(sum / RUNS), 127));
  });
}

/** Passes each block's error to every word that `linearScores` weighed for it. */
function learnNames(weights: Weights, { survey, targets, weights: importance }: Example): void {
  const { facts, shapes, page } = survey;
  const { total } = Linear.linearScores(survey, weights.values);
  const boxErrors = new Float32Array(facts.length);
  for (const id of survey.judged) {
    const chance = chanceOf((total[id] as number) / Linear.WEIGHT_SCALE);
    const error = (chance - (targets[id] as number)) * (importance[id] as number);
    if (error === 0) continue;
    const block = page.blocks[id] as Block;
    const box = facts[block.box] as BoxFacts;
    const shape = shapes[id] as TextShape;
    weights.blame(shape.words, Linear.WORD, error);
    weights.blame(Linear.formOf(block, shape), Linear.FORM, error);
    weights.blame(shapes[block.heading]?.words ?? [], Linear.HEADING, error);
    weights.blame(Linear.inlineWords(block.names ?? ''), Linear.INLINE, error);
    weights.blame(box.naming.words, Linear.OWN, error);
    weights.blame((facts[box.larger] as BoxFacts).naming.words, Linear.PARENT, error);
    (boxErrors[box.index] as number) += error;
  }
  for (const index of survey.surveyed.toReversed()) {
    const error = boxErrors[index] as number;
    const box = facts[index] as BoxFacts;
    (boxErrors[box.parent] as number) += error;
    if (error !== 0 && Linear.passesNamesOn(box, facts[0] as BoxFacts))
      weights.blame(box.naming.words, Linear.INHERITED, error);
  }
  weights.step(NAMES.rate);
}

function runOnNames(examples: Example[], random: () => number): Weights {
  const weights = new Weights(Linear.LINEAR_SLOTS, NAMES.damping);
  for (let epoch = 0; epoch < NAMES.epochs; epoch++) {
    for (const example of shuffled(examples, random)) learnNames(weights, example);
  }
  return weights;
}

function runOnTypes(examples: Example[], random: () => number): Weights {
  const weights = new Weights(TYPE_SLOTS, TYPES.damping);
  const labelled = examples.filter(({ type }) => type).map(({ survey, type }) => ({ terms: typeTerms(survey), type }));
  for (let epoch = 0; epoch < TYPES.epochs; epoch++) {
    for (const { terms, type } of shuffled(labelled, random)) {
      // Many pages have no telling address, structured data or names, so each is left out at times.
      const seen = terms.map((words) => (random() < 0.2 ? [] : words));
      typeChances(seen, weights.values, 1 / Linear.WEIGHT_SCALE).forEach((chance, index) => {
        const error = chance - Number(PAGE_TYPES[index] === type);
        seen.forEach((words, part) => {
          for (const word of words) weights.blameSlot(typeSlot(word, part) + index, error / Math.sqrt(words.length));
        });
      });
      weights.step(TYPES.rate);
    }
  }
  return weights;
}

export const trainNames = (examples: Example[]): Int8Array => averaged((random) => runOnNames(examples, random));
export const trainTypes = (examples: Example[]): Int8Array => averaged((random) => runOnTypes(examples, random));
