import TurndownService from 'turndown';
import type { WriterNode } from './node.ts';

let blank: Document | undefined;

/** Node has no DOM but the one that Turndown brings, which it shows to a rule. */
function documentOfTurndown(): Document {
  let own!: Document;
  const replacement = (_: string, { ownerDocument }: Node): string => {
    own = ownerDocument as Document;
    return '';
  };
  new TurndownService().addRule('peek', { filter: 'hr', replacement }).turndown('<hr>');
  return own;
}

function blankDocument(): Document {
  // A new document has no elements whose names could shadow `implementation`.
  return typeof Document === 'function' ? new Document().implementation.createHTMLDocument('') : documentOfTurndown();
}

/** A web worker has no DOM at all, so there the elements come from the same library as the caller's document. */
export function useDomOf(document: Document): void {
  if ('WorkerGlobalScope' in globalThis) blank ??= document.cloneNode(false) as Document;
}

export interface Elements {
  holder: HTMLElement;
  /** In the order in which Turndown comes to their rules: each after its children. */
  nodes: WriterNode[];
}

/**
 * An element for each block, in a document that loads and runs nothing. Capture has settled the white space, which
 * Turndown would do again, so the text stays with the nodes. A letter in its place keeps a block from seeming empty.
 */
export function elementsOf(root: WriterNode): Elements {
  blank ??= blankDocument();
  const document = blank;
  const nodes: WriterNode[] = [];
  const add = (parent: HTMLElement, node: WriterNode): void => {
    const element = document.createElement(node.source.tag);
    if (node.childNodes.length === 0) element.textContent = 'x';
    for (const child of node.childNodes) add(element, child);
    parent.appendChild(element);
    nodes.push(node);
  };
  const holder = document.createElement('div');
  add(holder, root);
  return { holder, nodes };
}
