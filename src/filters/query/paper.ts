import type { Block } from '../../page/page.ts';
import type { Ranking } from './rank.ts';

/** Factors on the fitted odds, which by themselves keep more passages than a reader wants. */
export const PAPER_SHARPNESS = { byWords: 1.15, withModel: 1.1 };

const NUMBER = /(?<![\p{L}\d])\d+/gu;
const NAME = /[a-z,] [A-Z]/g;
const AUTHORS = /\b(?:we|our)\b/i;

/** What marks the passages in which a paper gives its own facts, whatever the question. */
function marksOf(blocks: Block[]) {
  const sizes = new Map<number, number>();
  const places = blocks.map(({ heading, kind }) => {
    sizes.set(heading, (sizes.get(heading) ?? 0) + Number(kind !== 'heading'));
    return sizes.get(heading) as number;
  });
  const counts = (pattern: RegExp): number[] =>
    blocks.map(({ text }) => Math.log1p(Math.min(text.match(pattern)?.length ?? 0, 30)));
  return {
    length: blocks.map(({ text }) => Math.log(20 + Math.min(text.length, 1000))),
    numbers: counts(NUMBER),
    names: counts(NAME),
    authorsSpeak: blocks.map(({ text }) => Number(AUTHORS.test(text))),
    placeInSection: places.map((place) => Math.log(place || 1)),
    sectionSize: blocks.map(({ heading }) => Math.log(Math.min(sizes.get(heading) || 1, 30))),
    offCentre: blocks.map((_, position) => (position / blocks.length - 0.5) ** 2),
  };
}

type Marks = ReturnType<typeof marksOf>;
type Cue = keyof Marks | 'words' | 'firstMentions' | 'secondary';

const known = new WeakMap<Block[], Marks>();

/** A paper speaks of one subject throughout, so a passage's place and detail tell more there than elsewhere. */
export function paperCues({ blocks, scores, firstMentions, secondary }: Ranking): Record<Cue, ArrayLike<number>> {
  const marks = known.get(blocks) ?? marksOf(blocks);
  known.set(blocks, marks);
  return { words: scores, firstMentions, secondary: secondary.map(Number), ...marks };
}

/** Adds up each block's cues. The weights in paper-weights.json come from scripts/train/search.ts. */
export function weighCues(ranking: Ranking, weights: Record<Cue, number>): number[] {
  const sums = ranking.blocks.map(() => 0);
  for (const [name, values] of Object.entries(paperCues(ranking))) {
    const weight = weights[name as Cue];
    for (let at = 0; at < sums.length; at++) sums[at] = (sums[at] as number) + weight * (values[at] as number);
  }
  return sums;
}
