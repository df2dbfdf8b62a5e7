import { commonest, groupBy, most } from '../measures.ts';
import type { Line } from './lines.ts';
import { CAPTION, isContentsEntry, markerOf } from './markers.ts';
import type { Part, TextPart } from './part.ts';
import type { Style } from './style.ts';

const MAX_LEVEL = 6;
const MAX_CHARS = 200;
const SECTION_NUMBER = /^(?:\d{1,2}|[A-Z](?=\.)|[IVX]+(?=\.))((?:\.\d{1,2})*)\.? (?=\P{Ll})/u;
/** What stands over a chapter's title. */
const CHAPTER_LABEL = /^(?:chapter|appendix|part|глава|kapitel|第)(?: [\dA-Z]+| ?\d+ ?章)?$/i;

const FIRST_SECTION = /^(?:[01I]\.?|1\.1\.?) \P{Ll}/u;
const NOTICE = /^(?:note|tip|warning|caution|important)$/i;
const ABSTRACT = /^(?:abstract|summary|introduction|(?:table of )?contents)$/i;

const firstOf = ({ lines }: TextPart): Line => lines[0] as Line;
const textOf = ({ lines }: TextPart): string => lines.map(({ text }) => text).join(' ');
const isCapitals = (text: string): boolean => /\p{Lu}{3}/u.test(text) && !/\p{Ll}/u.test(text);
const depthOf = (part: TextPart): number => (SECTION_NUMBER.exec(textOf(part))?.[1] ?? '').split('.').length;

/** Larger type ranks higher, then bold, then capitals. Headings of one look and one depth of numbering have one level. */
function rankOf(part: TextPart): number {
  const { size, bold, italic, text } = firstOf(part);
  const look = (bold > 0.5 ? 4 : 0) + (isCapitals(text) ? 2 : 0) + (italic > 0.5 ? 0 : 1);
  return Math.round(size * 2) * 100 + look * 10 - depthOf(part);
}

function looksLikeHeading(part: TextPart, before: Part | undefined, after: Part | undefined, style: Style): boolean {
  const [first, last] = [firstOf(part), part.lines.at(-1) as Line];
  const text = textOf(part);
  if (
    text.length > MAX_CHARS ||
    part.lines.length > 3 ||
    first.frame.isTurned ||
    !/\p{L}\p{M}*\p{L}|[\u3400-\u9fff]/u.test(text) ||
    !after
  )
    return false;
  if (
    isContentsEntry(last) ||
    CAPTION.test(text) ||
    NOTICE.test(text) ||
    /bullet|dash/.test(markerOf(first)?.kind ?? '')
  )
    return false;
  const scale = first.size / style.bodySize;
  const isSentence = /[.,;。]$/.test(text) && !isCapitals(text);
  if (scale > (first.frame.isRecognised ? 1.35 : 1.14))
    return !isSentence || (scale > 1.3 && text.length < 80) || first.bold > 0.9;
  if (scale < 0.88 || (first.frame.isRecognised && depthOf(part) < 2) || text.length > 120) return false;

  const above = before?.kind === 'table' ? undefined : before?.lines.at(-1);
  const below = after.kind === 'table' ? undefined : after.lines[0];
  const leading = style.leadingOf(style.bodySize);
  const isApart = above?.frame !== first.frame || first.y - above.y > 1.15 * leading || before?.kind === 'heading';
  if (!isApart || isSentence || text.endsWith(':')) return false;
  const isNumbered = SECTION_NUMBER.test(text);
  const isBold =
    part.lines.every(({ runs }) =>
      runs.every(({ font, text }) => font.isBold || font.isMono || !/\p{L}/u.test(text)),
    ) && first.bold > 0.2;
  if (isBold) {
    // A bold name with its description indented under it is a term.
    const isDescribed =
      below?.frame === last.frame && below.left > first.left + 2 * first.size && below.y - last.y < 1.1 * leading;
    return !isDescribed || isNumbered || !style.isMargin(first.left);
  }
  const isPlain = first.mono > 0.5 || part.lines.length > 2;
  if (isPlain) return false;
  if (isNumbered)
    return (
      first.italic > 0.7 ||
      isCapitals(text) ||
      scale > 1.05 ||
      (depthOf(part) > 1 && text.length < 60 && part.lines.length === 1)
    );
  return (
    (scale > 1.05 && first.mono === 0 && text.length < 60) ||
    /^(?:ABSTRACT|REFERENCES|ACKNOWLEDGE?MENTS?|APPENDIX)$/.test(text)
  );
}

