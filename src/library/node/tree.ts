/** Gives a node a property that a browser's would have. */
export function define(target: object, name: string | symbol, value: unknown): void {
  Object.defineProperty(target, name, { value, configurable: true });
}

/** The node after `node` in the order of the source, as long as that is under `root`. */
export function nextIn(root: Node, node: Node): Node | null {
  let next: Node | null = node.firstChild;
  for (let at: Node | null = node; !next && at && at !== root; at = at.parentNode) next = at.nextSibling;
  return next;
}

function listElements(root: Node): Element[] {
  const elements: Element[] = [];
  for (let node = nextIn(root, root); node; node = nextIn(root, node))
    if (node.nodeType === 1) elements.push(node as Element);
  return elements;
}

const lists = new WeakMap<Node, { madeAt: number; elements: Element[] }>();

/** The elements under a document or a shadow root, in order. A document's list is kept until its tree changes. */
export function elementsIn(root: Node & { modclock?: number }): readonly Element[] {
  const madeAt = root.modclock;
  if (!madeAt) return listElements(root);
  const known = lists.get(root);
  if (known?.madeAt === madeAt) return known.elements;
  const elements = listElements(root);
  lists.set(root, { madeAt, elements });
  return elements;
}

/** Those of shadow roots too. */
export function allElementsIn(document: Document): Element[] {
  const elements = [...elementsIn(document)];
  for (const { shadowRoot } of elements)
    for (const inner of shadowRoot ? elementsIn(shadowRoot) : []) elements.push(inner);
  return elements;
}
