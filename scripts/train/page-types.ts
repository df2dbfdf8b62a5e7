import { WEIGHT_SCALE } from '../../src/filters/auto/linear.ts';
import {
  PAGE_TYPES,
  TYPE_SCALE,
  TYPE_SLOTS,
  typeChances,
  typeSlot,
  typeTerms,
} from '../../src/filters/auto/page-type.ts';
import type { Example } from './example.ts';
import { shuffled } from './random.ts';
import { asciiByte, averaged, Weights } from './weights.ts';

const EPOCHS = 5;
const RATE = 0.3;
const DAMPING = 0.1;
/** Many pages have no telling address, structured data or names, so each is left out at times. */
const DROP_RATE = 0.2;
/** An altered page is often no longer of its type: an article with teasers after it passes for a listing. */
const VARIANT_WEIGHT = 0.1;
const ZERO = 64;

function learn(weights: Weights, terms: number[][], { type, sample, isVariant }: Example): void {
  // Most of these pages are articles only because their sets were collected so.
  const importance =
    (sample.set === 'wcxb' ? 1 : 0.4) * (isVariant ? VARIANT_WEIGHT : 1) * (type === 'article' ? 0.7 : 1.3);
  const chances = typeChances(terms, weights.values, 1 / WEIGHT_SCALE);
  PAGE_TYPES.forEach((other, index) => {
    const error = importance * (chances[other] - Number(other === type));
    terms.forEach((words, part) => {
      for (const word of words) weights.blame(typeSlot(word, part) + index, error / Math.sqrt(words.length));
    });
  });
  weights.step(RATE);
}

/** Gives the function that trains the page types' weights on some of the examples. */
export function typeTrainer(all: Example[]): (examples: Example[]) => Uint8Array {
  const termsOf = new Map(all.map((example) => [example, typeTerms(example.survey)]));
  return (examples) => {
    const learned = averaged((random) => {
      const weights = new Weights(TYPE_SLOTS, DAMPING);
      for (let epoch = 0; epoch < EPOCHS; epoch++) {
        for (const example of shuffled(examples, random)) {
          const terms = (termsOf.get(example) ?? []).map((words) => (random() < DROP_RATE ? [] : words));
          learn(weights, terms, example);
        }
      }
      return weights;
    });
    return Uint8Array.from(learned, (weight) => asciiByte((weight * TYPE_SCALE) / WEIGHT_SCALE + ZERO));
  };
}
