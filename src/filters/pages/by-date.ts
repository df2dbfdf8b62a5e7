import { WinnowError } from '../../page/problem.ts';
import { say } from '../../page/say.ts';
import { readPeriod, yearFirstPeriod } from './dates.ts';
import { decide, type PageFilter } from './page-filter.ts';

export interface DateRange {
  /** Inclusive. A month or year counts from its first day. */
  start?: string | Date | undefined;
  /** Inclusive. A month or year counts to its last day. */
  end?: string | Date | undefined;
}

/** A `Date` stands for its day in UTC. */
function periodOf(date: string | Date): ReturnType<typeof readPeriod> {
  return readPeriod(date instanceof Date ? String(date.toJSON()).slice(0, 10) : String(date));
}

/** Keeps a page whose publication date, or else its last change, is in range. A page with neither is dropped. */
export function byDate({ start, end }: DateRange = {}): PageFilter {
  const first = start === undefined ? undefined : periodOf(start).first;
  const last = end === undefined ? undefined : periodOf(end).last;
  if (first && last && first > last) {
    throw new WinnowError('bad-date', say('dateRangeBackwards', first, last));
  }
  return ({ metadata }, context) => {
    const date = yearFirstPeriod(metadata.published ?? '') ?? yearFirstPeriod(metadata.modified ?? '');
    if (!date) return decide(false, say('reasonNoDate'), context);
    const dated =
      date.first === date.last ? say('reasonDated', date.first) : say('reasonDatedBetween', date.first, date.last);
    if (first && date.last < first) return decide(false, say('reasonTooEarly', dated, first), context);
    if (last && date.first > last) return decide(false, say('reasonTooLate', dated, last), context);
    return decide(true, dated, context);
  };
}
