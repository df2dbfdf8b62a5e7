import type { Survey } from './survey.ts';

const ROUNDS = 3;

/** The chance at which keeping a block stops raising the page's expected F1, which is half of that F1. */
export function cutOff({ sizes, judged }: Survey, chances: Float32Array): number {
  let expected = 0;
  let threshold = 0;
  for (let round = 0; round < ROUNDS; round++) {
    let hits = 0;
    let kept = 0;
    for (let at = 0; at < judged.length; at++) {
      const id = judged[at] as number;
      const chance = chances[id] as number;
      if (chance < threshold) continue;
      hits += chance * (sizes[id] as number);
      kept += sizes[id] as number;
    }
    expected ||= hits;
    threshold = hits / (kept + expected || 1);
  }
  return threshold;
}
