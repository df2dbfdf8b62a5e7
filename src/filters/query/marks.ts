import type { FilterOf } from '../../page/options.ts';
import { Pace } from '../../page/pace.ts';
import type { Page } from '../../page/page.ts';
import type { LoadStemmer } from '../../text/language.ts';
import { forEachWord, isUnspaced } from '../../text/split.ts';
import { flatten } from './lexicon.ts';
import { pageText } from './page-text.ts';
import { queryOf } from './query.ts';

/** UTF-16 offsets, the end exclusive. */
export type Span = [start: number, end: number];

function findPhrases(text: string, phrases: string[]): Span[] {
  let flat = '';
  // For each character of `flat`, where it came from.
  const sources: Span[] = [];
  forEachWord(text, (written, start) => {
    const piece = flatten(written);
    const alike = isUnspaced(written) && piece.length === written.length;
    for (let index = 0; index < piece.length; index++) {
      sources.push(alike ? [start + index, start + index + 1] : [start, start + written.length]);
    }
    flat += piece;
  });
  const spans: Span[] = [];
  for (const phrase of phrases) {
    for (let at = flat.indexOf(phrase); at >= 0; at = flat.indexOf(phrase, at + phrase.length)) {
      spans.push([(sources[at] as Span)[0], (sources[at + phrase.length - 1] as Span)[1]]);
    }
  }
  return spans;
}

function merge(spans: Span[]): Span[] {
  const merged: Span[] = [];
  for (const [start, end] of spans.sort((a, b) => a[0] - b[0])) {
    const last = merged.at(-1);
    if (last && start <= last[1]) last[1] = Math.max(last[1], end);
    else merged.push([start, end]);
  }
  return merged;
}

/** Makes a function that finds, in any text, the words that `filter` counts as matches on `page`. Spans come in order. */
export async function wordFinder(
  page: Page,
  filter: FilterOf<'bm25' | 'cosine'>,
  stemmers: LoadStemmer,
): Promise<(text: string) => Span[]> {
  const { lexicon } = await pageText(page, new Pace(), stemmers, filter.type === 'bm25' ? filter : {});
  const query = queryOf(filter, page, lexicon);
  const wanted = new Set(query.concepts.flatMap((concept) => [...concept.sure]));
  const phrases = [...query.phrases, ...query.runs];
  return (text) => {
    const spans = phrases.length > 0 ? findPhrases(text, phrases) : [];
    forEachWord(text, (written, start) => {
      const terms = lexicon.words.get(written)?.terms ?? lexicon.termsIn(written);
      if (terms.some((term) => wanted.has(term))) spans.push([start, start + written.length]);
    });
    return merge(spans);
  };
}