/** Marks the headings that tags and type show, and gives each a level that agrees with the outline's. */
export function markHeadings(parts: Part[], style: Style): void {
  const texts = parts.filter((part) => part.kind !== 'table');
  for (const part of texts) {
    const [, tagged] = /^(?:H|Title)(\d?)$/.exec(firstOf(part).tag?.role ?? '') ?? [];
    if (tagged !== undefined && textOf(part).length <= 2 * MAX_CHARS)
      Object.assign(part, { kind: 'heading', level: Number(tagged) || part.level });
  }
  const known = texts.filter((part) => part.kind === 'heading' && part.level);
  // Where headings are tagged, other bold lines are not headings.
  const isTagged = known.filter((part) => /^H/.test(firstOf(part).tag?.role ?? '')).length > 1;
  parts.forEach((part, at) => {
    if (part.kind !== 'paragraph' || (isTagged && firstOf(part).size < 1.3 * style.bodySize)) return;
    const next = parts[at + 1];
    const isLabel = (each: Part | undefined): boolean => each?.kind === 'paragraph' && CHAPTER_LABEL.test(textOf(each));
    if (isLabel(part) || (isLabel(parts[at - 1]) && next?.kind === 'heading' && !textOf(part).includes(' '))) return;
    if (looksLikeHeading(part, parts[at - 1], next, style)) part.kind = 'heading';
  });

  assignLevels(withoutCover(texts), known);
}

/** The headings, less what only looks like one on the title page: the authors' names and the date. */
function withoutCover(texts: TextPart[]): TextPart[] {
  const headings = texts.filter(({ kind }) => kind === 'heading');
  if ((texts.at(-1)?.lines[0]?.frame.page ?? 1) <= 2) return headings;
  const firstSection = headings.findIndex(
    (part) =>
      part.level || FIRST_SECTION.test(textOf(part)) || ABSTRACT.test(textOf(part)) || firstOf(part).frame.page > 1,
  );
  const front = headings.slice(0, Math.max(0, firstSection));
  const ranks = new Set([most(headings, rankOf), ...headings.slice(front.length).map(rankOf)]);
  for (const part of front) if (!ranks.has(rankOf(part))) part.kind = 'paragraph';
  return headings.filter(({ kind }) => kind === 'heading');
}

/** A heading has the level of those that look like it, or else is one below the last that outranks it. */
function assignLevels(headings: TextPart[], known: TextPart[]): void {
  const levels = new Map(
    [...groupBy(known, rankOf)].map(([rank, own]) => [rank, commonest(own, ({ level }) => level)]),
  );
  const ranks = groupBy(headings, rankOf);
  const highest = most(headings, rankOf);
  const above: TextPart[] = [];
  for (const part of headings) {
    const rank = rankOf(part);
    while (above.length > 0 && rankOf(above.at(-1) as TextPart) <= rank) above.pop();
    part.level = Math.min(part.level ?? levels.get(rank) ?? (above.at(-1)?.level ?? 1) + 1, MAX_LEVEL);
    // The title is the document's first heading, and its sections come straight under that.
    const isTitle = rank === highest && ranks.get(rank)?.length === 1 && firstOf(part).frame.page === 1;
    if (!isTitle) above.push(part);
  }
}
