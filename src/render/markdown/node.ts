import type { TreeElement } from '../../page/tree.ts';

/** A block of the tree, with its place among the others. */
export class WriterNode {
  childNodes: WriterNode[] = [];
  readonly parentNode: WriterNode | undefined;
  readonly index: number;
  readonly source: TreeElement;
  readonly inTable: boolean;
  /** For a block of text, its content as Markdown, which Turndown need not walk. */
  line: string | undefined = undefined;

  constructor(source: TreeElement, parent: WriterNode | undefined, index: number) {
    this.source = source;
    this.parentNode = parent;
    this.index = index;
    this.inTable = source.tag === 'table' || (parent?.inTable ?? false);
  }

  sibling(offset: number): WriterNode | undefined {
    return this.parentNode?.childNodes[this.index + offset];
  }
}

const TEXT_BLOCKS = new Set(['p', 'h1', 'h2', 'h3', 'h4', 'h5', 'h6', 'figcaption', 'td', 'th']);

/** The blocks of a tree. Those that hold text are added to `textBlocks`, in order. */
export function writerTree(source: TreeElement, textBlocks: WriterNode[], parent?: WriterNode, index = 0): WriterNode {
  const node = new WriterNode(source, parent, index);
  if (TEXT_BLOCKS.has(source.tag)) textBlocks.push(node);
  else if (source.tag !== 'pre' && source.tag !== 'div')
    node.childNodes = source.children.map((child, at) => writerTree(child as TreeElement, textBlocks, node, at));
  return node;
}
