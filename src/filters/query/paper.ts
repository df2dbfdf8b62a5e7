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
  return blocks.map(({ text, heading }, position) => ({
    length: Math.log(20 + Math.min(text.length, 1000)),
    numbers: Math.log1p(Math.min(text.match(NUMBER)?.length ?? 0, 30)),
    names: Math.log1p(Math.min(text.match(NAME)?.length ?? 0, 30)),
    authorsSpeak: Number(AUTHORS.test(text)),
    placeInSection: Math.log(places[position] || 1),
    sectionSize: Math.log(Math.min(sizes.get(heading) || 1, 30)),
    offCentre: (position / blocks.length - 0.5) ** 2,
  }));
}

type Marks = ReturnType<typeof marksOf>[number];
export type Cues = Marks & Record<'words' | 'firstMentions' | 'secondary', number>;

const known = new WeakMap<Block[], Marks[]>();

/** A paper speaks of one subject throughout, so a passage's place and detail tell more there than elsewhere. */
export function paperCues({ blocks, scores, firstMentions, secondary }: Ranking): Cues[] {
  const marks = known.get(blocks) ?? marksOf(blocks);
  known.set(blocks, marks);
  return marks.map((each, position) => ({
    words: scores[position] as number,
    firstMentions: firstMentions[position] as number,
    secondary: Number(secondary[position]),
    ...each,
  }));
}

/** The weights in paper-weights.json come from scripts/train/search.ts. */
export function weigh(cues: Cues, weights: Cues): number {
  let sum = 0;
  for (const name in weights) sum += cues[name as keyof Cues] * weights[name as keyof Cues];
  return sum;
}
