import type { Problem } from '../../../page/problem.ts';

/** Whether the filter dropped something that it was unsure of, which review mode lets the user settle. */
export function needsReview(problems: Problem[]): boolean {
  return problems.some(({ code }) => code === 'dropped-in-doubt');
}
