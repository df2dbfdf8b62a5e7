import search from 'approx-string-match';
import type { Quote } from '../../history/store/mark.ts';
import {
  type Candidate,
  candidates,
  likelyStarts,
  occurrences,
  type Part,
  type Pattern,
  patternOf,
} from './candidates.ts';
import type { PageText, Place } from './page-text.ts';

/** The ways to compare a place with a quote. Each survives some change: to the sentence, or to one of its neighbours. */
const VIEWS = {
  quote: ['exact'],
  line: ['lead', 'exact', 'tail'],
  before: ['prefix', 'exact', 'tail'],
  after: ['lead', 'exact', 'suffix'],
  all: ['prefix', 'exact', 'suffix'],
} satisfies Record<string, Part[]>;

type View = keyof typeof VIEWS;

const VIEW_NAMES = Object.keys(VIEWS) as View[];
/** On each side, white space aside. */
const CONTEXT_CHARS = 64;
/** For a passage that the page repeats. */
const WIDE_CONTEXT_CHARS = 400;
/** A view fits if no more of its characters are edited. */
const MAX_EDITED = 0.3;
/** Less agreement than this comes about by chance. */
const MIN_AGREEING_CHARS = 16;
/** A place must be well nearer to the quote than any other was, since that other may have been edited too. */
const SHARE_OF_RIVAL = 0.6;
/** A rival that is fewer edits away in every view is a copy. */
const MIN_TELLING_EDITS = 12;
/** A shorter phrase may turn up anywhere, so it needs some of its context. */
const MIN_LONE_CHARS = 32;
/** Of more than this, only some are seen, so they cannot be counted. */
const MAX_COPIES = 20;
const EDGE_CHARS = 4;
const WORD_CHARACTER = /[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\d]/u;

const editsIn = (view: View, { edits }: Candidate): number => VIEWS[view].reduce((sum, part) => sum + edits[part], 0);

const lengthOf = (view: View, pattern: Pattern): number =>
  VIEWS[view].reduce((sum, part) => sum + pattern[part].length, 0);

const fits = (view: View, pattern: Pattern, candidate: Candidate): boolean =>
  editsIn(view, candidate) <= MAX_EDITED * lengthOf(view, pattern);

const holdsOnBothSides = (pattern: Pattern, { edits }: Candidate): boolean =>
  edits.prefix <= MAX_EDITED * pattern.prefix.length && edits.suffix <= MAX_EDITED * pattern.suffix.length;

/** The line counts twice, since a moved paragraph leaves its neighbours behind. */
const cost = (candidate: Candidate): number => editsIn('all', candidate) + editsIn('line', candidate);

/** Fuzzy matches that share most of their text are one place. */
function isElsewhere(candidate: Candidate, place: Place): boolean {
  const shared = Math.min(candidate.end, place.end) - Math.max(candidate.start, place.start);
  return (
    2 * shared < candidate.end - candidate.start || (candidate.edits.exact === 0 && candidate.start !== place.start)
  );
}

/** The places that are like a quote, best first. */
function placesLike(text: string, pattern: Pattern, moreStarts: number[] = [], except?: Place): Candidate[] {
  const places: Candidate[] = [];
  const starts = [...likelyStarts(text, pattern), ...moreStarts];
  for (const candidate of candidates(text, pattern, starts, except).sort((a, b) => cost(a) - cost(b)))
    if (places.every((place) => isElsewhere(candidate, place))) places.push(candidate);
  return places;
}

/** Those of `places` that repeat the passage with its context, in page order. */
function copiesIn(places: Candidate[], pattern: Pattern): Candidate[] {
  const { prefix, lead, tail, suffix } = pattern;
  // A copy that has left both its neighbours may have changed places with another.
  const isCopy = (place: Candidate): boolean =>
    fits('line', pattern, place) &&
    (place.edits.prefix - place.edits.lead <= (MAX_EDITED / 2) * (prefix.length - lead.length) ||
      place.edits.suffix - place.edits.tail <= (MAX_EDITED / 2) * (suffix.length - tail.length));
  return places.filter(isCopy).sort((a, b) => a.start - b.start);
}

