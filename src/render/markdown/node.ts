import type { TreeElement } from '../../page/tree.ts';

/**
 * The little of a DOM node that Turndown reads. With these the writer needs no document, and runs in a worker.
 * Capture has already settled white space, and with no `firstChild` Turndown skips its own pass over it.
 */
export class WriterNode {
  readonly nodeType = 1;
  /** Rules go by `source.tag`. Under this name, Turndown takes any node for a block that is never blank. */
  readonly nodeName = 'TABLE';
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

  cloneNode(): this {
    return this;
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
