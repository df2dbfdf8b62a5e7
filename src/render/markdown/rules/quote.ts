import { asBlock, type BlockRule } from '../rule.ts';

export const quote: BlockRule = (content, { source }) => {
  const kind = source.attributes['data-callout'];
  const opensWithText = typeof source.children[0] === 'object' && source.children[0].tag === 'p';
  const lines = `${kind ? `[!${kind}]\n${opensWithText ? '' : '\n'}` : ''}${content.trim()}`.split('\n');
  return asBlock(lines.map((line) => (line ? `> ${line}` : '>')).join('\n'));
};
