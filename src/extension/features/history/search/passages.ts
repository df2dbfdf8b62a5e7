import type { Span } from '../../../../filters/query/marks.ts';
import { HEAD_LINES, type PlainText } from './segment.ts';
import { forEachToken } from './words.ts';

/** Where one word or phrase of a search stands in one clip. */
export interface Hits {
  /** Where each starts, in order. */
  positions: number[];
  length: number;
  weight: number;
}

export interface Excerpt {
  text: string;
  /** The words that were searched for, in order. */
  spans: Span[];
}

const PASSAGES = 2;
const PASSAGE_CHARS = 240;
const LEAD_CHARS = 60;

export function excerpt(line: string, spans: Span[], focus: number): Excerpt {
  const earliest = Math.max(0, Math.min(focus - LEAD_CHARS, line.length - PASSAGE_CHARS));
  // It starts at a word where one is near, and never inside a character.
  const start = earliest && earliest + line.slice(earliest, Math.min(focus, earliest + 20)).indexOf(' ') + 1;
  const end = start + PASSAGE_CHARS;
  const lead = start > 0 ? '…' : '';
  const shift = lead.length - start;
  return {
    text: `${lead}${line.slice(start, end)}${end < line.length ? '…' : ''}`.replace(/\p{Cs}/gu, ' '),
    spans: spans
      .filter(([from]) => from >= start && from < end)
      .map(([from, to]) => [from + shift, Math.min(to, end) + shift]),
  };
}

function passageAt(line: string, start: number, hits: Hits[]): Excerpt {
  const tokens: Span[] = [];
  forEachToken(line, (written, at) => tokens.push([at, at + written.length]));
  const found = hits.map(({ positions, length }) =>
    positions.flatMap((position): Span[] => {
      const [first, last] = [tokens[position - start], tokens[position - start + length - 1]];
      return first && last ? [[first[0], last[1]]] : [];
    }),
  );
  const spans: Span[] = [];
  for (const [from, to] of found.flat().sort((a, b) => a[0] - b[0])) {
    const last = spans.at(-1);
    if (last && from <= last[1]) last[1] = Math.max(last[1], to);
    else spans.push([from, to]);
  }
  return excerpt(line, spans, found.find(({ length }) => length > 0)?.[0]?.[0] ?? 0);
}

/** The blocks that hold most of what was asked for, in their order. Without any, the clip's opening. One that is not indexed has none. */
export function passagesOf(text: PlainText | undefined, hits: Hits[]): Excerpt[] {
  if (!text) return [];
  const { lines, starts } = text;
  const scores = new Map<number, number>();
  for (const { positions, weight } of hits) {
    const holding = new Set<number>();
    let line = 0;
    for (const position of positions) {
      while ((starts[line + 1] ?? Infinity) <= position) line++;
      if (line >= HEAD_LINES) holding.add(line);
    }
    for (const held of holding) scores.set(held, (scores.get(held) ?? 0) + weight);
  }
  if (scores.size === 0) {
    const opening = lines.slice(HEAD_LINES, HEAD_LINES + 5).join(' ');
    return opening ? [excerpt(opening, [], 0)] : [];
  }
  // Of two that hold the same words, a sentence tells more than a heading.
  const fullness = (line: number): number => Math.min((lines[line] as string).length, LEAD_CHARS);
  const rarestFirst = hits.toSorted((a, b) => b.weight - a.weight);
  return [...scores]
    .sort(([a, first], [b, second]) => second - first || fullness(b) - fullness(a) || a - b)
    .slice(0, PASSAGES)
    .sort(([a], [b]) => a - b)
    .map(([line]) => passageAt(lines[line] as string, starts[line] as number, rarestFirst));
}
