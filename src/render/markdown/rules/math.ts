import { textOf } from '../../element.ts';
import type { WriterNode } from '../node.ts';
import { asBlock, type BlockRule, type Span, type SpanRule } from '../rule.ts';

/** Spaces mean nothing in TeX, and keep a reader without math support from finding tags and links in a formula. */
function inertTex({ source, inTable }: WriterNode | Span): string {
  let opens = false;
  const tex = textOf(source)
    .replace(/<(?=\S)|\](?=[([:])/g, '$& ')
    .replace(/`/g, '\\grave{}')
    .replace(/\\.|\$|\\$/g, (token) => {
      if (token !== '$') return token === '\\' ? '' : token === '\\|' && inTable ? '\\Vert ' : token;
      opens = !opens;
      return opens ? '\\(' : '\\)';
    });
  return (inTable ? tex.replaceAll('|', '\\vert ') : tex).trim();
}

export const inlineFormula: SpanRule = (_, span) => `$${inertTex(span)}$`;

export const displayFormula: BlockRule = (_, node) =>
  asBlock(`$$\n${inertTex(node).replace(/^(?:[#>=~<|]|[-+*][ -]|[-+*]$|\d+[.)] )/, '{}$&')}\n$$`);
