import TurndownService from 'turndown';
import type { Reference } from '../../page/clip.ts';
import type { TreeElement } from '../../page/tree.ts';
import { Citations } from './citations.ts';
import { writeLine } from './line.ts';
import { WriterNode, writerTree } from './node.ts';
import { asBlock, type BlockRule } from './rule.ts';
import { codeBlock } from './rules/code.ts';
import { footnote } from './rules/footnote.ts';
import { writeAddress } from './rules/link.ts';
import { item, list } from './rules/list.ts';
import { displayFormula } from './rules/math.ts';
import { quote } from './rules/quote.ts';
import { tableRules } from './rules/table.ts';
import { heading, paragraph, thematicBreak } from './rules/text.ts';

const RULES = new Map<string, BlockRule>([
  ['p', paragraph],
  ['figcaption', paragraph],
  ...[1, 2, 3, 4, 5, 6].map((level) => [`h${level}`, heading] as const),
  ['hr', thematicBreak],
  ['pre', codeBlock],
  ['div', displayFormula],
  ['ul', list],
  ['ol', list],
  ['li', (content, node) => (node.source.attributes['data-footnote'] ? footnote : item)(content, node)],
  ['blockquote', quote],
  ...Object.entries(tableRules),
]);

const LINES_PER_STEP = 256;

/** Turndown tries its rules one by one, so it gets a single rule that looks ours up by tag. */
const turndown = new TurndownService().addRule('winnow', {
  filter: () => true,
  replacement: (content, element) => {
    const node = element as unknown as WriterNode;
    if (node.parentNode?.parentNode) return (RULES.get(node.source.tag) ?? asBlock)(node.line ?? content, node);
    // Turndown trims its result with a pattern that is quadratic in a run of spaces, so the root keeps the text.
    node.line = content;
    return '';
  },
});

export interface Written {
  markdown: string;
  references: Reference[];
}

/** Writes a tree in steps, between which a caller may pause. With `cite`, links become numbers, and their addresses a list at the end. */
export class MarkdownWriter {
  private readonly textBlocks: WriterNode[] = [];
  private readonly root: WriterNode;
  private readonly citations: Citations | undefined;
  private linesWritten = 0;

  constructor(tree: TreeElement, cite: boolean) {
    // Turndown gives its rules only what is inside the node that it is handed.
    const holder = new WriterNode(tree, undefined, 0);
    this.root = writerTree(tree, this.textBlocks, holder);
    holder.childNodes = [this.root];
    this.citations = cite ? new Citations() : undefined;
  }

  /** Gives whether there are more steps. */
  step(): boolean {
    const { textBlocks, citations, linesWritten } = this;
    const end = Math.min(linesWritten + LINES_PER_STEP, textBlocks.length);
    for (let index = linesWritten; index < end; index++) {
      const node = textBlocks[index] as WriterNode;
      node.line = writeLine(node.source, node.inTable, citations);
    }
    this.linesWritten = end;
    return end < textBlocks.length;
  }

  finish(): Written {
    while (this.step());
    turndown.turndown(this.root.parentNode as unknown as HTMLElement);
    const body = (this.root.line ?? '').replace(/^[\t\r\n]+/, '').trimEnd();
    const references = this.citations?.references ?? [];
    const addresses = references.map(({ number, url }) => `[${number}]: ${writeAddress(url)}`).join('\n');
    return { markdown: `${body}${addresses ? `\n\n${addresses}` : ''}\n`, references };
  }
}

export function toMarkdown(tree: TreeElement, cite: boolean): Written {
  return new MarkdownWriter(tree, cite).finish();
}
