import type { Metadata } from '../../page/page.ts';
import { sayList } from '../../page/say.ts';

/** What a page filter looks at. A `Clip` is one. */
export interface PageSummary {
  readonly metadata: Metadata;
  /** The kept content as plain text. */
  readonly text: string;
}

export interface PageFilterContext {
  /** Reports the fact that decided, such as "no date on the page". */
  explain?(reason: string): void;
  signal?: AbortSignal | undefined;
}

/** Says whether to keep a whole page. */
export type PageFilter<Subject extends PageSummary = PageSummary> = (
  page: Subject,
  context?: PageFilterContext,
) => boolean | Promise<boolean>;

export interface PageVerdict {
  keep: boolean;
  /** The facts that decided. */
  reason: string;
}

export function decide(keep: boolean, reason: string, context: PageFilterContext | undefined): boolean {
  context?.explain?.(reason);
  return keep;
}

/** Runs a filter and collects its reasons. */
export async function judgePage<Subject extends PageSummary>(
  page: Subject,
  filter: PageFilter<Subject>,
  signal?: AbortSignal,
): Promise<PageVerdict> {
  const reasons = new Set<string>();
  const keep = Boolean(await filter(page, { explain: (reason) => reasons.add(reason), signal }));
  return { keep, reason: sayList([...reasons], 'semicolon') || `${keep ? 'kept' : 'dropped'} by a custom filter` };
}
