import { PageText, type Place } from '../../src/extension/features/marks/anchor/page-text.ts';
import { describe, locate } from '../../src/extension/features/marks/anchor/quote.ts';
import type { Page } from '../../src/page/page.ts';
import { below, blocksOf, EDITS, type Lines, type Random, type Word } from './edits.ts';

/** `twin` is another place that has the very words of the mark. */
export type Outcome = 'found' | 'lost' | 'twin' | 'wrong';

export interface Trial {
  edit: keyof typeof EDITS;
  outcome: Outcome;
  exact: string;
  landedOn: string | undefined;
}

const MARKS_PER_PAGE = 8;
/** Scripts without spaces are cut into words of two characters. */
const WORD = /(?:[\u2E80-\u9FFF]{1,2}|[^\s\u2E80-\u9FFF]+)\s*/g;

function linesOf(texts: string[]): Lines {
  return texts.map((text) => (text.match(WORD) ?? []).map((word) => ({ text: word })));
}

/** The text of some lines, and where each word is in it. */
function layOut(lines: Lines): { page: PageText; places: Map<Word, Place> } {
  const page = new PageText({ blocks: blocksOf(lines) } as Page);
  const places = new Map<Word, Place>();
  for (const [id, line] of lines.entries()) {
    let { start } = page.placeOf(id);
    for (const word of line) {
      places.set(word, { start, end: start + word.text.trimEnd().length });
      start += word.text.length;
    }
  }
  return { page, places };
}

/** A few words, a sentence's worth or the whole block, from a block chosen by its length. */
function choosePassage(lines: Lines, random: Random): { line: Word[]; words: Word[] } {
  const lineOfEachWord = lines.flatMap((line) => line.map(() => line));
  const line = lineOfEachWord[below(random, lineOfEachWord.length)] as Word[];
  const sizes = [1 + below(random, 4), 5 + below(random, 10), 12 + below(random, 25), line.length];
  const size = Math.min(line.length, sizes[below(random, sizes.length)] as number);
  const from = below(random, line.length - size + 1);
  return { line, words: line.slice(from, from + size) };
}

/** Marks passages in the `content` lines of a page, edits the page in each way, and looks for them again. */
export function runTrials(texts: string[], content: boolean[], otherTexts: string[], random: Random): Trial[] {
  const lines = linesOf(texts);
  for (const [origin, word] of lines.flat().entries()) word.origin = origin;
  const other = linesOf(otherTexts).filter((line) => line.length > 0);
  const before = layOut(lines);
  const markable = lines.filter((_, id) => content[id]);
  const marks = Array.from({ length: MARKS_PER_PAGE }, () => {
    const { line, words } = choosePassage(markable, random);
    const [first, last] = [words[0], words.at(-1)].map((word) => before.places.get(word as Word)) as [Place, Place];
    const quote = describe(before.page, { start: first.start, end: last.end });
    return { line, quote, origins: new Set(words.map(({ origin }) => origin)) };
  });
  const scene = { lines, marked: new Set(marks.map(({ line }) => line)), other, random };

  return (Object.keys(EDITS) as Trial['edit'][]).flatMap((edit) => {
    const { page, places } = layOut(EDITS[edit](scene));
    const words = [...places];
    return marks.flatMap(({ quote, origins }): Trial[] => {
      const own = words.filter(([{ origin }]) => origins.has(origin)).map(([, place]) => place);
      const place = locate(page, quote);
      // A mark whose every word an edit has dropped has no place to be found in.
      if (!place && own.length === 0 && edit !== 'deleted') return [];
      const [start, end] = [own[0]?.start ?? 0, own.at(-1)?.end ?? 0];
      const shared = place ? Math.min(end, place.end) - Math.max(start, place.start) : 0;
      const elsewhere = place && page.slice(place) === quote.exact ? 'twin' : 'wrong';
      const outcome = !place ? 'lost' : 2 * shared >= place.end - place.start ? 'found' : elsewhere;
      return [{ edit, outcome, exact: quote.exact, landedOn: place && page.slice(place) }];
    });
  });
}
