import { judgeBm25 } from '../../src/filters/query/bm25.ts';
import { judgeByMeaning } from '../../src/filters/query/meaning.ts';
import { enableLocalProvider } from '../../src/library/node/provide-model.ts';
import type { Judgement } from '../../src/page/verdict.ts';
import { rateLocally } from '../../src/providers/local/host.ts';
import { loadStemmer } from '../../src/text/stemmers.ts';
import { means, measure, type Row } from '../query/measures.ts';
import { type LabelledPage, pageOf, readSet } from '../query/pages.ts';

const SETS = ['qasper', 'squad', 'doc2dial', 'xquad'];
const JUDGES = { words: judgeBm25, 'with the model': judgeByMeaning(rateLocally({ kind: 'local' }), loadStemmer) };

function spaced<Item>(items: Item[], count: number): Item[] {
  const step = Math.max(1, Math.floor(items.length / count));
  return items.filter((_, at) => at % step === 0).slice(0, count);
}

const saysNothing = ({ verdicts, problems = [] }: Judgement): number =>
  Number(problems.some(({ code }) => code === 'weak-match') || !verdicts.some(({ keep }) => keep));

/** With `strangers`, each page also gets questions that were written for a page half the set away. */
async function quality(pages: LabelledPage[], judge: typeof judgeBm25, strangers: boolean): Promise<Row> {
  const own: Row[] = [];
  const foreign: Row[] = [];
  for (const [index, { blocks, title, lang, queries }] of pages.entries()) {
    const page = pageOf(blocks, title, lang);
    const ask = async (query: string): Promise<Judgement> => judge({ type: 'bm25', query }, page.blocks, { page });
    for (const { text, relevant } of queries) {
      const answer = await ask(text);
      own.push({ ...measure(answer.verdicts, blocks, relevant), '“nothing”, wrongly': saysNothing(answer) });
    }
    if (!strangers) continue;
    const other = pages[(index + Math.floor(pages.length / 2)) % pages.length] as LabelledPage;
    for (const { text } of spaced(other.queries, 5))
      foreign.push({ '“nothing”, rightly': saysNothing(await ask(text)) });
  }
  return { questions: own.length, ...means(own), ...means(foreign) };
}

export async function run(dataFolder: string): Promise<void> {
  enableLocalProvider();
  const table: Record<string, Row> = {};
  for (const name of SETS) {
    const heldOut = readSet(dataFolder, name).filter((_, index) => index % 2 === 1);
    const groups = name === 'xquad' ? { en: true, 'other languages': false } : { '': true };
    for (const [group, english] of Object.entries(groups)) {
      const pages = heldOut.filter(({ lang }) => (lang === 'en') === english);
      for (const [method, judge] of Object.entries(JUDGES)) {
        // Only there is each page on a subject of its own.
        const strangers = name === 'squad';
        table[`${`${name} ${group}`.trim()}, ${method}`] = await quality(pages, judge, strangers);
      }
    }
  }
  console.log('Every second page of each set. The model’s weights and the cut-offs were fitted on the others.');
  console.table(table);
}
