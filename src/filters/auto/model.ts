import type { Pace } from '../../page/pace.ts';
import { chanceOf } from './context.ts';
import { type Features, featuresFrom } from './features.ts';
import { linearScores, WEIGHT_SCALE } from './linear.ts';
import { typeChances, typeTerms } from './page-type.ts';
import type { Survey } from './survey.ts';
import { treeScore } from './trees.ts';

/** The learned weights. `npm run train` writes their bytes as base64 to model.json. */
export interface Model {
  names: Int8Array;
  types: Int8Array;
  forest: Int32Array;
}

export interface Prediction {
  /** Each block's chance of being content. */
  chances: Float32Array;
  /** The chance of each page type. */
  types: number[];
}

const BLOCKS_BETWEEN_CLOCK_READS = 256;
const CLUTTER_CHANCE = 0.003;

function bytesOf(base64: string): ArrayBuffer {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes.buffer;
}

export function loadModel({ names, types, forest }: Record<keyof Model, string>): Model {
  return {
    names: new Int8Array(bytesOf(names)),
    types: new Int8Array(bytesOf(types)),
    forest: new Int32Array(bytesOf(forest)),
  };
}

/** What the trees see, which includes the two linear models' answers. */
export function featuresOf(
  survey: Survey,
  model: Pick<Model, 'names' | 'types'>,
): { features: Features; types: number[] } {
  const linear = linearScores(survey, model.names);
  const types = typeChances(typeTerms(survey), model.types, 1 / WEIGHT_SCALE);
  return { features: featuresFrom(survey, linear, types), types };
}

export async function predict(survey: Survey, model: Model, pace: Pace): Promise<Prediction> {
  const { features, types } = featuresOf(survey, model);
  const { judged, sizes } = survey;
  const { forest } = model;
  const chances = new Float32Array(sizes.length).fill(CLUTTER_CHANCE);
  for (let at = 0; at < judged.length; at++) {
    if (at % BLOCKS_BETWEEN_CLOCK_READS === 0 && pace.isDue()) await pace.pause();
    const id = judged[at] as number;
    const row = features(id);
    if (row) chances[id] = chanceOf(treeScore(forest, row));
  }
  return { chances, types };
}
