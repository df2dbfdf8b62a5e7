import { judgeBm25 } from '../../src/filters/query/bm25.ts';
import { wordFinder } from '../../src/filters/query/marks.ts';
import { loadStemmer } from '../../src/text/stemmers.ts';
import { means, measure, reciprocalRank, rounded } from './measures.ts';
import { type LabelledPage, pageOf, readSet, type SourceBlock } from './pages.ts';
import { stockWink } from './stock-wink.ts';

const SETS = ['squad', 'qasper', 'xquad', 'doc2dial'];

async function quality(pages: LabelledPage[]): Promise<Record<string, number>> {
  const rows: Record<string, number>[] = [];
  for (const { blocks, title, lang, queries } of pages) {
    const page = pageOf(blocks, title, lang);
    const stock = stockWink(blocks);
    for (const { text, relevant } of queries) {
      const { verdicts } = await judgeBm25({ type: 'bm25', query: text }, page.blocks, { page });
      const baseline = reciprocalRank(stock(text), blocks, relevant);
      rows.push({ ...measure(verdicts, blocks, relevant), 'stock wink MRR@10': baseline });
    }
  }
  return means(rows);
}

/** Types each query a letter at a time. A keystroke ranks the page and finds the words to mark in every match. */
async function typing(blocks: SourceBlock[], queries: string[]): Promise<Record<string, number>> {
  const page = pageOf(blocks, '', 'en');
  const keystroke = async (query: string): Promise<number> => {
    const start = performance.now();
    const filter = { type: 'bm25', query } as const;
    const { verdicts } = await judgeBm25(filter, page.blocks, { page });
    const find = await wordFinder(page, filter, loadStemmer);
    for (const block of page.blocks) if (verdicts[block.id]?.why === 'matched') find(block.text);
    return performance.now() - start;
  };
  const first = await keystroke('a');
  const times: number[] = [];
  for (const query of queries) {
    for (let length = 1; length <= query.length; length++) times.push(await keystroke(query.slice(0, length)));
  }
  times.sort((a, b) => a - b);
  const at = (share: number): number => rounded(times[Math.floor(share * times.length)] as number, 1);
  return {
    blocks: blocks.length,
    'indexing ms': rounded(first, 0),
    'median ms': at(0.5),
    '95th percentile ms': at(0.95),
  };
}

export async function run(dataFolder: string): Promise<void> {
  const table: Record<string, Record<string, number>> = {};
  for (const name of SETS) table[name] = await quality(readSet(dataFolder, name));
  console.log('Ranking the blocks of a page. Precision and recall are at the default cut-off, averaged over queries.');
  console.table(table);

  const papers = readSet(dataFolder, 'qasper');
  const blocks = papers.flatMap((paper) => paper.blocks);
  const queries = papers.flatMap((paper) => paper.queries.map(({ text }) => text)).slice(0, 12);
  console.log('Time per keystroke to rank and find the words to mark, in Node');
  console.table([await typing(blocks.slice(0, 150), queries), await typing(blocks.slice(0, 2000), queries)]);
}
