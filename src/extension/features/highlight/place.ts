import { plural, t } from '../../platform/i18n.ts';

/** "7 matches", or "2 of 7" once the user has stepped to the match of that rank, counted from 0. */
export function describePlace(count: number, rank: number | undefined): string {
  if (count === 0) return t('nothingMatches');
  return rank === undefined ? plural('matchCount', count) : t('matchPlace', rank + 1, count);
}