/** Describes a place that has no white space at its edges, and how near the rest of the page comes to it. */
export function describe(page: PageText, place: Place, contextChars = CONTEXT_CHARS): Quote {
  const { text, solid } = page;
  const own = page.toSolid(place);
  const around = page.fromSolid({
    start: Math.max(0, own.start - contextChars),
    end: Math.min(solid.length, own.end + contextChars),
  });
  const quote: Quote = {
    exact: page.slice(place),
    prefix: text.slice(around.start, place.start),
    suffix: text.slice(place.end, around.end),
    position: own.start / solid.length,
  };
  const pattern = patternOf(quote);
  // With the passage gone, its neighbours would slide into its context, so they are rivals however little they share.
  const reach = 2 * (own.end - own.start + CONTEXT_CHARS);
  const neighbours = [Math.max(0, own.start - reach), own.end].flatMap((from) =>
    search(solid.slice(from, from < own.end ? own.start : from + reach), pattern.exact, pattern.exact.length / 2).map(
      ({ start }) => from + start,
    ),
  );
  const others = placesLike(solid, pattern, neighbours, own).filter((other) => isElsewhere(other, own));
  if (others.length === 0) return quote;
  const nearest = (view: View): number => Math.min(...others.map((other) => editsIn(view, other)));
  quote.rivals = Object.fromEntries(VIEW_NAMES.map((view) => [view, nearest(view)]));
  // One that stands within reach may inherit a whole side of the context.
  for (const other of others.filter(({ start, end }) => end > own.start - reach / 2 && start < own.end + reach / 2)) {
    const side = other.start < own.start ? 'after' : 'before';
    quote.rivals[side] = Math.min(quote.rivals[side] as number, editsIn('line', other));
  }
  quote.alike = placesLike(solid, pattern).filter((other) => fits('line', pattern, other)).length;
  if (nearest('all') >= MIN_TELLING_EDITS) return quote;
  if (contextChars < WIDE_CONTEXT_CHARS) return describe(page, place, WIDE_CONTEXT_CHARS);
  const copies = copiesIn(placesLike(solid, pattern), pattern);
  if (copies.length > MAX_COPIES) return quote;
  return { ...quote, nth: [copies.findIndex(({ start }) => start === own.start), copies.length] };
}

/** Whether a text fills its line or cell, as a heading or a picture does. */
function standsAlone(before = '\n', after = '\n'): boolean {
  return /[\n\t]/.test(before) && /[\n\t]/.test(after);
}

function isConvincing(page: PageText, quote: Quote, pattern: Pattern, candidate: Candidate): boolean {
  // Where the page repeats the whole line, its neighbours are all there is to go by.
  const share = quote.rivals?.line === 0 ? SHARE_OF_RIVAL / 2 : SHARE_OF_RIVAL;
  const beatsRivals = (view: View): boolean =>
    editsIn(view, candidate) < share * (quote.rivals?.[view] ?? Number.POSITIVE_INFINITY);
  const tells = (view: View): boolean =>
    beatsRivals(view) &&
    fits(view, pattern, candidate) &&
    lengthOf(view, pattern) - 2 * editsIn(view, candidate) >= MIN_AGREEING_CHARS;
  const { start, end } = page.fromSolid(candidate);
  const isSameLine =
    candidate.edits.exact === 0 &&
    standsAlone(quote.prefix.at(-1), quote.suffix[0]) &&
    standsAlone(page.text[start - 1], page.text[end]);
  if (
    tells('line') ||
    (candidate.edits.exact === 0 && pattern.exact.length >= MIN_LONE_CHARS && tells('quote')) ||
    (isSameLine && beatsRivals('quote'))
  )
    return true;
  // Whatever stood beside a passage that is gone now has its context on one side, so one side counts only for the same line.
  const lineEdits = editsIn('line', candidate);
  const lineChars = lengthOf('line', pattern);
  if (lineEdits === 0 || (quote.rivals?.line === 0 && lineChars >= CONTEXT_CHARS && 5 * lineEdits <= lineChars))
    return tells('before') || tells('after') || tells('all');
  // In a list of like rows, the context on both sides may fit the next row too.
  const mayBeRival = candidate.edits.exact >= (quote.rivals?.quote || Number.POSITIVE_INFINITY) && !beatsRivals('line');
  return !mayBeRival && fits('line', pattern, candidate) && holdsOnBothSides(pattern, candidate) && tells('all');
}

