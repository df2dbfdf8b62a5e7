import type { Block } from '../../page/page.ts';
import { sayCount } from '../../page/say.ts';
import type { Doubt } from '../../page/verdict.ts';
import type { Candidate } from './candidate.ts';
import type { Decision } from './decision.ts';
import { hostOf } from './invariants/flow.ts';
import { isControl, isMostlyLinks, isSample } from './invariants/signs.ts';
import { isList } from './page-type.ts';
import { MIN_PARAGRAPH_SIZE } from './text-shape.ts';

/** Below this chance, a block is not in doubt. */
const MIN_CHANCE = 0.1;
/** Links are content only in a list, and a long menu has many with some chance. */
const MIN_CHANCE_OF_LINK = 0.2;
/** The content that the blocks in doubt are expected to hold. Less would make a warning of many ordinary pages. */
const MIN_EXPECTED_SIZE = 100;
const MIN_EXPECTED_SHARE = 0.05;
/** So much running text is reported however sure the model is. */
const MIN_SIZE_WHEN_SURE = 400;
const MIN_SHARE_WHEN_SURE = 0.25;
const CHARS_QUOTED = 50;

function quote({ text }: Block): string {
  const characters = [...text.slice(0, 2 * CHARS_QUOTED).replace(/\s+/g, ' ')];
  return characters.length > CHARS_QUOTED
    ? `${characters.slice(0, CHARS_QUOTED).join('').trimEnd()}…`
    : characters.join('');
}

const isPassage = ({ size, block }: Candidate): boolean =>
  (size >= MIN_PARAGRAPH_SIZE || isSample(block)) && !isMostlyLinks(block);

/** What was dropped from among the content, where no markup sets it apart, if there is enough of it to be missed. */
function doubtfulOf(decision: Decision): Candidate[] {
  const kept = decision.keptSizes();
  const dropped = decision
    .undecided()
    .filter((line) => line.id > decision.titleId && line.original === line && !isControl(line) && hostOf(line, kept));
  const passages = dropped.filter((line) => line.id < decision.column.end && isPassage(line));
  const size = passages.reduce((sum, { size }) => sum + size, 0);
  if (size >= Math.max(MIN_SIZE_WHEN_SURE, MIN_SHARE_WHEN_SURE * kept.all)) return passages;
  const near = dropped.filter(({ chance, block }) =>
    isMostlyLinks(block) ? isList(decision.type) && chance >= MIN_CHANCE_OF_LINK : chance >= MIN_CHANCE,
  );
  const expected = near.reduce((sum, { size, chance }) => sum + size * chance, 0);
  return expected >= Math.max(MIN_EXPECTED_SIZE, MIN_EXPECTED_SHARE * kept.all) ? near : [];
}

export function doubtOf(decision: Decision): Doubt | undefined {
  const doubtful = doubtfulOf(decision);
  const quoted = doubtful.find(isPassage) ?? doubtful[0];
  if (!quoted) return undefined;
  return {
    blocks: doubtful.map(({ id }) => id),
    problem: {
      code: 'dropped-in-doubt',
      message: sayCount('droppedInDoubt', doubtful.length, quote(quoted.block)),
      missing: sayCount('missingInDoubt', doubtful.length),
    },
  };
}
