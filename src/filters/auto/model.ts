import type { Pace } from '../../page/pace.ts';
import { Features } from './features.ts';
import { LINEAR_BITS, linearScores, slotOf, UNJUDGED } from './linear.ts';
import { typeChances, typeTerms } from './page-type.ts';
import type { Survey } from './survey.ts';
import { treeScore } from './trees.ts';

/** The learned weights, a byte each. `npm run train` writes them as base64 to model.json. */
export interface Model {
  names: Uint8Array;
  types: Uint8Array;
  forest: Uint8Array;
}

export interface Prediction {
  /** Each block's log-odds of being content. */
  logits: Float32Array;
  /** The chance of each page type. */
  types: number[];
}

export const WEIGHT_SCALE = 40;
const BLOCKS_BETWEEN_CLOCK_READS = 256;

function bytesOf(base64: string): Uint8Array {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}

export function loadModel({ names, types, forest }: Record<keyof Model, string>): Model {
  return { names: bytesOf(names), types: bytesOf(types), forest: bytesOf(forest) };
}

/** What the trees see, which includes the two linear models' answers. */
export function featuresOf(
  survey: Survey,
  { names, types: typeWeights }: Pick<Model, 'names' | 'types'>,
): { features: Features; types: number[] } {
  const linear = linearScores(survey, (words, use) => {
    let sum = 0;
    for (let at = 0; at < words.length; at++)
      sum += (names[slotOf(words[at] as number, use, LINEAR_BITS)] as number) - 128;
    return sum && sum / (WEIGHT_SCALE * Math.sqrt(words.length));
  });
  const types = typeChances(typeTerms(survey), typeWeights, 1 / WEIGHT_SCALE);
  return { features: new Features(survey, linear, types), types };
}

export async function predict(survey: Survey, model: Model, pace: Pace): Promise<Prediction> {
  const { features, types } = featuresOf(survey, model);
  const logits = new Float32Array(survey.sizes.length).fill(UNJUDGED);
  for (let at = 0; at < survey.judged.length; at++) {
    if (at % BLOCKS_BETWEEN_CLOCK_READS === 0 && pace.isDue()) await pace.pause();
    const id = survey.judged[at] as number;
    logits[id] = treeScore(model.forest, features.write(id));
  }
  return { logits, types };
}
