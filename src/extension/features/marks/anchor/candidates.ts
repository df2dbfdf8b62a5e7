import search from 'approx-string-match';
import { type Place, withoutSpace } from './page-text.ts';

/** A quote and its context, without white space. */
export interface Pattern {
  prefix: string;
  exact: string;
  suffix: string;
  /** The parts of the context that are in the quote's own line, and so move with it. */
  lead: string;
  tail: string;
}

export type Part = keyof Pattern;

/** A place that is like the quote, with the edits that each part of the pattern needs to fit there. */
export interface Candidate extends Place {
  edits: Record<Part, number>;
}

const SEED_CHARS = 10;
const MAX_SEEDS_IN_QUOTE = 12;
/** The first few of a common seed's places stand for them all. */
const MAX_HITS = 40;
/** A context that needs more of its characters edited is another text. */
const MAX_EDITED = 0.5;
/** One word of two may have been replaced, and the context then decides. */
const MAX_EDITED_IN_QUOTE = 0.65;

export function patternOf({ prefix, exact, suffix }: Omit<Pattern, 'lead' | 'tail'>): Pattern {
  return {
    prefix: withoutSpace(prefix),
    exact: withoutSpace(exact),
    suffix: withoutSpace(suffix),
    lead: withoutSpace(prefix.split('\n').at(-1) as string),
    tail: withoutSpace(suffix.split('\n')[0] as string),
  };
}

export function occurrences(text: string, sought: string, limit = Number.POSITIVE_INFINITY): number[] {
  const found: number[] = [];
  for (let at = text.indexOf(sought); at >= 0 && found.length < limit; at = text.indexOf(sought, at + 1))
    found.push(at);
  return found;
}

/** Where the quote may start, going by short runs of the pattern that still stand somewhere. */
export function likelyStarts(text: string, { prefix, exact, suffix, lead, tail }: Pattern): number[] {
  const whole = prefix + exact + suffix;
  const starts = new Set<number>();
  const sow = (from: number, to: number): void => {
    for (const at of occurrences(text, whole.slice(from, to), MAX_HITS)) starts.add(at - from + prefix.length);
  };
  const [start, end] = [prefix.length, prefix.length + exact.length];
  sow(0, end);
  sow(start, whole.length);
  sow(start - lead.length, end + tail.length);
  sow(start, end);
  const step = Math.max(SEED_CHARS / 2, Math.ceil(exact.length / MAX_SEEDS_IN_QUOTE));
  for (let from = start; from + SEED_CHARS <= end; from += step) sow(from, from + SEED_CHARS);
  for (let to = start; to >= SEED_CHARS; to -= 2 * SEED_CHARS) sow(to - SEED_CHARS, to);
  for (let from = end; from + SEED_CHARS <= whole.length; from += 2 * SEED_CHARS) sow(from, from + SEED_CHARS);
  return [...starts];
}

/** The edits that `context` needs to stand right before or after an offset. */
function contextEdits(text: string, context: string, offset: number, side: 'before' | 'after'): number {
  const isBefore = side === 'before';
  if (isBefore ? text.endsWith(context, offset) : text.startsWith(context, offset)) return 0;
  const limit = Math.ceil(context.length * MAX_EDITED);
  const reach = context.length + limit;
  const beside = isBefore ? text.slice(Math.max(0, offset - reach), offset) : text.slice(offset, offset + reach);
  const matches = search(beside, context, limit);
  return Math.min(limit, ...matches.map(({ start, end, errors }) => errors + (isBefore ? beside.length - end : start)));
}

/** The places near `starts` that are like the quote. A fuzzy search of the whole page would give only the most alike. */
export function candidates(text: string, pattern: Pattern, starts: number[], except?: Place): Candidate[] {
  const { prefix, exact, suffix, lead, tail } = pattern;
  const limit = Math.floor(exact.length * MAX_EDITED_IN_QUOTE);
  const slack = 2 * SEED_CHARS + limit;
  // Blanked out, or it would hide the lesser matches beside it.
  const searched = except
    ? text.slice(0, except.start) + ' '.repeat(except.end - except.start) + text.slice(except.end)
    : text;
  const found = new Map<number, Candidate>();
  for (const likely of starts) {
    const from = Math.max(0, likely - slack);
    const matches =
      likely >= 0 && likely !== except?.start && text.startsWith(exact, likely)
        ? [{ start: likely - from, end: likely - from + exact.length, errors: 0 }]
        : search(searched.slice(from, Math.max(0, likely + exact.length + slack)), exact, limit);
    for (const match of matches) {
      const [start, end] = [from + match.start, from + match.end];
      if (end === start || match.errors >= (found.get(start)?.edits.exact ?? limit + 1)) continue;
      const edits = {
        prefix: contextEdits(text, prefix, start, 'before'),
        lead: contextEdits(text, lead, start, 'before'),
        exact: match.errors,
        tail: contextEdits(text, tail, end, 'after'),
        suffix: contextEdits(text, suffix, end, 'after'),
      };
      found.set(start, { start, end, edits });
    }
  }
  return [...found.values()];
}
