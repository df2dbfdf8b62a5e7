import { judgeAuto } from '../../filters/auto/auto.ts';
import { judgeNone } from '../../filters/none.ts';
import { judgePruning } from '../../filters/pruning.ts';
import type { BuiltInFilter, FilterOf } from '../../page/options.ts';
import type { Page } from '../../page/page.ts';
import type { Judge, Judgement, Judges } from '../../page/verdict.ts';
import type { Recipe } from '../platform/settings/recipe.ts';
import type { Host } from './host.ts';
import { queryFilterOf } from './query-filter.ts';

/** A model's answer as a step of the chain. Its judge is called at every sifting, so it must send nothing. */
export type ModelStep =
  { filter: FilterOf<'llm'>; judge: Judge<'llm'> } | { filter: FilterOf<'semantic'>; judge: Judge<'semantic'> };

/** The query runs on what the page filters keep. Repeating their last answer spares them at each keystroke. */
function remembering<Type extends BuiltInFilter['type']>(judge: Judge<Type>): Judge<Type> {
  const answers = new WeakMap<Page, { question: string; answer: Judgement }>();
  return async (filter, blocks, context) => {
    const question = JSON.stringify([filter, blocks.map(({ id }) => id)]);
    const last = answers.get(context.page);
    if (last?.question === question) return last.answer;
    const answer = await judge(filter, blocks, context);
    answers.set(context.page, { question, answer });
    return answer;
  };
}

export type LocalJudges = Omit<Judges, 'llm' | 'semantic'>;

export function createJudges(load: Host['load']): LocalJudges {
  return {
    auto: remembering<'auto'>(judgeAuto),
    none: judgeNone,
    pruning: remembering<'pruning'>(judgePruning),
    article: remembering<'article'>(async (...question) => (await load('article')).judge(...question)),
    bm25: async (...question) => (await load('highlight')).judges.bm25(...question),
    cosine: async (...question) => (await load('highlight')).judges.cosine(...question),
  };
}

export function withModel(judges: LocalJudges, model: ModelStep | undefined): Partial<Judges> {
  return { ...judges, ...(model && { [model.filter.type]: model.judge }) };
}

export function chainOf(recipe: Recipe, model: ModelStep | undefined): BuiltInFilter[] {
  // The user has already chosen what a selection holds.
  const chain: BuiltInFilter[] = recipe.scope === 'selection' ? [{ type: 'none' }] : [...recipe.filters];
  if (model) chain.push(model.filter);
  const query = model?.filter.type === 'semantic' ? undefined : queryFilterOf(recipe);
  return query ? [...chain, query] : chain;
}
