import { localJudge } from '../../src/library/local.ts';
import { modelFiles } from '../../src/library/node/local-model.ts';
import { enableLocalProvider } from '../../src/library/node/provide-model.ts';
import { browserNames } from '../../test/support/extension.ts';
import { type Row, rounded } from '../query/measures.ts';
import { pageOf, readSet, type SourceBlock } from '../query/pages.ts';
import { costInBrowser } from './in-browser.ts';

/** Processor time counts every thread, the compiler's too. */
async function costInNode(paragraphs: SourceBlock[], queries: string[]): Promise<Row> {
  const page = pageOf(paragraphs, '', 'en');
  const [start, used] = [performance.now(), process.cpuUsage()];
  for (const query of queries) await localJudge({ kind: 'local' })({ type: 'bm25', query }, page.blocks, { page });
  const { user, system } = process.cpuUsage(used);
  return {
    ms: rounded((performance.now() - start) / queries.length, 0),
    'processor ms': rounded((user + system) / 1000 / queries.length, 0),
    'peak MB': rounded(process.resourceUsage().maxRSS / 1024, 0),
  };
}

export async function run(dataFolder: string): Promise<void> {
  enableLocalProvider();
  await modelFiles({ kind: 'local' });
  const papers = readSet(dataFolder, 'qasper');
  const paragraphs = papers.flatMap(({ blocks }) => blocks).filter(({ tag }) => tag === 'p');
  const queries = papers.flatMap((paper) => paper.queries.map(({ text }) => text)).slice(0, 6);
  const hundred = paragraphs.slice(0, 100);
  const table: Record<string, Row> = {
    'node, first query': await costInNode(hundred, queries.slice(0, 1)),
    'node, later queries': await costInNode(hundred, queries.slice(1)),
    'node, 1,000 paragraphs': await costInNode(paragraphs.slice(0, 1000), queries.slice(0, 1)),
  };
  for (const name of browserNames) {
    const texts = hundred.map(({ text }) => text);
    [table[`${name}, first query`], table[`${name}, later queries`]] = await costInBrowser(name, texts, queries);
  }
  console.log('On 100 paragraphs. Memory is the whole process in Node, and what the search adds in a browser.');
  console.table(table);
}