/** A fuzzy match may begin in the word before, or in the middle of one that was edited. */
function tidied(page: PageText, quote: Quote, { lead, exact, tail }: Pattern, candidate: Candidate): Place | undefined {
  if (candidate.edits.exact === 0) return page.fromSolid(candidate);
  const { solid, text } = page;
  let { start, end } = candidate;
  while (end - start >= EDGE_CHARS && !exact.includes(solid.slice(start, start + EDGE_CHARS))) start++;
  while (end - start >= EDGE_CHARS && !exact.includes(solid.slice(end - EDGE_CHARS, end))) end--;
  if (end - start < EDGE_CHARS) return undefined;
  // Where words at an edge were edited, the context shows where the passage ends.
  const reach = 2 * candidate.edits.exact + EDGE_CHARS;
  const [opening, closing] = [lead.slice(-2 * EDGE_CHARS), tail.slice(0, 2 * EDGE_CHARS)];
  if (opening.length >= EDGE_CHARS && !solid.startsWith(exact.slice(0, EDGE_CHARS), start)) {
    const at = solid.lastIndexOf(opening, Math.min(start + reach, end - 1) - opening.length);
    if (at >= 0 && start - (at + opening.length) <= reach) start = at + opening.length;
  }
  if (closing.length >= EDGE_CHARS && !solid.endsWith(exact.slice(-EDGE_CHARS), end)) {
    const at = solid.indexOf(closing, Math.max(end - reach, start + 1));
    if (at >= 0 && at - end <= reach) end = at;
  }
  ({ start, end } = page.fromSolid({ start, end }));
  const splitsWord = (before = '', after = ''): boolean => WORD_CHARACTER.test(before) && WORD_CHARACTER.test(after);
  if (!splitsWord(quote.prefix.at(-1), quote.exact[0])) while (splitsWord(text[start - 1], text[start])) start--;
  if (!splitsWord(quote.exact.at(-1), quote.suffix[0])) while (splitsWord(text[end - 1], text[end])) end++;
  return { start, end };
}

/** While the page has as many lines like the passage as it had, the passage is one of them, and less evidence will do. */
function byElimination(
  places: Candidate[],
  { rivals, alike: count, nth }: Quote,
  pattern: Pattern,
): Candidate | undefined {
  const alike = places.filter((place) => fits('line', pattern, place));
  const [best, runnerUp] = alike;
  if (!best || !rivals || nth || alike.length !== count || lengthOf('line', pattern) < MIN_LONE_CHARS) return undefined;
  if (count === 2) {
    const isRival = (place: Candidate): boolean =>
      (['quote', 'line', 'all'] as const).every((view) => editsIn(view, place) === rivals[view]);
    const others = alike.filter((place) => !isRival(place));
    // Any line that has left its neighbours is as far off as a rival that never had them.
    const isKnown = (rivals.all ?? 0) < MAX_EDITED * (pattern.prefix.length + pattern.suffix.length);
    const [other] = others;
    if (other && others.length === 1 && (isKnown || editsIn('all', other) < SHARE_OF_RIVAL * (rivals.all ?? 0)))
      return other;
  }
  const isNearest = editsIn('all', best) < (rivals.all ?? 0) && (!runnerUp || cost(best) < cost(runnerUp));
  return isNearest && holdsOnBothSides(pattern, best) ? best : undefined;
}

function choose(page: PageText, quote: Quote, pattern: Pattern): Candidate | undefined {
  const places = placesLike(page.solid, pattern);
  const copies = quote.nth && copiesIn(places, pattern);
  const [best, runnerUp] = places.filter((place) => isConvincing(page, quote, pattern, place));
  const clearBest = best && runnerUp && cost(runnerUp) === cost(best) ? undefined : best;
  const chosen = copies && copies.length === quote.nth?.[1] ? copies[quote.nth[0]] : clearBest;
  // Where the context has closed up, the passage has gone or moved, and what is like it nearby is likely another.
  const { prefix, exact, suffix } = pattern;
  const hasClosedUp = prefix && suffix && page.solid.includes(prefix + suffix);
  const isDoubtful =
    hasClosedUp && (quote.rivals?.line === 0 || (chosen?.edits.exact && exact.length < MIN_LONE_CHARS));
  return (!isDoubtful && chosen) || byElimination(places, quote, pattern);
}

/** Where a quote stands now. Nothing, unless one place fits it clearly better than any other does or did. */
export function locate(page: PageText, quote: Quote): Place | undefined {
  const { solid } = page;
  const pattern = patternOf(quote);
  const { prefix, exact, suffix } = pattern;
  if (!exact) return undefined;
  const expected = Math.round(quote.position * solid.length);
  const [unchanged] = occurrences(solid, prefix + exact + suffix)
    .map((at) => at + prefix.length)
    .sort((a, b) => Math.abs(a - expected) - Math.abs(b - expected));
  // Of copies, the one that is unchanged may be another, unless nothing has moved.
  if (unchanged !== undefined && (quote.rivals?.all !== 0 || unchanged / solid.length === quote.position))
    return page.fromSolid({ start: unchanged, end: unchanged + exact.length });
  const chosen = choose(page, quote, pattern);
  return chosen && tidied(page, quote, pattern, chosen);
}
