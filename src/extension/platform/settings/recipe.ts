import * as v from 'valibot';

const wholeNumber = v.pipe(v.number(), v.integer(), v.minValue(0));

/** The filters that need no query and no model. */
const contentFilterSchema = v.variant('type', [
  v.object({ type: v.literal('auto'), comments: v.optional(v.boolean()) }),
  v.object({ type: v.literal('article') }),
  v.object({ type: v.literal('none') }),
  v.object({
    type: v.literal('pruning'),
    threshold: v.optional(v.pipe(v.number(), v.minValue(0))),
    thresholdType: v.optional(v.picklist(['fixed', 'dynamic'])),
    minWords: v.optional(wholeNumber),
    preserveTags: v.optional(v.array(v.string())),
    preserveClasses: v.optional(v.array(v.string())),
  }),
]);

export type ContentFilter = v.InferOutput<typeof contentFilterSchema>;

export const filterChainSchema = v.pipe(v.array(contentFilterSchema), v.minLength(1));

/** The options of filters that are not in the chain, for when they are chosen again. */
export const idleFiltersSchema = v.array(contentFilterSchema);

export interface FilterChoices {
  filters: ContentFilter[];
  idleFilters: ContentFilter[];
}

/** Chooses a chain by its filters' types. Each comes with the options that it last had. */
export function chooseFilters({ filters, idleFilters }: FilterChoices, types: ContentFilter['type'][]): FilterChoices {
  const known = new Map([...idleFilters, ...filters].map((filter) => [filter.type, filter]));
  return {
    filters: types.map((type) => known.get(type) ?? { type }),
    idleFilters: [...known.values()].filter((filter) => !types.includes(filter.type) && Object.keys(filter).length > 1),
  };
}

/** Options count whatever their order. */
export function sameFilters(first: ContentFilter[], second: ContentFilter[]): boolean {
  const written = (filters: ContentFilter[]): string => JSON.stringify(v.parse(idleFiltersSchema, filters));
  return written(first) === written(second);
}

/** Null is no limit. */
export const budgetSchema = v.nullable(v.pipe(wholeNumber, v.minValue(1)));

export const linksSchema = v.picklist(['inline', 'citations', 'none']);

const scopeSchema = v.picklist(['page', 'selection']);

export type PageOrSelection = v.InferOutput<typeof scopeSchema>;

export const recipeSchema = v.object({
  scope: scopeSchema,
  filters: filterChainSchema,
  idleFilters: idleFiltersSchema,
  /** Empty when there is none. */
  query: v.string(),
  matcher: v.picklist(['bm25', 'cosine']),
  /** The matcher's cut-off. Null is its default. */
  threshold: v.nullable(v.number()),
  stemming: v.boolean(),
  /** Empty is the page's own. */
  language: v.string(),
  maxTokens: budgetSchema,
  /** Whether the output has the user's marks in it, or only them. By default it has none. */
  marks: v.optional(v.picklist(['none', 'inline', 'only'])),
});

/** What a tab's session is asked to keep. */
export type Recipe = v.InferOutput<typeof recipeSchema>;

/** What to take from a tab, this once. What it leaves out is as the session has it. */
export const extentSchema = v.object({
  ...v.partial(recipeSchema).entries,
  /** `seen` is the selection if there is one and no query is on. */
  scope: v.optional(v.union([scopeSchema, v.literal('seen')])),
});

export type Extent = v.InferOutput<typeof extentSchema>;
