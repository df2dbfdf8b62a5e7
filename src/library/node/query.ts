import { compile, type Options } from 'css-select';
import { isTraversal, parse } from 'css-what';
import { elementsIn, nextIn } from './tree.ts';

// Domino's own engine compiles a selector for each call, walks the whole tree for each part of a list, and knows
// neither `:is` nor `:scope`.

type Adapter = NonNullable<Options<Node, Element>['adapter']>;

interface Query {
  test(element: Element): boolean;
  /** The only tags that can match, if each part of the selector names one. */
  tags: Set<string> | undefined;
}

const MAX_QUERIES = 500;
const queries = new Map<string, Query>();

export function childrenOf(node: Node): Node[] {
  const children: Node[] = [];
  for (let child = node.firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

export const adapter: Adapter = {
  isTag: (node): node is Element => node.nodeType === 1,
  getAttributeValue: (element, name) => element.getAttribute(name) ?? undefined,
  hasAttrib: (element, name) => element.hasAttribute(name),
  getName: (element) => element.localName.toLowerCase(),
  getChildren: childrenOf,
  getParent: (element) => element.parentNode,
  getSiblings: (node) => (node.parentNode ? childrenOf(node.parentNode) : [node]),
  prevElementSibling: (node) => (node as Element).previousElementSibling,
  getText: (node) => (node.nodeType === 3 ? (node as Text).data : ''),
  removeSubsets: (nodes) => nodes,
};

function queryOf(selector: string, scope: Node): Query {
  const known = queries.get(selector);
  if (known) return known;
  const parts = parse(selector);
  const tags = parts.map((part) =>
    part.slice(part.findLastIndex(isTraversal) + 1).find((token) => token.type === 'tag'),
  );
  const isScoped = selector.includes(':scope');
  const options = { adapter, cacheResults: false, relativeSelector: false };
  const query = {
    tags: tags.every(Boolean) ? new Set(tags.map((tag) => tag?.name.toLowerCase() ?? '')) : undefined,
    test: compile<Node, Element>(parts, options, isScoped && scope.nodeType === 1 ? [scope] : undefined),
  };
  if (queries.size >= MAX_QUERIES) queries.clear();
  if (!isScoped) queries.set(selector, query);
  return query;
}

export const matches = (element: Element, selector: string): boolean => queryOf(selector, element).test(element);

/** The tags of a document's elements, which are quicker to go through than the elements. */
const tagLists = new WeakMap<readonly Element[], string[]>();

/** The first `limit` matches under a document or an element. */
export function select(root: Node, selector: string, limit = Infinity): Element[] {
  const { test, tags } = queryOf(selector, root);
  const found: Element[] = [];
  if (root.nodeType === 1) {
    for (let node = nextIn(root, root); node && found.length < limit; node = nextIn(root, node))
      if (node.nodeType === 1 && test(node as Element)) found.push(node as Element);
    return found;
  }
  const elements = elementsIn(root);
  if (selector === '*') return elements.slice(0, limit);
  const names = tagLists.get(elements) ?? elements.map(adapter.getName);
  tagLists.set(elements, names);
  for (let at = 0; at < elements.length && found.length < limit; at++)
    if ((!tags || tags.has(names[at] as string)) && test(elements[at] as Element)) found.push(elements[at] as Element);
  return found;
}
