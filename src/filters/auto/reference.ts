import { visitInlines } from '../../page/inline.ts';
import type { Block } from '../../page/page.ts';
import type { Survey } from './survey.ts';

const MIN_DEFINITIONS = 2;
const MIN_SHARE_WITH_CODE = 0.15;

function holdsCode(block: Block | undefined): boolean {
  let found = false;
  if (block)
    visitInlines(block, (item) => {
      found ||= item.type === 'code';
    });
  return found;
}

/** An API reference is dense with code, and defines its terms in code. To the model, its like entries can look like posts or wares. */
export function isReference({ page: { blocks }, judged }: Survey): boolean {
  let definitions = 0;
  for (let at = 0; at < judged.length; at++) {
    const id = judged[at] as number;
    if ((blocks[id] as Block).kind === 'term' && holdsCode(blocks[id + 1])) definitions++;
  }
  return (
    definitions >= MIN_DEFINITIONS &&
    judged.filter((id) => holdsCode(blocks[id])).length >= MIN_SHARE_WITH_CODE * judged.length
  );
}
