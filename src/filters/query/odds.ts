import type { Rating } from '../../page/model.ts';
import type { Block, Page } from '../../page/page.ts';
import { type PromptBlock, toPassages } from '../llm/passages.ts';
import type { WordSearch } from './bm25.ts';
import { PAPER_SHARPNESS, weighCues } from './paper.ts';
import paperWeights from './paper-weights.json' with { type: 'json' };
import type { Ranking } from './rank.ts';
import { titleHeadings } from './sections.ts';

/** Has the model rate passages against the query. Only the reading of the whole page reports progress. */
export type Read = (passages: PromptBlock[], isWholePage?: boolean) => Promise<Rating[]>;

export interface Weighed {
  /** The logarithm of each block's chance to be the answer, up to a constant. */
  odds: number[];
  ratings: Rating[];
}

const ON_PAGE = { words: 2.75, rating: 0.125, headings: 0.05, opensSection: 0.47, bestSentence: 0.105 };
/** The model was trained on short questions of fact. It reads those better than a person's account of their case. */
const TRUST_IN_PLAIN_QUESTION = 1.55;
/** This many passages are read again, a sentence at a time. */
const FINALISTS = 4;
const MAX_SENTENCES = 12;
/** For a heading with no words, which is not rated. */
const LOWEST_RATING = -12;

/** The title stands over every passage, so it would only take the model's attention from the rest. */
export function passagesOf(blocks: Block[], page: Page): PromptBlock[] {
  const titles = new Set([...titleHeadings(blocks, page)].map((id) => page.blocks[id]?.text));
  return toPassages(blocks, page).map((passage) =>
    titles.has(passage.headings[0]) ? { ...passage, headings: passage.headings.slice(1) } : passage,
  );
}

const bare = (text: string): PromptBlock => ({ kind: 'paragraph', text, headings: [] });
const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

/** Among the best passages, one that answers in a single sentence gains on one that has the words here and there. */
async function sentenceGains({ odds, ratings }: Weighed, passages: PromptBlock[], read: Read): Promise<number[]> {
  const finalists = [...odds.keys()]
    .filter((position) => Number.isFinite(odds[position]))
    .sort((a, b) => (odds[b] as number) - (odds[a] as number))
    .slice(0, FINALISTS);
  const segmenter = new Intl.Segmenter('en', { granularity: 'sentence' });
  const gains = new Map<number, number>();
  for (const position of finalists) {
    const sentences = Array.from(segmenter.segment(passages[position]?.text.slice(0, 4000) ?? ''));
    if (sentences.length > MAX_SENTENCES) continue;
    const rated = await read(sentences.map(({ segment }) => bare(segment.trim())));
    const gain = Math.max(...rated.map(({ relevance }) => relevance)) - (ratings[position] as Rating).relevance;
    if (Number.isFinite(gain)) gains.set(position, gain);
  }
  const usual = mean([...gains.values()]);
  return odds.map((_, position) => (gains.get(position) ?? usual) - usual || 0);
}

export async function weighOnPage(
  { blocks, scores, query }: WordSearch,
  passages: PromptBlock[],
  read: Read,
): Promise<Weighed> {
  const paths = passages.map(({ kind, headings }) => (kind === 'heading' ? '' : headings.join(' - ')));
  const distinct = [...new Set(paths)];
  const ratings = await read([...passages, ...distinct.map(bare)], true);
  const ofPaths = new Map(ratings.splice(passages.length).map(({ relevance }, at) => [distinct[at], relevance]));
  // Passages under no heading are neither helped nor hurt.
  ofPaths.set('', mean([...ofPaths.values()].filter(Number.isFinite)) || 0);
  const trust = query.isPlainQuestion ? TRUST_IN_PLAIN_QUESTION : 1;
  const odds = blocks.map(({ id, heading }, position) => {
    const path = paths[position] as string;
    const beyondWords =
      ON_PAGE.rating * (ratings[position] as Rating).relevance +
      ON_PAGE.headings * Math.max(ofPaths.get(path) as number, LOWEST_RATING) +
      ON_PAGE.opensSection * Number(path !== '' && heading === id - 1);
    return ON_PAGE.words * (scores[position] as number) + trust * beyondWords;
  });
  const gains = await sentenceGains({ odds, ratings }, passages, read);
  return { odds: odds.map((each, at) => each + trust * ON_PAGE.bestSentence * (gains[at] as number)), ratings };
}

export async function weighInPaper(ranking: Ranking, passages: PromptBlock[], read: Read): Promise<Weighed> {
  const ratings = await read(passages, true);
  const cues = weighCues(ranking, paperWeights.withModel);
  return {
    odds: ratings.map(({ evidence }, at) => PAPER_SHARPNESS.withModel * (evidence + (cues[at] as number))),
    ratings,
  };
}
