import type { TreeElement, TreeNode } from '../../page/tree.ts';
import type { Citations } from './citations.ts';
import { escapeText, type Hazards, hazardsIn } from './escape.ts';
import type { Span, SpanRule } from './rule.ts';
import { codeSpan } from './rules/code.ts';
import { emphasis, script } from './rules/emphasis.ts';
import { footnoteMark } from './rules/footnote.ts';
import { image, link } from './rules/link.ts';
import { inlineFormula } from './rules/math.ts';
import { lineBreak } from './rules/text.ts';

/** These write the element's content themselves, or have none. */
const VERBATIM = new Map<string, SpanRule>([
  ['code', codeSpan],
  ['span', inlineFormula],
  ['img', image],
  ['br', lineBreak],
]);
const WRAPPING = new Map<string, SpanRule>([
  ['a', link],
  ['strong', emphasis],
  ['em', emphasis],
  ['del', emphasis],
  ['sub', script],
  ['sup', script],
]);

function contentOf(span: Span, hazards: Hazards, inLink: boolean): string {
  const { source, inTable, citations } = span;
  const { children } = source;
  const isTextBlock = !span.parent;
  // A rule looks at the text beside its element, so all of that is escaped first.
  const parts = children.map((child, index): TreeNode => {
    if (typeof child !== 'string') return child;
    const before = index > 0 ? (children[index - 1] as TreeElement) : undefined;
    const after = index + 1 < children.length ? (children[index + 1] as TreeElement) : undefined;
    return escapeText(child, hazards, { before, after, parent: source, isTextBlock, inLink, inTable });
  });
  span.parts = parts;
  let content = '';
  for (let index = 0; index < parts.length; index++) {
    const part = parts[index] as TreeNode;
    if (typeof part === 'string') {
      content += part;
      continue;
    }
    const { tag } = part;
    const inner: Span = { source: part, parent: span, index, parts: part.children, inTable, citations };
    const verbatim = tag === 'sup' && part.attributes['data-footnote'] ? footnoteMark : VERBATIM.get(tag);
    content += verbatim
      ? verbatim('', inner)
      : (WRAPPING.get(tag) as SpanRule)(contentOf(inner, hazards, inLink || tag === 'a'), inner);
  }
  return content;
}

/** The content of a paragraph, heading or cell as Markdown. */
export function writeLine(source: TreeElement, inTable: boolean, citations: Citations | undefined): string {
  const span: Span = { source, parent: undefined, index: 0, parts: source.children, inTable, citations };
  return contentOf(span, hazardsIn(source, inTable, !!citations), false);
}
