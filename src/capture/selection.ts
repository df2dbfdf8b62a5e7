import type { PageReader } from './page-reader.ts';
import type { Reading } from './reading.ts';
import { safely } from './unshadow.ts';
import type { Visitor } from './walk.ts';

function composedPath(start: Node): Set<Node> {
  const path = new Set<Node>();
  for (let node: Node | null = start; node; ) {
    path.add(node);
    const safe: Element = node.nodeType === 3 ? (node as Element) : safely(node as Element);
    node =
      safe.assignedSlot ??
      safe.parentNode ??
      (node as ShadowRoot).host ??
      (node as Document).defaultView?.frameElement ??
      null;
  }
  return path;
}

/** Passes on to `reader` only what lies inside a range, and the elements around that. */
export function selectionReader(range: Range, reader: PageReader, { structure }: Reading): Visitor {
  const { startContainer, startOffset, endContainer, endOffset } = range;
  const first = startContainer.nodeType === 3 ? startContainer : startContainer.childNodes[startOffset];
  const last = endContainer.nodeType === 3 ? endContainer : endContainer.childNodes[endOffset - 1];
  const startPath = composedPath(first ?? startContainer);
  const endPath = composedPath(last ?? endContainer);
  const open: Node[] = [];
  let inside = false;
  let finished = false;

  /** Whether anything selected can lie in this node. */
  function arrive(node: Node): boolean {
    if (node === first) inside = true;
    if (!last && node === endContainer) finished = true;
    return !finished && (inside || startPath.has(node));
  }

  function depart(node: Node): void {
    if (startPath.has(node)) inside = true;
    if (endPath.has(node)) finished = true;
  }

  return {
    text(node) {
      const [from, to] = [node === startContainer ? startOffset : 0, node === endContainer ? endOffset : undefined];
      if (arrive(node)) reader.text(node, node.data.slice(from, to));
      depart(node);
    },
    enter(node, element, tag) {
      const isSelected = arrive(node);
      if (!isSelected && tag === 'li') structure.countItem(element);
      const children = isSelected ? reader.enter(node, element, tag) : undefined;
      if (children === undefined) depart(node);
      else open.push(node);
      return children;
    },
    leave() {
      reader.leave();
      depart(open.pop() as Node);
    },
  };
}
