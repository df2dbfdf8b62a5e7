import type { View } from '../../content/view.ts';
import { t } from '../../platform/i18n.ts';
import type { Step } from './calls.ts';
import { describeFilters } from './describe.ts';
import { readEntry } from './entry.ts';
import { matchRule } from './match.ts';
import { describeBlocks } from './removal.ts';
import type { Rule } from './settings.ts';

type Side = 'keep' | 'drop';

/** How far an entry reaches, in words. Entries that reach alike get the same words. */
function actionOf(side: Side, line: string): string {
  const { kind, target, page, ifFurniture } = readEntry(line);
  if (page) return t('ruleStep_page');
  if (kind === 'text') return t(`ruleStep_${side}_text`);
  return t(`ruleStep_${ifFurniture ? 'furniture' : side}_${kind}`, target);
}

/** What changes from one rule to the other, with the blocks of this page that each change is about. */
export function stepsBetween({ page, live }: View, before: Rule, after: Rule): Step[] {
  const actions = new Map<string, string[]>();
  const note = (action: string, line: string): void => void actions.set(action, [...(actions.get(action) ?? []), line]);
  for (const side of ['drop', 'keep'] as const) {
    for (const line of after[side]) if (!before[side].includes(line)) note(actionOf(side, line), line);
    for (const line of before[side]) if (!after[side].includes(line)) note(t(`ruleStep_no_${side}`), line);
  }
  const steps = [...actions].map(([action, keep]): Step => {
    const { corrections } = matchRule(page, live, { keep, drop: [] });
    return { action, blocks: describeBlocks(page.blocks.filter(({ id }) => corrections.has(id))) };
  });
  if (before.filters !== after.filters) steps.unshift({ action: t('ruleStep_filter', describeFilters(after.filters)) });
  return steps;
}
