import type { Pager } from '../../follow/pager.ts';
import type { Clip } from '../../page/clip.ts';
import { type Shortfall, whatIsMissing } from '../../page/problem.ts';
import { originOf } from '../clip-page.ts';

/** Notes what a clip lacks, on its page too, so that a document that it goes into says so as well. */
export function markPartial(result: Clip, shortfall: Shortfall | undefined): void {
  if (!shortfall) return;
  originOf(result).page.shortfalls.push(shortfall);
  result.problems.unshift(shortfall);
  result.missing = whatIsMissing(result.problems);
}

/** For a page that is read by itself, and may be one of an article's. */
export async function markIfGoesOn(result: Clip, pager: Pager | undefined): Promise<void> {
  const shortfall = pager && (await import('../../follow/goes-on.ts')).shortfallOf(originOf(result), pager);
  markPartial(result, shortfall && { ...shortfall, message: `${shortfall.message} Use --follow next for them all.` });
}
