import type { Block } from '../../../page/page.ts';
import type { Problem } from '../../../page/problem.ts';
import { countWords } from '../../../text/words.ts';
import { plural, sayList, t } from '../../platform/i18n.ts';
import { shortQuoteOf } from './entry.ts';
import { isSample } from './furniture.ts';

const NAMED_BLOCKS = 3;
const NAMED_CHARS = 40;

/** "2 blocks (31 words): "Share this", "Our writers are paid by…"" */
export function describeBlocks(blocks: Block[]): string {
  const words = blocks.reduce((sum, { text }) => sum + countWords(text), 0);
  const worded = blocks.filter(({ text }) => text);
  const named = worded.slice(0, NAMED_BLOCKS).map((block) => shortQuoteOf(block, NAMED_CHARS));
  const size = plural('ruleBlocks', blocks.length, plural('words', words));
  if (worded.length > named.length) named.push('…');
  return named.length > 0 ? t('ruleBlocksNamed', size, sayList(named, 'comma')) : size;
}

/** Says what a rule took from a page. Samples and tables that it took `unseen`, by a bare selector, make it partial. */
export function removalProblem(site: string, removed: Block[], unseen: Block[]): Problem {
  const samples = unseen.filter(isSample).length;
  const rows = unseen.filter(({ kind }) => kind === 'row').length;
  const lost = [samples > 0 && plural('ruleSamples', samples), rows > 0 && plural('ruleRows', rows)].flatMap(
    (part) => part || [],
  );
  return {
    code: 'removed-by-rule',
    message: t('ruleRemoved', site, describeBlocks(removed)),
    missing: lost.length > 0 ? t('ruleMissing', sayList(lost, 'comma')) : undefined,
  };
}
