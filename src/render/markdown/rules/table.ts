import type { WriterNode } from '../node.ts';
import { asBlock, type BlockRule } from '../rule.ts';

const ALIGNMENTS: Record<string, string> = { center: ':---:', right: '---:' };

function delimiterRow(cells: (WriterNode | undefined)[]): string {
  return `|${cells.map((cell) => ` ${ALIGNMENTS[cell?.source.attributes.align ?? ''] ?? '---'} |`).join('')}\n`;
}

const cell: BlockRule = (content) => (content ? ` ${content} |` : ' |');

export const tableRules: Record<string, BlockRule> = {
  td: cell,
  th: cell,
  tr: (content) => `|${content}\n`,
  thead: (content, node) => content + delimiterRow(node.childNodes[0]?.childNodes ?? []),
  tbody: (content) => content,
  table(content, { childNodes: [first] }) {
    if (first?.source.tag !== 'tbody') return asBlock(content);
    // GFM needs a header row, and promoting data to one would misstate the table.
    const width = first.childNodes.reduce((widest, row) => Math.max(widest, row.childNodes.length), 0);
    return asBlock(`|${' |'.repeat(width)}\n${delimiterRow(new Array(width).fill(undefined))}${content}`);
  },
};
