import { say, sayCount } from '../../page/say.ts';
import type { Draft } from '../draft.ts';
import { MAX_LOADS, MAX_SCROLL_SECONDS } from '../limits.ts';
import type { Cause } from './session.ts';
import type { SweepResult } from './sweep.ts';
import type { Undrawn } from './undrawn.ts';

export const CAUSES: Record<Cause, () => string> = {
  'not-scrolled': () => say('scrollNotDone'),
  hidden: () => say('scrollHidden'),
  cancelled: () => say('scrollCancelled'),
  'time-limit': () => say('scrollTimeLimit', MAX_SCROLL_SECONDS),
  endless: () => say('scrollEndless', MAX_LOADS),
  'never-arrived': () => say('scrollNeverArrived'),
};

function howMuchWasRead({ list, count }: Undrawn, { rows, missing, cause }: SweepResult): string {
  const isCode = list?.isCode;
  if (count && count.total >= 0) {
    if (!count.isShort) return say('missingColumns');
    return sayCount(isCode ? 'missingLines' : 'missingRows', count.total, count.read);
  }
  if (missing > 0 && cause !== 'endless')
    return sayCount(isCode ? 'missingLinesAbout' : 'missingRowsAbout', rows + missing, rows);
  return sayCount(isCode ? 'missingLinesOfMore' : 'missingRowsOfMore', rows);
}

/** Says how much of a list was read, unless that is all of it. */
export function reportUndrawn(draft: Draft, undrawn: Undrawn, result: SweepResult): void {
  const { count } = undrawn;
  const { cause } = result;
  const isCounted = !!count && count.total >= 0;
  if (isCounted ? !count.isShort && !(cause && count.lacksColumns) : !cause) return;
  draft.report('not-drawn', CAUSES[cause ?? 'never-arrived'](), howMuchWasRead(undrawn, result));
}
