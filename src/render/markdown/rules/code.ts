import type { TreeElement } from '../../../page/tree.ts';
import { textOf } from '../../element.ts';
import { asBlock, type BlockRule, type SpanRule } from '../rule.ts';

function fenceFor(text: string, shortest: number): string {
  let length = shortest;
  if (text.includes('`')) for (const [run] of text.matchAll(/`+/g)) length = Math.max(length, run.length + 1);
  return '`'.repeat(length);
}

export const codeSpan: SpanRule = (_, { source, inTable }) => {
  const text = textOf(source);
  // In a table, parsers disagree on a backslash before a pipe.
  if (inTable && text.includes('\\|'))
    return `<code>${text.replace(/[!-/:-@[-`{-~]/g, (mark) => `&#${mark.charCodeAt(0)};`)}</code>`;
  const fence = fenceFor(text, 1);
  const pad = /^`|`$|^ .* $/.test(text) ? ' ' : '';
  return fence + pad + (inTable ? text.replaceAll('|', '\\|') : text) + pad + fence;
};

export const codeBlock: BlockRule = (_, { source }) => {
  const code = source.children[0] as TreeElement;
  const text = textOf(code);
  const fence = fenceFor(text, 3);
  return asBlock(`${fence}${code.attributes.class?.replace('language-', '') ?? ''}\n${text}\n${fence}`);
};
