import { restoreContext } from '../filters/context.ts';
import { judgeCustom } from '../filters/custom.ts';
import { judgeAroundTranscript } from '../filters/transcript.ts';
import type { BuiltInFilter, Filter } from '../page/options.ts';
import type { Block, BlockId, Page } from '../page/page.ts';
import { WinnowError } from '../page/problem.ts';
import { type MessageKey, say } from '../page/say.ts';
import type { Doubt, Judge, JudgeContext, Judgement, Judges, Sifting, Verdict } from '../page/verdict.ts';

export interface SiftOptions {
  signal?: AbortSignal | undefined;
  /** Blocks that the user keeps or drops, whatever the filters say of the page's content. */
  corrections?: ReadonlyMap<BlockId, boolean> | undefined;
}

const WHOLE_PAGE: Verdict = Object.freeze({ keep: true, score: 1, why: 'whole-page' });

const typeOf = (filter: Filter): string => (typeof filter === 'function' ? 'custom' : filter.type);
const isQuery = (filter: Filter): boolean => ['bm25', 'cosine', 'semantic'].includes(typeOf(filter));
const seeks = (filter: Filter): boolean => isQuery(filter) || typeOf(filter) === 'llm';

function judge(
  filter: Filter,
  blocks: Block[],
  judges: Partial<Judges>,
  context: JudgeContext,
): Judgement | Promise<Judgement> {
  if (typeof filter === 'function') return judgeCustom(filter, blocks, context);
  if (!Object.hasOwn(judges, filter?.type))
    throw new WinnowError('unknown-filter', `There is no filter of type "${filter?.type}".`);
  const chosen = judges[filter.type] as Judge<BuiltInFilter['type']>;
  if (!context.page.transcript || seeks(filter) || filter.type === 'none') return chosen(filter, blocks, context);
  return judgeAroundTranscript(context.page, blocks, (own, page) => chosen(filter, own, { ...context, page }));
}

function keepsSomething(blocks: Block[], verdicts: Verdict[]): boolean {
  return blocks.some((block, index) => verdicts[index]?.keep && block.kind !== 'rule');
}

function reportOnce({ problems }: Sifting, code: string, key: MessageKey): void {
  if (!problems.some((known) => known.code === code)) problems.push({ code, message: say(key) });
}

function correct(page: Page, sifting: Sifting, corrections: SiftOptions['corrections']): void {
  if (!corrections?.size) return;
  const verdicts = sifting.verdicts.map((verdict, id): Verdict => {
    const keep = corrections.get(id);
    return keep === undefined ? verdict : { keep, score: Number(keep), why: 'user' };
  });
  const keepsText = (all: Verdict[]): boolean =>
    page.blocks.some(({ id, kind, text }) => all[id]?.keep && text && kind !== 'heading');
  if (keepsText(verdicts) || (!keepsText(sifting.verdicts) && keepsSomething(page.blocks, verdicts)))
    sifting.verdicts = verdicts;
  else reportOnce(sifting, 'corrections-ignored', 'correctionsIgnored');
}

/**
 * Runs a chain of filters, each on the survivors of the one before. The user's corrections apply after the
 * filters that find the content, before a query searches it, and again after a model has chosen from it.
 */
export async function sift(
  page: Page,
  filters: Filter[],
  judges: Partial<Judges>,
  { signal, corrections }: SiftOptions = {},
): Promise<Sifting> {
  const sifting: Sifting = {
    verdicts: new Array<Verdict>(page.blocks.length).fill(WHOLE_PAGE),
    problems: [],
    excerpt: filters.some(isQuery),
  };
  let doubt: Doubt | undefined;
  const firstSearch = filters.findIndex(seeks);
  for (const [index, filter] of filters.entries()) {
    signal?.throwIfAborted();
    if (index === firstSearch) correct(page, sifting, corrections);
    let blocks = page.blocks.filter(({ id }) => sifting.verdicts[id]?.keep);
    let judgement = await judge(filter, blocks, judges, { page, signal });
    if (isQuery(filter) && index === firstSearch && !keepsSomething(blocks, judgement.verdicts)) {
      const wider = page.blocks.filter(({ id }) => sifting.verdicts[id]?.keep || sifting.verdicts[id]?.why !== 'user');
      const retry = wider.length > blocks.length ? await judge(filter, wider, judges, { page, signal }) : undefined;
      if (retry && keepsSomething(wider, retry.verdicts)) {
        [blocks, judgement] = [wider, retry];
        reportOnce(sifting, 'searched-whole-page', 'searchedWholePage');
      }
    }
    sifting.problems.push(...(judgement.problems ?? []));
    sifting.pageType ??= judgement.pageType;
    const found = keepsSomething(blocks, judgement.verdicts);
    if (!found && !seeks(filter)) {
      const message = say(blocks.length === page.blocks.length ? 'filterFellBack' : 'filterSkipped', typeOf(filter));
      sifting.problems.push({ code: 'fell-back', message });
      continue;
    }
    doubt ??= judgement.doubt;
    if (index > 0)
      sifting.verdicts = sifting.verdicts.map((verdict) => (verdict.keep ? verdict : { ...verdict, score: 0 }));
    blocks.forEach(({ id }, position) => {
      sifting.verdicts[id] = judgement.verdicts[position] as Verdict;
    });
    if (!found) {
      reportOnce(sifting, 'no-match', 'noMatchInPage');
      return sifting;
    }
  }
  if (!sifting.excerpt) correct(page, sifting, corrections);
  restoreContext(page, sifting.verdicts, firstSearch >= 0);
  // A search leaves out most of a page anyway, and a user who has judged any of the doubtful blocks has seen them.
  if (doubt && firstSearch < 0 && !doubt.blocks.some((id) => corrections?.has(id)))
    sifting.problems.push(doubt.problem);
  return sifting;
}
