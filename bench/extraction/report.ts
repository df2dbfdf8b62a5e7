import { SYSTEM_IDS, SYSTEMS, type SystemId } from './extraction.ts';
import type { Measured } from './measure.ts';
import { qualityOf, rounded } from './quality.ts';
import { PAGE_TYPES } from './samples.ts';
import { bagOf, mean, renderedText, wordScore, wordsOf } from './score.ts';

const WORST_PAGES = 15;
const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
const folded = (text: string | undefined): string =>
  (text ?? '').toLowerCase().replace(/[‘’]/g, "'").replace(/[“”]/g, '"').replace(/\s+/g, ' ').trim();

export type Quality = Record<SystemId, Record<string, number>>;

function printRows(row: (id: SystemId) => Record<string, string>): void {
  console.table(Object.fromEntries(SYSTEM_IDS.map((id) => [SYSTEMS[id], row(id)])));
}

export function reportQuality(results: Measured[]): Quality {
  const figures = SYSTEM_IDS.map((id) => {
    const outputs = results.map((result) => ({ sample: result.sample, text: renderedText(result[id].markdown) }));
    return [id, qualityOf(outputs)] as const;
  });
  console.log('Word F1 on WCXB');
  console.table(Object.fromEntries(figures.map(([id, { byType }]) => [SYSTEMS[id], rounded(byType)])));
  console.log("Shares of WCXB's pages, snippet F1 on the multilingual set, and word F1 on news");
  console.table(Object.fromEntries(figures.map(([id, { others }]) => [SYSTEMS[id], rounded(others)])));
  for (const set of new Set(results.map(({ sample }) => sample.set))) {
    const doubts = results.filter(({ sample }) => sample.set === set).map(({ winnow }) => Number(!!winnow.isInDoubt));
    console.log(
      `Winnow says that it dropped something in doubt on ${percent(mean(doubts))} of ${doubts.length} ${set} pages`,
    );
  }
  return Object.fromEntries(figures.map(([id, { byType }]) => [id, byType])) as Quality;
}

export function reportMetadata(results: Measured[]): void {
  console.log(
    'Metadata exactly right, where labelled (case, spacing and the shape of quotation marks aside; dates by day)',
  );
  printRows((id) => {
    const right = (field: 'title' | 'author' | 'published', length?: number): string =>
      percent(
        mean(
          results
            .filter(({ sample }) => sample.set === 'wcxb' && sample[field])
            .map((result) =>
              Number(folded(result[id][field]).slice(0, length) === folded(result.sample[field]).slice(0, length)),
            ),
        ),
      );
    const typed = results.filter(({ sample }) => sample.set === 'wcxb');
    const type =
      id === 'winnow'
        ? percent(mean(typed.map((result) => Number(result[id].pageType === PAGE_TYPES[result.sample.kind]))))
        : '';
    return { title: right('title'), author: right('author'), date: right('published', 10), 'page type': type };
  });
}

/** The longest lines of `text` whose words are mostly missing from `other`. */
function linesNotIn(text: string, other: string): string {
  const bag = bagOf(wordsOf(other));
  const isMissing = (line: string): boolean => {
    const words = wordsOf(line);
    return words.filter((word) => !bag.has(word)).length > words.length / 4;
  };
  const lines = text
    .split('\n')
    .filter(isMissing)
    .sort((a, b) => b.length - a.length);
  return lines
    .slice(0, 2)
    .map((line) => JSON.stringify(line.trim().slice(0, 90)))
    .join(' ');
}

export function reportWorst(results: Measured[]): void {
  console.log("Winnow's worst pages");
  const scored = results
    .filter(({ sample }) => sample.reference)
    .map(({ sample, winnow }) => {
      const text = renderedText(winnow.markdown);
      return { sample, text, ...wordScore(text, sample.reference) };
    });
  for (const { sample, text, f1, precision, recall } of scored.sort((a, b) => a.f1 - b.f1).slice(0, WORST_PAGES)) {
    console.log(
      `${sample.id} ${sample.kind} F1 ${f1.toFixed(2)} precision ${precision.toFixed(2)} recall ${recall.toFixed(2)} ${sample.url}`,
    );
    console.log(
      `  wrongly kept: ${linesNotIn(text, sample.reference)}\n  wrongly dropped: ${linesNotIn(sample.reference, text)}`,
    );
  }
}
