import * as v from 'valibot';
import { budgetSchema, filterChainSchema, idleFiltersSchema, linksSchema } from './recipe.ts';
import { defineSection } from './section.ts';

export const generalSettings = defineSection('general', {
  filters: v.optional(filterChainSchema, () => [{ type: 'auto' as const }]),
  idleFilters: v.optional(idleFiltersSchema, () => []),
  format: v.optional(v.picklist(['markdown', 'text', 'rich']), 'markdown'),
  links: v.optional(linksSchema, 'inline'),
  images: v.optional(v.boolean(), true),
  frontMatter: v.optional(v.boolean(), false),
  maxTokens: v.optional(budgetSchema, null),
  keepCopies: v.optional(v.boolean(), false),
  toolbarCopies: v.optional(v.boolean(), false),
});

export type GeneralSettings = typeof generalSettings.defaults;
