import { writeFileSync } from 'node:fs';
import { FOLDS, readSamples } from '../../bench/extraction/samples.ts';
import { capturePages } from './captures.ts';
import { examplesOf } from './example.ts';
import { foldModelFile, MODEL_FILE } from './files.ts';
import { Trainer } from './train.ts';
import { crossValidate } from './validate.ts';

const TRAINERS = 2;

/** Trains and writes a model for each held-out fold. `FOLDS` itself holds nothing out, and gives the model that ships. */
export async function trainModels(dataFolder: string, folds: number[]): Promise<void> {
  const samples = readSamples(dataFolder);
  const pages = await capturePages(samples);
  const trainer = new Trainer([...pages].flatMap(([sample, page]) => examplesOf(sample, page)));
  const pending = [...folds];
  const work = async (): Promise<void> => {
    for (let fold = pending.pop(); fold !== undefined; fold = pending.pop()) {
      const parts = Object.entries(await trainer.modelWithout(fold)).map(([name, weights]) => [
        name,
        Buffer.from(weights.buffer).toString('base64'),
      ]);
      const file = fold === FOLDS ? MODEL_FILE : foldModelFile(fold);
      writeFileSync(file, `${JSON.stringify(Object.fromEntries(parts), null, 1)}\n`);
      console.log(`Wrote ${file}`);
    }
  };
  await Promise.all(Array.from({ length: TRAINERS }, work));
  await crossValidate(samples, pages);
}
