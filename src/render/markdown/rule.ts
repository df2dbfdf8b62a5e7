import type { TreeElement } from '../../page/tree.ts';
import type { Citations } from './citations.ts';
import type { WriterNode } from './node.ts';

/** How one kind of block is written. `content` is its children's Markdown. */
export type BlockRule = (content: string, node: WriterNode) => string;

/** An element inside a line of text. */
export interface Span {
  source: TreeElement;
  /** The span or block that it is in, and its place there. */
  parent: Span | undefined;
  index: number;
  /** Its children, with their text escaped. */
  parts: TreeElement['children'];
  inTable: boolean;
  citations: Citations | undefined;
}

export type SpanRule = (content: string, span: Span) => string;

export function asBlock(content: string): string {
  return `\n\n${content}\n\n`;
}

/** Indents every line but the first, leaving blank ones blank. */
export function hang(content: string, width: number): string {
  const text = content.trim();
  return text.includes('\n') ? text.replace(/\n(?=[^\n])/g, `\n${' '.repeat(width)}`) : text;
}
