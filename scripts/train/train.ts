import { FOLDS } from '../../bench/extraction/samples.ts';
import { featuresOf, type Model } from '../../src/filters/auto/model.ts';
import type { TypeChances } from '../../src/filters/auto/page-type.ts';
import type { Example } from './example.ts';
import { rankOf, trainForest } from './forest.ts';
import { lexiconTrainer } from './lexicon.ts';
import { typeTrainer } from './page-types.ts';
import { seeded } from './random.ts';

/** Lighter rows are sampled, and those drawn stand in for the rest. */
const UNIT_WEIGHT = 0.008;

type Linear = Pick<Model, 'lexicon' | 'types'>;

/** An article that has been altered until it passes for a listing would teach that a listing's cards are clutter. */
function trustIn({ isVariant, type }: Example, { article, docs, thread }: TypeChances): number {
  const hasBody = type === 'article' || type === 'docs' || type === 'thread';
  return isVariant && hasBody ? article + docs + thread : 1;
}

/** As CSV: each block's target, its weight, and the ranks of its features. */
function rowsOf(examples: Example[], linear: Linear): Buffer {
  const random = seeded(3);
  const lines: string[] = [];
  for (const example of examples) {
    const { survey, targets, weights } = example;
    const { features, types } = featuresOf(survey, linear);
    const trust = trustIn(example, types);
    for (const candidate of survey.judged) {
      const { id } = candidate;
      const weight = trust * (weights[id] as number);
      const row = random() * UNIT_WEIGHT < weight && features(candidate);
      if (row)
        lines.push(
          `${targets[id]?.toFixed(2)},${Math.max(1, weight / UNIT_WEIGHT).toFixed(1)},${row.map(rankOf).join()}\n`,
        );
    }
  }
  return Buffer.from(lines.join(''));
}

/**
 * Gives the function that trains a model on all sites, or on all but those of one fold. The trees learn from scores
 * that the linear models give to sites they have not seen, as every site is in use.
 */
export function trainerOf(examples: Example[]): (heldOut?: number) => Promise<Model> {
  const [trainLexicon, trainTypes] = [lexiconTrainer(examples), typeTrainer(examples)];
  const linearOn = (seen: Example[]): Linear => ({ lexicon: trainLexicon(seen), types: trainTypes(seen) });
  const folds = Array.from({ length: FOLDS }, (_, own) => {
    const linear = linearOn(examples.filter(({ fold }) => fold !== own));
    return {
      linear,
      rows: rowsOf(
        examples.filter(({ fold }) => fold === own),
        linear,
      ),
    };
  });
  return async (heldOut = -1) => ({
    ...(folds[heldOut]?.linear ?? linearOn(examples)),
    forest: await trainForest(Buffer.concat(folds.filter((_, fold) => fold !== heldOut).map(({ rows }) => rows))),
  });
}
