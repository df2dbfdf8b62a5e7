import { writeFileSync } from 'node:fs';
import * as runtime from 'onnxruntime-web/wasm';
import { pageOf, readSet } from '../../bench/query/pages.ts';
import { searchWords } from '../../src/filters/query/bm25.ts';
import { passagesOf } from '../../src/filters/query/odds.ts';
import { paperCues } from '../../src/filters/query/paper.ts';
import { ratePassages } from '../../src/filters/query/ratings.ts';
import { modelFiles } from '../../src/library/node/local-model.ts';
import type { Rating } from '../../src/page/model.ts';
import { startReader } from '../../src/providers/local/engine.ts';
import { loadStemmer } from '../../src/text/stemmers.ts';
import { type Choice, fitSoftmax } from './search-softmax.ts';

// Fits how passages of research papers are weighed. Usage: npx tsx scripts/train/search.ts DATA

/** The model's states are many and alike, so they are held back far more than the named cues. */
const PENALTY = { cue: 2, state: 500 };

const [dataFolder = ''] = process.argv.slice(2);
// The other pages are left for the benchmark.
const papers = readSet(dataFolder, 'qasper').filter((_, index) => index % 2 === 0);
const read = await startReader(runtime, await modelFiles({ kind: 'local' }));
const rate = async (query: string, texts: string[]) =>
  (await read(query, texts)).map((reading) => ({ relevance: reading[0] as number, evidence: 0, reading }));

const byWords: Choice[] = [];
const withModel: Choice[] = [];
let names: string[] = [];
for (const { blocks, title, lang, queries } of papers) {
  const page = pageOf(blocks, title, lang);
  for (const { text: query, relevant } of queries) {
    const cues = paperCues(await searchWords({ type: 'bm25', query }, page.blocks, { page }, loadStemmer));
    const ratings: (Rating & { reading?: number[] })[] = await ratePassages(rate, query, passagesOf(page.blocks, page));
    const rated = [...blocks.keys()].filter((id) => ratings[id]?.reading);
    const right = rated.map((id) => relevant.includes(id));
    if (!right.includes(true)) continue;
    names = Object.keys(cues);
    const named = (id: number): number[] => Object.values(cues).map((values) => values[id] as number);
    byWords.push({ right, rows: rated.map(named) });
    withModel.push({ right, rows: rated.map((id) => [...named(id), ...(ratings[id]?.reading ?? [])]) });
  }
}

// The first number of a reading is the model's own rating.
const penaltyOf = (column: number): number => (column <= names.length ? PENALTY.cue : PENALTY.state);
const byName = (weights: number[]) => Object.fromEntries(names.map((name, column) => [name, weights[column]]));
const save = (path: string, data: object): void =>
  writeFileSync(new URL(`../../src/${path}`, import.meta.url), JSON.stringify(data, undefined, 2));
const weights = fitSoftmax(withModel, penaltyOf);
save('filters/query/paper-weights.json', {
  byWords: byName(fitSoftmax(byWords, penaltyOf)),
  withModel: byName(weights),
});
save('providers/local/evidence.json', { weights: weights.slice(names.length) });
console.log(`Fitted on ${withModel.length} questions. Now run npm run format.`);
