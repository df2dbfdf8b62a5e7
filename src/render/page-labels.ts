import type { Block } from '../page/page.ts';
import { sayInCopy } from '../page/say.ts';
import type { TreeElement } from '../page/tree.ts';
import { element } from './element.ts';

/** What names the pages of a PDF's `blocks`, by the block that it goes before: wherever the page changes. */
export function pageLabels(blocks: Block[]): Map<Block, TreeElement> {
  const labels = new Map<Block, TreeElement>();
  let named = '';
  for (let at = 0; at < blocks.length; at++) {
    const block = blocks[at] as Block;
    // A heading over a passage may be from many pages before it.
    if (!block.page || (block.kind === 'heading' && blocks[at + 1]?.heading === block.id)) continue;
    // A table is written in one piece.
    while (block.cells && blocks[at + 1]?.box === block.box) at++;
    const { page, lastPage = page } = blocks[at] as Block;
    const text =
      lastPage === block.page
        ? sayInCopy('pdfLabelPage', String(page))
        : sayInCopy('pdfLabelPages', String(block.page), String(lastPage));
    if (text !== named) labels.set(block, element('p', [element('em', [text])]));
    named = text;
  }
  return labels;
}
