import type { Candidate } from './candidate.ts';

const ROUNDS = 3;

/** The chance at which keeping a block stops raising the page's expected F1, which is half of that F1. */
export function cutOff(judged: Candidate[]): number {
  let expected = 0;
  let threshold = 0;
  for (let round = 0; round < ROUNDS; round++) {
    let hits = 0;
    let kept = 0;
    for (const { chance, size } of judged) {
      if (chance < threshold) continue;
      hits += chance * size;
      kept += size;
    }
    expected ||= hits;
    threshold = hits / (kept + expected || 1);
  }
  return threshold;
}
