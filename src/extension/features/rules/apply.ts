import type { LiveMap } from '../../../capture/capture.ts';
import type { Page } from '../../../page/page.ts';
import type { Host } from '../../content/host.ts';
import type { Recipe } from '../../platform/settings/recipe.ts';
import type { Effect } from './effect.ts';
import { type Rule, ruleFor } from './settings.ts';

/** The tab's rule as last loaded, and what it does in each reading of the page. */
let current: { rule: Rule; effects: WeakMap<LiveMap, Effect> } | undefined;

/** Loads the site's rule, and gives what it changes in the default recipe. */
export async function siteRecipe(url: string): Promise<Partial<Recipe>> {
  const rule = await ruleFor(url);
  current = rule && { rule, effects: new WeakMap() };
  return rule?.filters ? { filters: rule.filters } : {};
}

/** What the rule last loaded by `siteRecipe` does. Only a site with selectors loads the script that applies them. */
export async function siteEffect(page: Page, live: LiveMap, load: Host['load']): Promise<Effect | undefined> {
  if (!current || current.rule.keep.length + current.rule.drop.length === 0) return undefined;
  const { rule, effects } = current;
  const effect = effects.get(live) ?? (await load('rules')).effectOf(rule, page, live);
  effects.set(live, effect);
  return effect;
}
