import { FOLDS } from '../../bench/extraction/samples.ts';
import { featuresOf, type Model } from '../../src/filters/auto/model.ts';
import type { Example } from './example.ts';
import { rankOf, trainForest } from './forest.ts';
import { lexiconTrainer } from './lexicon.ts';
import { typeTrainer } from './page-types.ts';
import { seeded } from './random.ts';

/** Lighter rows are sampled, and those drawn stand in for the rest. */
const UNIT_WEIGHT = 0.004;

type Linear = Pick<Model, 'lexicon' | 'types'>;

export class Trainer {
  private readonly examples: Example[];
  private readonly trainLexicon: ReturnType<typeof lexiconTrainer>;
  private readonly trainTypes: ReturnType<typeof typeTrainer>;
  private readonly linearModels = new Map<string, Linear>();

  constructor(examples: Example[]) {
    this.examples = examples;
    this.trainLexicon = lexiconTrainer(examples);
    this.trainTypes = typeTrainer(examples);
  }

  private linearWithout(...folds: number[]): Linear {
    const key = folds
      .filter((fold) => fold < FOLDS)
      .sort()
      .join();
    const known = this.linearModels.get(key);
    if (known) return known;
    const seen = this.examples.filter(({ fold }) => !folds.includes(fold));
    const linear = { lexicon: this.trainLexicon(seen), types: this.trainTypes(seen) };
    this.linearModels.set(key, linear);
    return linear;
  }

  /**
   * A model that has never seen the sites of the folds `heldOut`. The trees learn from scores that the linear models
   * give to sites they have not seen, as every site is in use.
   */
  async modelWithout(heldOut: number[]): Promise<Model> {
    const random = seeded(3);
    const lines: string[] = [];
    for (const { survey, fold, targets, weights } of this.examples) {
      if (heldOut.includes(fold)) continue;
      const { features } = featuresOf(survey, this.linearWithout(...heldOut, fold));
      for (const id of survey.judged) {
        const weight = weights[id] as number;
        const row = random() * UNIT_WEIGHT < weight && features(id);
        if (row)
          lines.push(
            `${targets[id]?.toFixed(2)},${Math.max(1, weight / UNIT_WEIGHT).toFixed(1)},${row.map(rankOf).join()}`,
          );
      }
    }
    return { ...this.linearWithout(...heldOut), forest: await trainForest(lines) };
  }
}
