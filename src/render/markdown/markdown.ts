import TurndownService from 'turndown';
import type { Reference } from '../../page/clip.ts';
import type { TreeElement } from '../../page/tree.ts';
import { Citations } from './citations.ts';
import { elementsOf } from './elements.ts';
import { writeLine } from './line.ts';
import { type WriterNode, writerTree } from './node.ts';
import { asBlock, type BlockRule } from './rule.ts';
import { codeBlock } from './rules/code.ts';
import { footnote } from './rules/footnote.ts';
import { writeAddress } from './rules/link.ts';
import { item, list } from './rules/list.ts';
import { displayFormula } from './rules/math.ts';
import { quote } from './rules/quote.ts';
import { tableRules } from './rules/table.ts';
import { heading, paragraph, thematicBreak } from './rules/text.ts';

type Tag = keyof HTMLElementTagNameMap;

const RULES: Record<string, [Tag[], BlockRule]> = {
  paragraph: [['p', 'figcaption'], paragraph],
  heading: [['h1', 'h2', 'h3', 'h4', 'h5', 'h6'], heading],
  thematicBreak: [['hr'], thematicBreak],
  code: [['pre'], codeBlock],
  formula: [['div'], displayFormula],
  list: [['ul', 'ol'], list],
  item: [['li'], (content, node) => (node.source.attributes['data-footnote'] ? footnote : item)(content, node)],
  quote: [['blockquote'], quote],
  ...Object.fromEntries(Object.entries(tableRules).map(([tag, rule]) => [tag, [[tag], rule]])),
};

const LINES_PER_STEP = 256;

/** Has Turndown walk the blocks, apply each one's rule, and join them. */
function joinBlocks(root: WriterNode): string {
  const { holder, nodes } = elementsOf(root);
  let written = 0;
  const replacementBy =
    (rule: BlockRule) =>
    (content: string): string => {
      const node = nodes[written++] as WriterNode;
      return rule(node.childNodes.length > 0 ? content : (node.line ?? ''), node);
    };
  let whole = '';
  // Turndown trims its result with a pattern that is quadratic in a run of spaces, so the text is taken before that.
  const takeWhole: BlockRule = (content, node) => {
    if (node !== root) return asBlock(content);
    whole = content;
    return '';
  };
  const turndown = new TurndownService({ defaultReplacement: replacementBy(takeWhole) });
  for (const [name, [filter, rule]] of Object.entries(RULES))
    turndown.addRule(name, { filter, replacement: replacementBy(rule) });
  turndown.turndown(holder);
  return whole;
}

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
    this.root = writerTree(tree, this.textBlocks);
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
    const body = joinBlocks(this.root)
      .replace(/^[\t\r\n]+/, '')
      .trimEnd();
    const references = this.citations?.references ?? [];
    const addresses = references.map(({ number, url }) => `[${number}]: ${writeAddress(url)}`).join('\n');
    return { markdown: `${body}${addresses ? `\n\n${addresses}` : ''}\n`, references };
  }
}

export function toMarkdown(tree: TreeElement, cite: boolean): Written {
  return new MarkdownWriter(tree, cite).finish();
}
