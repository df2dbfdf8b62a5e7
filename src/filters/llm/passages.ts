import { visitInlines } from '../../page/inline.ts';
import type { Block, BlockKind, Page } from '../../page/page.ts';
import { headingsOver } from '../query/sections.ts';

/** All that a model is told about a block: no markup, no link targets and nothing of the page's address. */
export interface PromptBlock {
  kind: BlockKind;
  text: string;
  /** The headings above it, outermost first. */
  headings: string[];
}

export function toPassages(blocks: Block[], page: Page): PromptBlock[] {
  return blocks.map((block) => ({
    kind: block.kind,
    text: passageText(block),
    headings: headingsOver(block, page)
      .reverse()
      .map(({ text }) => text),
  }));
}

/** An image is known by its description. */
export function passageText(block: Block): string {
  if (block.text) return block.text;
  const alts: string[] = [];
  visitInlines(block, (item) => item.type === 'image' && alts.push(item.alt));
  return alts.join(' ').trim();
}
