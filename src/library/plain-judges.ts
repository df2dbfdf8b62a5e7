import { judgeAuto } from '../filters/auto/auto.ts';
import { judgeNone } from '../filters/none.ts';
import { judgePruning } from '../filters/pruning.ts';
import type { Judges } from '../page/verdict.ts';

const keepAll: Judges['auto'] = (_filter, ...input) => judgeNone({ type: 'none' }, ...input);

/** The block filters that need no library. */
export function plainJudgesFor(document?: Document): Pick<Judges, 'auto' | 'none' | 'pruning'> {
  return {
    // A Markdown or text file has no furniture to take away.
    auto: /^text\/(?:markdown|plain)$/.test(document?.contentType ?? '') ? keepAll : judgeAuto,
    none: judgeNone,
    pruning: judgePruning,
  };
}
