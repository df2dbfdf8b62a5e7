import type { Block } from '../../page/page.ts';
import { sayCount } from '../../page/say.ts';
import type { Doubt } from '../../page/verdict.ts';
import type { Totals } from '../totals.ts';
import type { Candidate } from './candidate.ts';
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
function droppedPassages(decision: Decision, kept: Totals): Candidate[] {
  return decision.undecided().filter((candidate) => {
    const { id, size, block } = candidate;
    const isPassage = (size >= MIN_PARAGRAPH_SIZE || isSample(block)) && !isMostlyLinks(block);
    return id > decision.titleId && isPassage && hostOf(candidate, kept);
  });
}

function droppedNarrowly(passages: Candidate[], cutOff: number): Candidate[] {
  const near: Candidate[] = [];
  for (const passage of passages) {
    const { previous, chance } = passage;
    const runsOn = previous && (previous.isKept || near.at(-1) === previous);
    if (chance >= (runsOn ? DOUBTFUL_RUNNING_ON : DOUBTFUL) * cutOff) near.push(passage);
  }
  return near;
}

/** What was dropped from among the content, if there is enough of it to be missed. The surer the model, the more it takes. */
export function doubtOf(decision: Decision): Doubt | undefined {
  const kept = decision.keptSizes();
  const passages = droppedPassages(decision, kept);
  const comeTo = (some: Candidate[], share: number): boolean =>
    some.reduce((sum, { size }) => sum + size, 0) >= Math.max(MIN_SIZE, share * kept.all);
  const inColumn = passages.filter((passage) => passage.id < decision.column.end && passage.original === passage);
  const isMuch = comeTo(inColumn, MIN_SHARE_WHEN_SURE);
  const doubtful = isMuch ? inColumn : droppedNarrowly(passages, decision.cutOff);
  const [first] = doubtful;
  if (!first || !comeTo(doubtful, MIN_SHARE)) return undefined;
  return {
    blocks: doubtful.map(({ id }) => id),
    problem: {
      code: 'dropped-in-doubt',
      message: sayCount('droppedInDoubt', doubtful.length, quote(first.block)),
      missing: sayCount('missingInDoubt', doubtful.length),
    },
  };
}
