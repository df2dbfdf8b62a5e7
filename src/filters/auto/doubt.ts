import type { Block, Box } from '../../page/page.ts';
import { sayCount } from '../../page/say.ts';
import type { Doubt } from '../../page/verdict.ts';
import type { Totals } from '../totals.ts';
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
const MIN_SHARE_WHEN_SURE = 0.25;
const CHARS_QUOTED = 50;

function quote({ text }: Block): string {
  const characters = [...text.slice(0, 2 * CHARS_QUOTED).replace(/\s+/g, ' ')];
  return characters.length > CHARS_QUOTED
    ? `${characters.slice(0, CHARS_QUOTED).join('').trimEnd()}…`
    : characters.join('');
}

/** The passages that were dropped from among the content, and that no markup sets apart from it. */
function droppedPassages(decision: Decision, kept: Totals): Block[] {
  const { title, sizes } = decision.survey;
  return decision
    .undecided()
    .filter(
      (block) =>
        block.id > title &&
        ((sizes[block.id] as number) >= MIN_PARAGRAPH_SIZE || isSample(block)) &&
        !isMostlyLinks(block) &&
        hostOf(decision, kept, block),
    );
}

function droppedNarrowly({ kept, chances, cutOff }: Decision, passages: Block[]): Block[] {
  const near: Block[] = [];
  for (const block of passages) {
    const { id } = block;
    const runsOn = kept[id - 1] || near.at(-1)?.id === id - 1;
    if ((chances[id] as number) >= (runsOn ? DOUBTFUL_RUNNING_ON : DOUBTFUL) * cutOff) near.push(block);
  }
  return near;
}

/** What was dropped from among the content, if there is enough of it to be missed. The surer the model, the more it takes. */
export function doubtOf(decision: Decision): Doubt | undefined {
  const { sizes, firstCopy } = decision.survey;
  const kept = decision.keptSizes();
  const passages = droppedPassages(decision, kept);
  if (passages.length === 0) return undefined;
  const comeTo = (blocks: Block[], share: number): boolean =>
    blocks.reduce((sum, { id }) => sum + (sizes[id] as number), 0) >= Math.max(MIN_SIZE, share * kept.all);
  const { end } = decision.boxes[decision.column] as Box;
  const inColumn = passages.filter(({ id }) => id < end && firstCopy[id] === id);
  const isMuch = comeTo(inColumn, MIN_SHARE_WHEN_SURE);
  const doubtful = isMuch ? inColumn : droppedNarrowly(decision, passages);
  if (!isMuch && !comeTo(doubtful, MIN_SHARE)) return undefined;
  return {
    blocks: doubtful.map(({ id }) => id),
    problem: {
      code: 'dropped-in-doubt',
      message: sayCount('droppedInDoubt', doubtful.length, quote(doubtful[0] as Block)),
      missing: sayCount('missingInDoubt', doubtful.length),
    },
  };
}
