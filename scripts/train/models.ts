import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import { FOLDS, readSamples, type Sample } from '../../bench/extraction/samples.ts';
import { manualSamples } from '../../bench/manuals/manuals.ts';
import { FEATURE_NAMES } from '../../src/filters/auto/feature.ts';
import type { Model, StoredModel } from '../../src/filters/auto/model.ts';
import { type Captured, capturePages, readCaptures } from './captures.ts';
import { examplesOf } from './example.ts';
import { foldModelFile, MODEL_FILE } from './files.ts';
import { SETTINGS } from './forest.ts';
import { trainerOf } from './train.ts';
import { crossValidate } from './validate.ts';

const ALL_FOLDS = Array.from({ length: FOLDS }, (_, fold) => fold);
const ascii = ({ buffer }: ArrayBufferView): string => Buffer.from(buffer).toString();

export const readModel = (file: string): StoredModel => JSON.parse(readFileSync(file, 'utf8'));

/** Tells one shipping model from another, so that a fold's model is used only beside the one that it was made for. */
const stampOf = ({ splits }: StoredModel): string => createHash('sha1').update(splits).digest('hex').slice(0, 10);

export function hasFoldModels(): boolean {
  const stamp = stampOf(readModel(MODEL_FILE));
  return ALL_FOLDS.every(
    (fold) => existsSync(foldModelFile(fold)) && readModel(foldModelFile(fold)).provenance.madeFor === stamp,
  );
}

function write(file: string, { lexicon, types, forest }: Model, provenance: StoredModel['provenance']): void {
  const stored: StoredModel = {
    provenance,
    features: FEATURE_NAMES,
    lexicon: ascii(lexicon),
    types: ascii(types),
    thresholds: forest.thresholds,
    splits: ascii(forest.splits),
    leaves: ascii(forest.leaves),
  };
  writeFileSync(file, `${JSON.stringify(stored, null, 1)}\n`);
  console.log(`Wrote ${file}`);
}

/** Writes the model that ships, if asked to, and one for each fold that has never seen that fold's sites. */
export async function trainOn(pages: Map<Sample, Captured>, shipping: boolean): Promise<void> {
  // The old news is for measuring only.
  const seen = [...pages].filter(([{ set }]) => set !== 'old-news');
  const train = trainerOf(examplesOf(seen));
  const counts: Record<string, number> = {};
  for (const [{ set }] of seen) counts[set] = (counts[set] ?? 0) + 1;
  const limit = pLimit(availableParallelism());
  const [whole, ...folds] = await Promise.all([
    shipping && limit(train),
    ...ALL_FOLDS.map((fold) => limit(train, fold)),
  ]);
  if (whole) write(MODEL_FILE, whole, { command: 'npm run train', pages: counts, xgboost: SETTINGS });
  const madeFor = stampOf(readModel(MODEL_FILE));
  for (const [fold, model] of folds.entries()) write(foldModelFile(fold), model, { madeFor, fold });
}

export async function trainModels(dataFolder: string, shipping: boolean): Promise<void> {
  const samples = [...readSamples(dataFolder), ...manualSamples()];
  const pages = readCaptures(samples, await capturePages(samples));
  await trainOn(pages, shipping);
  await crossValidate(samples, pages);
}
