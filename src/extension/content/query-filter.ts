import type { FilterOf } from '../../page/options.ts';
import type { Recipe } from '../platform/settings/recipe.ts';

/** The query goes untrimmed: a space at its end says that the last word is finished. */
export function queryFilterOf(recipe: Recipe): FilterOf<'bm25' | 'cosine'> | undefined {
  const { query, matcher, stemming } = recipe;
  if (!query.trim()) return undefined;
  const threshold = recipe.threshold ?? undefined;
  if (matcher === 'cosine') return { type: 'cosine', query, threshold };
  return { type: 'bm25', query, threshold, stemming, language: recipe.language || undefined };
}
