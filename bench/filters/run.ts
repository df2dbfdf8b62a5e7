import { availableParallelism } from 'node:os';
import type { Filter } from '../../src/page/options.ts';
import { bundleLibrary } from '../extraction/bundle.ts';
import { readHtml, readSamples } from '../extraction/samples.ts';
import { visitSavedPages } from '../extraction/saved-page-tab.ts';

const QUERY = 'how much does it cost';
const FILTERS: Filter[] = [
  { type: 'auto', comments: true },
  { type: 'article' },
  { type: 'pruning' },
  { type: 'none' },
  { type: 'bm25', query: QUERY },
  { type: 'cosine', query: QUERY },
];

/** A refusal has a code of ours. Anything else that is thrown is a fault. */
const RUN_ALL = `(async () => {
  const outcomes = [];
  for (const filter of ${JSON.stringify(FILTERS)}) {
    const clipped = Winnow.clip(document, { filters: [filter] }).then(({ html, text }) => 'clipped');
    outcomes.push(await clipped.catch((error) => error instanceof Winnow.WinnowError ? error.code : error.stack));
  }
  return outcomes;
})()`;

/** Runs every page through every local filter, and fails on any exception. */
export async function run(dataFolder: string): Promise<void> {
  const library = await bundleLibrary();
  const counts: Record<string, number> = {};
  await visitSavedPages(readSamples(dataFolder), availableParallelism(), async (tab, sample) => {
    await tab.load(sample.url, readHtml(sample));
    await tab.run(library);
    for (const outcome of await tab.run<string[]>(RUN_ALL)) {
      const isFault = outcome.includes('\n');
      if (isFault) console.error(`${sample.id}: ${outcome}`);
      const name = isFault ? 'exception' : outcome;
      counts[name] = (counts[name] ?? 0) + 1;
    }
  });
  console.table({ exception: 0, ...counts });
  if (counts.exception) process.exitCode = 1;
}
