import type { WriterNode } from '../node.ts';
import { asBlock, type BlockRule, hang } from '../rule.ts';

const MAX_NUMBER = 999_999_999;

/** Whether the node is a list that may follow a paragraph with no blank line. */
export function startsTightly(node: WriterNode | undefined): boolean {
  return node?.source.tag === 'ul' || (node?.source.tag === 'ol' && !node.source.attributes.start);
}

function markerOf({ parentNode, index }: WriterNode): string {
  const { tag, attributes } = (parentNode as WriterNode).source;
  const number = Number(attributes.start ?? 1) + index;
  if (tag !== 'ol') return '- ';
  return number >= 0 && number <= MAX_NUMBER ? `${number}. ` : '- ';
}

export const list: BlockRule = (content, node) => {
  const previous = node.sibling(-1)?.source.tag;
  // Markdown would join two numbered lists, and count on from the first.
  if (previous === 'ol' && node.source.tag === 'ol') return asBlock(`<!-- -->\n\n${content}`);
  const tight = node.parentNode?.source.tag === 'li' && previous === 'p' && startsTightly(node);
  return tight ? `\n${content}\n\n` : asBlock(content);
};

export const item: BlockRule = (content, node) => {
  const marker = markerOf(node);
  const checked = node.source.attributes['data-checked'];
  const task = checked && node.childNodes[0]?.source.tag === 'p' ? (checked === 'true' ? '[x] ' : '[ ] ') : '';
  return `${marker}${task}${hang(content, marker.length)}\n`;
};
