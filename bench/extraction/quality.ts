import { PAGE_TYPES, type Sample } from './samples.ts';
import { lostShare, mean, pooledF1, snippetScore, wordScore, wordsOf } from './score.ts';

/** What a system gave for a page, as a reader sees it. */
export interface Output {
  sample: Sample;
  text: string;
}

const LOSSY = 0.1;

/** The news is labelled by country, not by language. */
function isEnglish(text: string): boolean {
  const words = wordsOf(text);
  return words.filter((word) => word === 'the').length > 0.02 * words.length;
}

/** Word F1 on WCXB, overall and by type of page; and every other figure of a system's quality. */
export function qualityOf(outputs: Output[]): { byType: Record<string, number>; others: Record<string, number> } {
  const scored = outputs
    .filter(({ sample }) => sample.reference)
    .map(({ sample, text }) => ({ ...sample, text, f1: wordScore(text, sample.reference).f1 }));
  const f1Of = (set: Sample['set'], kind?: string): number =>
    mean(scored.filter((page) => page.set === set && (!kind || page.kind === kind)).map(({ f1 }) => f1));
  const wcxb = scored.filter(({ set }) => set === 'wcxb');
  const languages = new Set(scored.filter(({ set }) => set === 'old-news').map(({ kind }) => kind));
  const english = scored.filter(({ set, reference }) => set === 'world-news' && isEnglish(reference));
  const multilingual = outputs.filter(({ sample }) => sample.set === 'multilingual');
  return {
    byType: {
      all: f1Of('wcxb'),
      ...Object.fromEntries(Object.keys(PAGE_TYPES).map((kind) => [kind, f1Of('wcxb', kind)])),
    },
    others: {
      'under 0.5': mean(wcxb.map(({ f1 }) => Number(f1 < 0.5))),
      'lose a tenth': mean(wcxb.map(({ text, reference }) => Number(lostShare(text, reference) >= LOSSY))),
      multilingual: pooledF1(multilingual.map(({ text, sample }) => snippetScore(text, sample))),
      'world news': f1Of('world-news'),
      'its English pages': mean(english.map(({ f1 }) => f1)),
      'old news': f1Of('old-news'),
      ...Object.fromEntries([...languages].sort().map((language) => [language, f1Of('old-news', language)])),
    },
  };
}

export const rounded = (figures: Record<string, number>): Record<string, string> =>
  Object.fromEntries(Object.entries(figures).map(([name, figure]) => [name, figure.toFixed(3)]));
