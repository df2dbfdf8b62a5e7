import { asBlock, type BlockRule, hang, type SpanRule } from '../rule.ts';

export const footnoteMark: SpanRule = (_, { source }) => `[^${source.attributes['data-footnote']}]`;

export const footnote: BlockRule = (content, { source }) =>
  asBlock(`[^${source.attributes['data-footnote']}]: ${hang(content, 4)}`);
