import { writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import type { Plugin } from 'vite';
import { foldModelFile } from '../../scripts/train/files.ts';
import { hasFoldModels, trainModels } from '../../scripts/train/models.ts';
import { bundle } from './bundle.ts';
import { chartOf } from './chart.ts';
import type { SystemId } from './extraction.ts';
import { bundleSystems, measure } from './measure.ts';
import { reportMetadata, reportQuality, reportWorst } from './report.ts';
import { FOLDS, foldOf, readSamples, type Sample } from './samples.ts';

const WINNOW = new URL('systems/winnow.ts', import.meta.url);
const CHART_FILE = new URL('../../docs/images/f1-by-page-type.svg', import.meta.url);

/** Puts the model that never saw this fold's sites in the place of the one that ships. */
const withoutFold = (fold: number): Plugin => ({
  name: 'winnow:fold-model',
  enforce: 'pre',
  resolveId: (source) => (source === './model.json' ? foldModelFile(fold) : undefined),
});

/** Set WINNOW_BENCH_EVERY=10 to take every tenth page. */
export async function run(dataFolder: string): Promise<void> {
  const every = Number(process.env.WINNOW_BENCH_EVERY ?? 1);
  const samples = readSamples(dataFolder).filter((_, index) => index % every === 0);
  const folds = Array.from({ length: FOLDS }, (_, fold) => fold);
  if (!hasFoldModels()) await trainModels(dataFolder, false);
  const scripts = await bundleSystems();
  const byFold = await Promise.all(folds.map((fold) => bundle(WINNOW, 'System', [withoutFold(fold)])));
  const scriptFor = (id: SystemId, sample: Sample): string =>
    id === 'winnow' ? (byFold[foldOf(sample)] as string) : scripts[id];
  const results = await measure(samples, scriptFor, availableParallelism());
  const quality = reportQuality(results);
  reportMetadata(results);
  reportWorst(results);
  writeFileSync(CHART_FILE, chartOf(quality));
}
