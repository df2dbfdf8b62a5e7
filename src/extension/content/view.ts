import type { LiveMap } from '../../capture/capture.ts';
import { mayGoOn } from '../../follow/hint.ts';
import type { BuiltInFilter } from '../../page/options.ts';
import type { BlockId, Page } from '../../page/page.ts';
import type { Problem } from '../../page/problem.ts';
import type { Sifting } from '../../page/verdict.ts';
import { sift } from '../../pipeline/sift.ts';
import { siteEffect, siteRecipe } from '../features/rules/apply.ts';
import { t } from '../platform/i18n.ts';
import { type GeneralSettings, generalSettings } from '../platform/settings/general.ts';
import type { Recipe } from '../platform/settings/recipe.ts';
import { readsPdf } from '../platform/stand-in.ts';
import type { Corrections } from './corrections.ts';
import type { Host } from './host.ts';
import { chainOf, type LocalJudges, type ModelStep, withModel } from './judges.ts';
import { Progress } from './progress.ts';
import type { Snapshot } from './snapshot.ts';

/** What the session keeps at one moment. The preview, highlights, reader, review and copy all show this. */
export interface View {
  /** Grows with each new view. */
  revision: number;
  /** The same object for as long as the page reads the same. */
  page: Page;
  live: LiveMap;
  /** Where the tab was when the page was read. */
  address: string;
  recipe: Recipe;
  settings: GeneralSettings;
  sifting: Sifting;
  /** What is being searched for, by words or by a model's embeddings. */
  query: string;
  /** The blocks that answer the query, best first. */
  matches: BlockId[];
  /** The user's own, without those of a site rule. */
  corrections: Map<BlockId, boolean>;
  model: ModelStep['filter'] | undefined;
}

/** What the user has asked for since the page was opened. */
export interface Choices {
  recipe: Partial<Recipe>;
  corrections: Corrections;
  model?: ModelStep | undefined;
}

export interface Defaults {
  settings: GeneralSettings;
  recipe: Recipe;
}

export const showsMarks = ({ recipe }: View): boolean => (recipe.marks ?? 'none') !== 'none';

export async function loadDefaults(): Promise<Defaults> {
  const [settings, site] = await Promise.all([generalSettings.load(), readsPdf() ? {} : siteRecipe(location.href)]);
  const { filters, maxTokens } = settings;
  const idleFilters = [...settings.idleFilters, ...filters];
  const noQuery = { query: '', matcher: 'bm25', threshold: null, stemming: true, language: '' } as const;
  return { settings, recipe: { scope: 'page', filters, idleFilters, maxTokens, ...noQuery, ...site } };
}

function rankMatches({ verdicts, excerpt }: Sifting): BlockId[] {
  if (!excerpt) return [];
  const matches = verdicts.flatMap(({ keep, why, score }, id) => (keep && why === 'matched' ? [{ id, score }] : []));
  return matches.sort((first, second) => second.score - first.score).map(({ id }) => id);
}

/** A search of a selection must not pass for one of the page. */
function problemsOf(page: Page, { problems, excerpt }: Sifting): Problem[] {
  if (!page.isSelection || !excerpt) return problems;
  const others = problems.filter(({ code }) => code !== 'no-match');
  return others.length < problems.length
    ? [...others, { code: 'no-match', message: t('noMatchInSelection') }]
    : [...others, { code: 'searched-selection', message: t('searchedSelection') }];
}

let revisions = 0;

export async function buildView(
  { page, live, address }: Snapshot,
  defaults: Defaults,
  choices: Choices,
  judges: LocalJudges,
  load: Host['load'],
): Promise<View> {
  const revision = ++revisions;
  const recipe = { ...defaults.recipe, ...choices.recipe };
  const { model } = choices;
  const corrections = page.isSelection ? new Map<BlockId, boolean>() : choices.corrections.on(page, live);
  const site = page.isSelection ? undefined : await siteEffect(page, live, load);
  const chain: BuiltInFilter[] = chainOf(recipe, model);
  const allCorrections = new Map([...(site?.corrections ?? []), ...corrections]);
  const sifted = await Progress.during(
    () => t('choosingContent'),
    ({ signal }) => sift(page, chain, withModel(judges, model), { corrections: allCorrections, signal }),
  );
  // The filters remember their answers, so sifting without the rule judges nothing again.
  const plain = site && (await sift(page, recipe.filters, withModel(judges, undefined)));
  const problems = plain ? site.problems(sifted.verdicts, plain.verdicts, corrections) : [];
  const mayHavePages = recipe.marks !== 'only' && !readsPdf() && mayGoOn({ page, sifting: sifted }, document);
  if (mayHavePages) problems.push(...(await load('follow')).shortfalls({ page, sifting: sifted }));
  const sifting = { ...sifted, problems: [...problems, ...problemsOf(page, sifted)] };
  const { settings } = defaults;
  return {
    revision,
    page,
    live,
    address,
    recipe,
    settings,
    sifting,
    query: (model?.filter.type === 'semantic' ? model.filter.query : recipe.query).trim(),
    matches: rankMatches(sifting),
    corrections,
    model: model?.filter,
  };
}
