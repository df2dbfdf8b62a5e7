import { plural, sayList, t } from '../../platform/i18n.ts';
import type { Rule } from './settings.ts';

export function describeFilters(filters: Rule['filters']): string {
  return filters ? t('ruleFilter', filters.map(({ type }) => t(`filter_${type}`)).join(' + ')) : t('ruleDefaultFilter');
}

/** "Auto filter, 1 keep selector, 2 drop selectors" */
export function describeRule({ filters, keep, drop, destination, template }: Rule): string {
  const parts = [
    describeFilters(filters),
    keep.length > 0 && plural('ruleKeeps', keep.length),
    drop.length > 0 && plural('ruleDrops', drop.length),
    destination && t('ruleSendsTo', t(`notesTo_${destination}`)),
    template && t('ruleUsesTemplate', template),
  ];
  return sayList(
    parts.flatMap((part) => part || []),
    'comma',
  );
}
