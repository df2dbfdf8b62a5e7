import * as v from 'valibot';
import { DESTINATION_IDS } from '../../../page/note.ts';
import { WinnowError } from '../../../page/problem.ts';
import { t } from '../../platform/i18n.ts';
import { filterChainSchema } from '../../platform/settings/recipe.ts';
import { defineSection } from '../../platform/settings/section.ts';
import { closeness, normaliseSite } from './site.ts';

/** See entry.ts. */
const selectorsSchema = v.optional(v.array(v.string()), () => []);

const ruleSchema = v.object({
  site: v.pipe(
    v.string(),
    v.transform(normaliseSite),
    v.nonEmpty(() => t('ruleBadSite')),
  ),
  /** In place of the user's default chain. */
  filters: v.optional(filterChainSchema),
  keep: selectorsSchema,
  drop: selectorsSchema,
  destination: v.optional(v.picklist(DESTINATION_IDS)),
  template: v.optional(v.string()),
});

export type Rule = v.InferOutput<typeof ruleSchema>;

export const rulesSettings = defineSection('rules', { sites: v.optional(v.array(ruleSchema), () => []) });

/** The one rule that fits a page most closely. */
export function closestRule(rules: Rule[], url: string): Rule | undefined {
  const fits = rules.map((rule) => ({ rule, fit: closeness(rule.site, url) })).filter(({ fit }) => fit > 0);
  return fits.sort((first, second) => second.fit - first.fit)[0]?.rule;
}

export async function ruleFor(url: string): Promise<Rule | undefined> {
  return closestRule((await rulesSettings.load()).sites, url);
}

export function emptyRule(site: string): Rule {
  return { site, keep: [], drop: [] };
}

/** Makes in `stored` the changes from `before` to `after`, and leaves what was saved meanwhile. */
function mergeRule(stored: Rule, before: Rule, after: Rule): Rule {
  const field = <Name extends keyof Rule>(name: Name): Rule[Name] =>
    (JSON.stringify(before[name]) === JSON.stringify(after[name]) ? stored : after)[name];
  const list = (side: 'keep' | 'drop'): string[] => {
    const [now, then] = [new Set(stored[side]), new Set(before[side])];
    const own = after[side].filter((line) => now.has(line) || !then.has(line));
    return [...new Set([...own, ...stored[side].filter((line) => !then.has(line))])];
  };
  const [filters, destination, template] = [field('filters'), field('destination'), field('template')];
  return { site: after.site, filters, keep: list('keep'), drop: list('drop'), destination, template };
}

/** Saves an edit of `before`, which for a new rule is empty. A rule may have changed since it was read. */
export async function saveRule(before: Rule, after: Rule): Promise<void> {
  await rulesSettings.save(({ sites }) => {
    const stored = sites.find(({ site }) => site === (before.site || after.site));
    const others = sites.filter((rule) => rule !== stored);
    if (others.some(({ site }) => site === after.site))
      throw new WinnowError('invalid-settings', t('ruleSiteTaken', after.site));
    return { sites: [...others, stored ? mergeRule(stored, before, after) : after] };
  });
}

export async function deleteRule(site: string): Promise<void> {
  await rulesSettings.save(({ sites }) => ({ sites: sites.filter((rule) => rule.site !== site) }));
}

/** Rules name a template, so they must follow its new name. */
export async function renameTemplateInRules(from: string, to: string): Promise<void> {
  await rulesSettings.save(({ sites }) => ({
    sites: sites.map((rule) => (rule.template === from ? { ...rule, template: to } : rule)),
  }));
}
