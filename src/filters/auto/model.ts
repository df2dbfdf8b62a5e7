import type { Pace } from '../../page/pace.ts';
import { FEATURE_NAMES } from './feature.ts';
import { type Features, featuresFrom } from './features.ts';
import { chanceOf } from './guess.ts';
import { guessScores, type Lexicon, WEIGHT_SCALE } from './linear.ts';
import { TYPE_SCALE, type TypeChances, typeChances, typeTerms } from './page-type.ts';
import type { Survey } from './survey.ts';
import { type Forest, treeScore } from './trees.ts';

export interface Model {
  lexicon: Lexicon;
  types: Uint8Array;
  forest: Forest;
}

/** model.json, which `npm run train` writes. Every byte of the weights is ASCII, so a text needs only copying. */
export interface StoredModel {
  /** What it was trained on and how. Nothing reads this but people and the benchmark. */
  provenance: Record<string, unknown>;
  features: string[];
  lexicon: string;
  types: string;
  thresholds: number[];
  splits: string;
  leaves: string;
}

const BLOCKS_BETWEEN_CLOCK_READS = 256;
const CLUTTER_CHANCE = 0.003;
const MAYBE_PRODUCT = 0.3;

export function loadModel({ features, lexicon, types, thresholds, splits, leaves }: StoredModel): Model {
  if (features.join() !== FEATURE_NAMES.join())
    throw new Error('The model was trained on other features than the code gives it. Run `npm run train`.');
  const ascii = new TextEncoder();
  return {
    lexicon: new Uint16Array(ascii.encode(lexicon).buffer),
    types: ascii.encode(types),
    forest: { splits: new Uint16Array(ascii.encode(splits).buffer), leaves: ascii.encode(leaves), thresholds },
  };
}

/** What the trees see, which includes the two linear models' answers. */
export function featuresOf(
  survey: Survey,
  model: Pick<Model, 'lexicon' | 'types'>,
): { features: Features; types: TypeChances } {
  const types = typeChances(typeTerms(survey), model.types, 1 / TYPE_SCALE);
  const familiarity = guessScores(survey, model.lexicon, types.product > MAYBE_PRODUCT);
  return { features: featuresFrom(survey, familiarity, types), types };
}

/** Gives each candidate its chance of being content, and tells the page's type. */
export async function predict(survey: Survey, model: Model, pace: Pace): Promise<TypeChances> {
  const { features, types } = featuresOf(survey, model);
  for (const candidate of survey.candidates) {
    if (candidate.id % BLOCKS_BETWEEN_CLOCK_READS === 0 && pace.isDue()) await pace.pause();
    const row = candidate.isJudged && features(candidate);
    candidate.chance = row ? chanceOf(WEIGHT_SCALE * treeScore(model.forest, row)) : CLUTTER_CHANCE;
  }
  return types;
}
