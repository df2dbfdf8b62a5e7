import type { Block, Box } from '../../../page/page.ts';
import type { BoxFacts } from '../boxes.ts';
import type { Decision } from '../decision.ts';
import { hasUnlinkedWords } from './links.ts';

const MIN_SIGNATURE_CHANCE = 0.1;

/** In a manual, a heading with both links and words of its own is a signature, and an entry in itself. */
function isSignature({ type, chances }: Decision, block: Block): boolean {
  const { id, kind, linkChars } = block;
  const isPartlyLinked = linkChars > 0 && hasUnlinkedWords(block);
  return type === 'docs' && kind === 'heading' && isPartlyLinked && (chances[id] as number) >= MIN_SIGNATURE_CHANCE;
}

/** Any other heading, term or card title stays exactly when what it introduces does. */
export function mendHeadings(decision: Decision): void {
  const { blocks, boxes, kept, survey, chances, settled } = decision;
  const { judged, facts } = survey;
  const listsThings = decision.type === 'listing' || decision.type === 'collection';
  for (let at = judged.length - 1; at >= 0; at--) {
    const id = judged[at] as number;
    const block = blocks[id] as Block;
    const { kind } = block;
    if ((kind !== 'heading' && kind !== 'term') || settled[id]) continue;
    const { isMenu, larger } = facts[block.box] as BoxFacts;
    if (isMenu) continue;
    if (isSignature(decision, block)) {
      kept[id] = 1;
      continue;
    }
    let scope = boxes[larger] as Box;
    // A heading in a header of its own, with a date or a byline, introduces what follows that header.
    if (scope.end - id <= 3 && !kept[id + 1]) scope = boxes[(facts[larger] as BoxFacts).larger] as Box;
    let introduces = -1;
    for (let next = id + 1; next < scope.end && next < id + 40 && introduces < 0; next++) {
      const other = blocks[next] as Block;
      if (other.level && other.level <= (block.level ?? 6)) break;
      if (kept[next] && other.text) introduces = next;
    }
    const isDirect = introduces >= 0 && blocks.slice(id + 1, introduces).every((other) => other.text.length < 40);
    if (
      isDirect &&
      introduces - id <= 4 &&
      (chances[id] as number) >= (decision.isSimple || decision.type === 'docs' ? 0.02 : 0.15)
    )
      kept[id] = 1;
    else if (introduces < 0 && block.level && !listsThings && !kept[id + 1] && block.text.length < 80) kept[id] = 0;
  }
  if (survey.title >= 0) decision.set(survey.title, survey.title + 1, true);
}
