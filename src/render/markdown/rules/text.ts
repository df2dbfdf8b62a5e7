import { asBlock, type BlockRule, type SpanRule } from '../rule.ts';
import { startsTightly } from './list.ts';

export const paragraph: BlockRule = (content, node) =>
  node.parentNode?.source.tag === 'li' && startsTightly(node.sibling(1)) ? `\n\n${content}` : asBlock(content);

export const heading: BlockRule = (content, { source }) =>
  asBlock(`${'#'.repeat(Number(source.tag[1]))} ${content.replaceAll('  \n', ' ')}`);

export const thematicBreak: BlockRule = (_, node) => asBlock(node.parentNode?.source.tag === 'li' ? '___' : '---');

export const lineBreak: SpanRule = (_, { parent, index, inTable }) => {
  const previous = parent?.parts[index - 1];
  return inTable ? '<br>' : typeof previous === 'object' && previous.tag === 'br' ? '\\\n' : '  \n';
};
