import type { LiveMap } from '../../../capture/capture.ts';
import type { Block, BlockId, Page } from '../../../page/page.ts';
import type { Problem } from '../../../page/problem.ts';
import type { Verdict } from '../../../page/verdict.ts';
import { t } from '../../platform/i18n.ts';
import { readEntry } from './entry.ts';
import { matchRule } from './match.ts';
import { removalProblem } from './removal.ts';
import type { Rule } from './settings.ts';

/** What a rule does to one reading of a page. */
export interface Effect {
  corrections: Map<BlockId, boolean>;
  /** What to tell the user, given the verdicts with the rule and the user's corrections, and those without. */
  problems(corrected: Verdict[], plain: Verdict[], own: Map<BlockId, boolean>): Problem[];
}

/** Such a line holds wherever its markup recurs, on content that the user may never have seen. */
function isBroad(line: string): boolean {
  const { kind, page, ifFurniture } = readEntry(line);
  return kind !== 'text' && !page && !ifFurniture;
}

export function effectOf(rule: Rule, page: Page, live: LiveMap): Effect {
  const { corrections, invalid } = matchRule(page, live, rule);
  const broad = matchRule(page, live, { keep: [], drop: rule.drop.filter(isBroad) }).corrections;
  const skipped = invalid.map((line) => ({
    code: 'invalid-selector',
    message: t('ruleSelectorSkipped', line, rule.site),
  }));
  return {
    corrections,
    problems(corrected, plain, own) {
      const isRemoved = ({ id }: Block): boolean =>
        Boolean(plain[id]?.keep) && corrected[id]?.why === 'user' && !corrected[id].keep && !own.has(id);
      const removed = page.blocks.filter(isRemoved);
      const unseen = removed.filter(({ id }) => broad.has(id));
      return removed.length > 0 ? [...skipped, removalProblem(rule.site, removed, unseen)] : skipped;
    },
  };
}
