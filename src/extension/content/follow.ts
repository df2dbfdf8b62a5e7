import type { BlockId } from '../../page/page.ts';
import type { View } from './view.ts';

/** The block of a later view that begins at the same place on the page. */
export function followBlock(last: View, id: BlockId, { page, live }: View): BlockId | undefined {
  const [opening] = last.live.textSpans(id);
  const element = last.live.element(id);
  return page.blocks.find((block) => {
    if (live.element(block.id) !== element) return false;
    const [span] = live.textSpans(block.id);
    return span?.node === opening?.node && span?.start === opening?.start;
  })?.id;
}
