import { visitInlines } from '../../page/inline.ts';
import type { Block } from '../../page/page.ts';
import type { Survey } from './survey.ts';

const MIN_TERMS = 4;
const MIN_SHARE_WITH_CODE = 0.15;

function holdsCode(block: Block): boolean {
  let found = false;
  visitInlines(block, (item) => {
    found ||= item.type === 'code';
  });
  return found;
}

/** An API reference defines terms and is dense with code. To the model, its run of like entries can look like posts or wares. */
export function isReference({ page, judged }: Survey): boolean {
  const { blocks } = page;
  let terms = 0;
  for (let at = 0; at < judged.length; at++) if ((blocks[judged[at] as number] as Block).kind === 'term') terms++;
  return (
    terms >= MIN_TERMS &&
    judged.filter((id) => holdsCode(blocks[id] as Block)).length >= MIN_SHARE_WITH_CODE * judged.length
  );
}
