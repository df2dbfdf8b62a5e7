import { readFileSync } from 'node:fs';
import { type Output, qualityOf, rounded } from '../../bench/extraction/quality.ts';
import { FOLDS, foldOf, type Sample } from '../../bench/extraction/samples.ts';
import { renderedText } from '../../bench/extraction/score.ts';
import { autoJudge } from '../../src/filters/auto/judge.ts';
import { loadModel } from '../../src/filters/auto/model.ts';
import type { Page } from '../../src/page/page.ts';
import type { Judges } from '../../src/page/verdict.ts';
import { compose } from '../../src/pipeline/compose.ts';
import { importingLoaders } from '../../src/pipeline/loaders.ts';
import { sift } from '../../src/pipeline/sift.ts';
import { foldModelFile } from './files.ts';

/** Scores the final Markdown of every page with the model that never saw its site. A page that gave no capture scores 0. */
export async function crossValidate(samples: Sample[], pages: Map<Sample, Page>): Promise<void> {
  const judges = Array.from({ length: FOLDS }, (_, fold) => {
    return { auto: autoJudge(loadModel(JSON.parse(readFileSync(foldModelFile(fold), 'utf8')))) } as Judges;
  });
  const outputs: Output[] = [];
  for (const sample of samples.filter(({ set }) => set !== 'manuals')) {
    const page = pages.get(sample);
    const sifting = page && (await sift(page, [{ type: 'auto' }], judges[foldOf(sample)] as Judges));
    const text = page && sifting ? renderedText((await compose(page, sifting, {}, importingLoaders)).markdown) : '';
    outputs.push({ sample, text });
  }
  const { byType, others } = qualityOf(outputs);
  console.log('Cross-validated by site');
  console.table(rounded({ ...byType, ...others }));
}
