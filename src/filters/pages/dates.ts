import { WinnowError } from '../../page/problem.ts';
import { say } from '../../page/say.ts';
import { plainDigits } from '../../text/digits.ts';

/** Whole days as `YYYY-MM-DD`, both inclusive. */
export interface Period {
  first: string;
  last: string;
}

const MONTHS = 'january february march april may june july august september october november december'.split(' ');
const UNIT_DAYS: Record<string, number> = { d: 1, w: 7 };
const UNIT_MONTHS: Record<string, number> = { m: 1, y: 12 };

/** Out-of-range months and days roll over. */
function isoDay(year: number, month: number, day: number): string {
  return new Date(Date.UTC(year, month - 1, day)).toISOString().slice(0, 10);
}

export function dayBefore(day: string): string {
  return isoDay(Number(day.slice(0, 4)), Number(day.slice(5, 7)), Number(day.slice(8)) - 1);
}

function period(year: number, month?: number, day?: number): Period | undefined {
  if (!(year >= 1000)) return undefined;
  if (month === undefined) return { first: isoDay(year, 1, 1), last: isoDay(year, 12, 31) };
  if (month < 1 || month > 12) return undefined;
  const last = isoDay(year, month + 1, 0);
  if (day === undefined) return { first: isoDay(year, month, 1), last };
  if (day < 1 || day > Number(last.slice(8))) return undefined;
  return { first: isoDay(year, month, day), last: isoDay(year, month, day) };
}

function relativePeriod(text: string, now: Date): Period | undefined {
  const words = text
    .replace('today', '0d')
    .replace('yesterday', '1d')
    .replace(/^last /, '1 ');
  const [, count, unit = ''] = /^(\d{1,3}) ?(d|w|m|y|days?|weeks?|months?|years?)(?: ago)?$/.exec(words) ?? [];
  if (count === undefined) return undefined;
  const [year, month] = [now.getFullYear(), now.getMonth() + 1 - Number(count) * (UNIT_MONTHS[unit.charAt(0)] ?? 0)];
  const sameDay = Math.min(now.getDate(), Number(isoDay(year, month + 1, 0).slice(8)));
  const day = isoDay(year, month, sameDay - Number(count) * (UNIT_DAYS[unit.charAt(0)] ?? 0));
  return { first: day, last: day };
}

function namedMonthPeriod(text: string): Period | undefined {
  const words = text
    .replace(/(?<=\d)(?:st|nd|rd|th)\b| of\b/g, '')
    .split(/[\s,./-]+/)
    .filter(Boolean);
  const name = words.find((word) => /^[a-z]{3,}$/.test(word));
  const month = MONTHS.findIndex((full) => name !== undefined && full.startsWith(name)) + 1;
  const year = words.find((word) => /^\d{4}$/.test(word));
  const day = words.find((word) => /^\d\d?$/.test(word));
  if (words.length !== (day ? 3 : 2)) return undefined;
  return period(Number(year), month, day ? Number(day) : undefined);
}

function yearLastPeriod(text: string): Period | undefined {
  const [, first, second, year] = /^(\d\d?)[-/.](?:(\d\d?)[-/.])?(\d{4})$/.exec(text) ?? [];
  if (second === undefined) return period(Number(year), Number(first));
  const dayFirst = period(Number(year), Number(second), Number(first));
  const monthFirst = period(Number(year), Number(first), Number(second));
  if (dayFirst && monthFirst && dayFirst.first !== monthFirst.first) {
    throw new WinnowError('ambiguous-date', say('dateAmbiguous', text, dayFirst.first, monthFirst.first));
  }
  return dayFirst ?? monthFirst;
}

/** Reads a date that starts with its year, as ISO 8601 does. A time is ignored: the day is the one written. */
export function yearFirstPeriod(text: string): Period | undefined {
  const match =
    /^(\d{4})(\d\d)(\d\d)$/.exec(text) ??
    /^(\d{4})(?:[-/.年](\d\d?)(?:[-/.月](\d\d?))?)?[年月日]?(?:[t ]\d\d:.*)?$/i.exec(text);
  if (!match) return undefined;
  const [year, month, day] = match.slice(1).map((part) => (part === undefined ? undefined : Number(part)));
  return period(year as number, month, day);
}

/** The day, month or year that a person means, or undefined. Throws for `01/02/2025`, which has two meanings. */
export function findPeriod(typed: string, now: Date): Period | undefined {
  const text = plainDigits(typed)
    .trim()
    .toLowerCase()
    .replace(/[‐-―−]/g, '-')
    .replace(/\s+/g, ' ')
    .replace(/,$/, '');
  return yearFirstPeriod(text) ?? relativePeriod(text, now) ?? namedMonthPeriod(text) ?? yearLastPeriod(text);
}

export function readPeriod(typed: string, now = new Date()): Period {
  const found = findPeriod(typed, now);
  if (found) return found;
  throw new WinnowError('bad-date', say('dateUnreadable', typed));
}
