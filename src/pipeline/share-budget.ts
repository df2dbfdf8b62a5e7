import { budgetTooSmall, fitBudget } from '../filters/budget.ts';
import type { OutputOptions } from '../page/options.ts';
import type { BlockId } from '../page/page.ts';
import type { SiftedPage, Verdict } from '../page/verdict.ts';
import { estimateTokens } from '../text/tokens.ts';

/** The blocks of one page that go into a document of many. */
export interface Share extends SiftedPage {
  kept: boolean[];
}

/** A block with the context that it needs. */
interface Passage {
  share: number;
  ids: BlockId[];
  tokens: number;
  priority: number;
}

/** Best first. Without a query the pages take turns, so that each is kept from its top. */
function passagesOf(shares: Share[], maxTokens: number, options: OutputOptions): Passage[] {
  const passages = shares.flatMap(({ page, sifting }, share) => {
    let spent = 0;
    return fitBudget(page, sifting, maxTokens, options).map((ids, index) => {
      const head = index === 0 ? `${page.metadata.title} ${page.metadata.url}` : '';
      const tokens = ids.reduce(
        (sum, id) => sum + estimateTokens(page.blocks[id]?.text ?? '') + 1,
        estimateTokens(head),
      );
      const priority = sifting.excerpt ? (sifting.verdicts[ids[0] as BlockId] as Verdict).score : -spent;
      spent += tokens;
      return { share, ids, tokens, priority };
    });
  });
  return passages.sort((a, b) => b.priority - a.priority);
}

function take(shares: Share[], passages: Passage[], allowance: number): Share[] {
  const taken = shares.map((share) => ({ ...share, kept: share.kept.map(() => false) }));
  // A page's later passages lean on the headings that came with its earlier ones, so none is skipped.
  const closed = new Set<number>();
  let left = allowance;
  for (const { share, ids, tokens } of passages) {
    if (tokens > left) closed.add(share);
    if (closed.has(share)) continue;
    left -= tokens;
    for (const id of ids) (taken[share] as Share).kept[id] = true;
  }
  return taken;
}

/** Passage costs leave out links and markup, so the allowance is searched for by measuring what it writes. */
export function shareBudget(
  shares: Share[],
  maxTokens: number,
  options: OutputOptions,
  write: (shares: Share[]) => string,
): Share[] {
  const passages = passagesOf(shares, maxTokens, options);
  let [low, high] = [0, Math.ceil(maxTokens * 1.1)];
  while (high - low > Math.max(1, maxTokens / 200)) {
    const middle = Math.floor((low + high) / 2);
    if (estimateTokens(write(take(shares, passages, middle))) <= maxTokens) low = middle;
    else high = middle;
  }
  const fitted = take(shares, passages, low);
  if (fitted.some(({ kept }) => kept.includes(true))) return fitted;
  throw budgetTooSmall(maxTokens);
}
