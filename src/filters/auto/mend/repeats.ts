import type { Block } from '../../../page/page.ts';
import type { Decision } from '../decision.ts';

const MIN_REPEATED_CHARS = 40;
const SURE = 0.8;

/** Pages hold a second copy of their text for small screens or a carousel. Documentation repeats itself on purpose. */
export function mendRepeats(decision: Decision): void {
  const { survey, kept, chances } = decision;
  const { copies } = survey;
  if (decision.type === 'docs') return;
  const shown = new Set<number>();
  for (let id = 0; id < kept.length; id++) {
    if (!kept[id] || copies[id] === 1) continue;
    const { text, kind } = decision.blocks[id] as Block;
    if (text.length < MIN_REPEATED_CHARS || kind === 'code' || kind === 'row' || kind === 'math') continue;
    const first = survey.firstCopy[id] as number;
    if (shown.has(first) && (chances[id] as number) < SURE) decision.set(id, id + 1, false, 'duplicate');
    shown.add(first);
  }
}
