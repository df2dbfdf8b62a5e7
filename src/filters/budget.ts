import { visitInlines } from '../page/inline.ts';
import type { OutputOptions } from '../page/options.ts';
import type { Block, BlockId } from '../page/page.ts';
import { type Problem, WinnowError } from '../page/problem.ts';
import { sayCount } from '../page/say.ts';
import { isHeaderRow } from '../page/table.ts';
import type { SiftedPage, Verdict } from '../page/verdict.ts';
import { estimateTokens } from '../text/tokens.ts';
import { countWords } from '../text/words.ts';
import { contextOf } from './context.ts';

export function checkBudget(maxTokens: number | undefined): void {
  if (maxTokens !== undefined && !(maxTokens > 0))
    throw new WinnowError('bad-option', `maxTokens must be a positive number, not ${maxTokens}.`);
}

export function budgetTooSmall(maxTokens: number): WinnowError {
  return new WinnowError('budget-too-small', sayCount('budgetTooSmall', maxTokens));
}

export function overBudget(lost: Block[], maxTokens: number): Problem {
  const words = lost.reduce((sum, block) => sum + countWords(block.text), 0);

  return {
    code: 'over-budget',
    message: sayCount('overBudget', lost.length, sayCount('tokens', maxTokens), sayCount('words', words)),
    missing: sayCount('missingOverBudget', words),
  };
}

function tokensOf(block: Block, { links, images, budgetFor }: OutputOptions): number {
  let tokens = estimateTokens(block.text) + 1;
  if (budgetFor === 'text') return tokens;
  tokens += (block.kind === 'code' ? 3 : 0) + (block.cells?.length ?? 0);
  visitInlines(block, (item) => {
    const showsAddress = item.type === 'link' ? links !== 'none' : item.type === 'image' && images !== false;
    tokens += showsAddress && 'url' in item ? estimateTokens(item.url) + 2 : 1;
  });
  return tokens;
}

/** A block with the context that it needs. The block comes first. */
export interface Passage {
  ids: BlockId[];
  tokens: number;
}

/**
 * Gives the function that picks the kept blocks that fit a number of tokens, best first.
 * Without a query, scores that are close count as equal, so that the page is kept from the top and not in scraps.
 */
export function passagePicker(
  { page, sifting: { verdicts, excerpt } }: SiftedPage,
  options: OutputOptions,
): (tokens: number) => Passage[] {
  const rank = ({ id }: Block): number => {
    const { score, why } = verdicts[id] as Verdict;
    return why === 'user' ? Infinity : excerpt || why === 'custom' ? score : Math.min(1, Math.ceil(score * 2) / 2);
  };
  const kept = page.blocks.filter(({ id }) => verdicts[id]?.keep);
  const isLabel = (block: Block): boolean => {
    const { why, score } = verdicts[block.id] as Verdict;
    if (block.kind === 'heading' || block.kind === 'rule') return true;
    return why === 'context' && (score === 0 || block.kind === 'caption' || isHeaderRow(block));
  };
  const candidates = kept.filter((block) => !isLabel(block));
  const ranked = (candidates.length > 0 ? candidates : kept).sort((a, b) => rank(b) - rank(a) || a.id - b.id);
  const costs = new Map(kept.map((block) => [block.id, tokensOf(block, options)]));
  const costOf = (id: BlockId): number => costs.get(id) ?? 0;

  return (tokens) => {
    const taken = new Set<BlockId>();
    const passages: Passage[] = [];
    let left = tokens;
    for (const block of ranked) {
      if (taken.has(block.id) || costOf(block.id) > left) continue;
      const group = new Set([block.id]);
      for (const id of group) {
        const member = page.blocks[id] as Block;
        for (const needed of [member.heading, ...contextOf(page, verdicts, member, true)]) {
          if (verdicts[needed]?.keep && !taken.has(needed)) group.add(needed);
        }
      }
      const ids = [...group];
      const cost = ids.reduce((sum, id) => sum + costOf(id), 0);
      if (cost > left) continue;
      left -= cost;
      for (const id of ids) taken.add(id);
      passages.push({ ids, tokens: cost });
    }
    return passages;
  };
}
