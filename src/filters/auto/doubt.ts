import type { Block } from '../../page/page.ts';
import { sayCount } from '../../page/say.ts';
import type { Doubt } from '../../page/verdict.ts';
import type { Decision } from './decision.ts';
import { hostOf } from './invariants/flow.ts';
import { isMostlyLinks, isSample } from './invariants/signs.ts';
import { MIN_PARAGRAPH_SIZE } from './text-shape.ts';

/** A block is in doubt from this share of the cut-off up. */
const DOUBTFUL = 0.55;
/** A reader would miss text that runs straight on from what is kept, so less is enough there. */
const DOUBTFUL_RUNNING_ON = 0.15;
/** Less than this would make a warning of many ordinary pages. */
const MIN_SIZE = 400;
const MIN_SHARE = 0.1;
const CHARS_QUOTED = 50;

function quote({ text }: Block): string {
  const characters = [...text.slice(0, 2 * CHARS_QUOTED).replace(/\s+/g, ' ')];
  return characters.length > CHARS_QUOTED
    ? `${characters.slice(0, CHARS_QUOTED).join('').trimEnd()}…`
    : characters.join('');
}

/** What was dropped from among the content by a narrow margin, if there is enough of it to be missed. */
export function doubtOf(decision: Decision): Doubt | undefined {
  const { survey, chances, cutOff } = decision;
  const near: Block[] = [];
  for (const block of decision.undecided()) {
    const { id } = block;
    if ((chances[id] as number) < DOUBTFUL_RUNNING_ON * cutOff) continue;
    const isPassage = (isSample(block) || (survey.sizes[id] as number) >= MIN_PARAGRAPH_SIZE) && !isMostlyLinks(block);
    const runsOn = decision.kept[id - 1] || near.at(-1)?.id === id - 1;
    const least = (runsOn ? DOUBTFUL_RUNNING_ON : DOUBTFUL) * cutOff;
    if (isPassage && id > survey.title && (chances[id] as number) >= least) near.push(block);
  }
  if (near.length === 0) return undefined;
  const kept = decision.keptSizes();
  const doubtful = near.filter((block) => hostOf(decision, kept, block));
  const size = doubtful.reduce((sum, { id }) => sum + (survey.sizes[id] as number), 0);
  if (size < Math.max(MIN_SIZE, MIN_SHARE * kept.all)) return undefined;

  return {
    blocks: doubtful.map(({ id }) => id),
    problem: {
      code: 'dropped-in-doubt',
      message: sayCount('droppedInDoubt', doubtful.length, quote(doubtful[0] as Block)),
      missing: sayCount('missingInDoubt', doubtful.length),
    },
  };
}
