import { Pace } from '../page/pace.ts';
import { say } from '../page/say.ts';
import { MAX_DEPTH, MAX_NODES, tooLarge } from './limits.ts';
import { safely, unshadow } from './unshadow.ts';

/** Walks an element's children itself, in its own time, as they are drawn. */
export type Feed = () => Promise<WalkEnd>;

/** The first of a run of siblings, a list such as a slot's assigned nodes, or nothing. */
export type Children = Node | Node[] | null;

export interface Visitor {
  /** Called for every node that is no element, comments included. */
  text(node: Text): void;
  /** Gives the children to walk, after which `leave` follows; or `undefined` to pass the element by. */
  enter(node: Element, element: Element, tag: string): Children | Feed | undefined;
  leave(): void;
}

export interface WalkOptions {
  signal?: AbortSignal | undefined;
  /** Called each time a long walk lets the page run. */
  onProgress?: ((nodes: number) => void) | undefined;
}

/** `lost` is a walk in whose pause the page took away a node that it was to go on from. `fed` is one with a feed. */
export type WalkEnd = 'unbroken' | 'paused' | 'fed' | 'lost';

type Step = 'done' | 'more' | { feed: Feed; holder: Node };

const NODES_PER_STEP = 2048;

/**
 * Gives a function that visits the next nodes in order, and says what comes next. Between calls, `resumeAt` holds
 * the next node at each open level, so that no depth overflows the call stack.
 */
function stepsThrough(roots: Node[], resumeAt: (Node | null)[], { text, enter, leave }: Visitor): () => Step {
  /** What follows each node that was given in a list, and not as a sibling. */
  let listed: Map<Node, Node | null> | undefined;
  const list = (nodes: Node[]): Node | null => {
    listed ??= new Map();
    for (let index = 0; index < nodes.length; index++) listed.set(nodes[index] as Node, nodes[index + 1] ?? null);
    return nodes[0] ?? null;
  };
  // A document's root has no siblings that matter, and most walks then need no list.
  resumeAt.push(roots.length === 1 && !roots[0]?.nextSibling ? (roots[0] as Node) : list(roots));
  return () => {
    let node = resumeAt.pop() as Node | null;
    for (let budget = NODES_PER_STEP; budget > 0; budget--) {
      while (node === null) {
        if (resumeAt.length === 0) return 'done';
        leave();
        node = resumeAt.pop() as Node | null;
      }
      let element = node as Element;
      let tag = element.localName;
      if (tag && (tag === 'form' || typeof tag !== 'string')) {
        element = unshadow(element);
        tag = 'form';
      }
      const next: Node | null = listed?.has(node) ? (listed.get(node) as Node | null) : element.nextSibling;
      const children: Children | Feed | undefined = tag
        ? enter(node as Element, element, tag)
        : void text(node as Text);
      const entered = node;
      node = next;
      if (children === undefined) continue;
      if (resumeAt.push(next) > MAX_DEPTH) throw tooLarge(say('pageTooManyLevels', MAX_DEPTH));
      if (typeof children === 'function') {
        resumeAt.push(null);
        return { feed: children, holder: entered };
      }
      node = Array.isArray(children) ? list(children) : children;
    }
    resumeAt.push(node);
    return 'more';
  };
}

const parentOf = (node: Node | null): Node | null => node && safely(node as Element).parentNode;

/** What now follows the child of `parent` that `inner` is in. */
function nextAfter(inner: Node, parent: Node | null): Node | null {
  let child: Node | null = inner;
  while (child && parentOf(child) !== parent) child = parentOf(child);
  return child && safely(child as Element).nextSibling;
}

export async function walk(roots: Node[], visitor: Visitor, { signal, onProgress }: WalkOptions): Promise<WalkEnd> {
  const resumeAt: (Node | null)[] = [];
  const step = stepsThrough(roots, resumeAt, visitor);
  const pace = new Pace(signal);
  let outcome: WalkEnd = 'unbroken';
  for (let nodes = NODES_PER_STEP, next = step(); next !== 'done'; nodes += NODES_PER_STEP, next = step()) {
    if (nodes > MAX_NODES) throw tooLarge(say('pageTooManyNodes', MAX_NODES));
    if (next === 'more' && !pace.isDue()) continue;
    const parents = resumeAt.map(parentOf);
    if (next === 'more') {
      onProgress?.(nodes);
      await pace.pause();
      if (resumeAt.some((node, level) => parentOf(node) !== parents[level])) return 'lost';
      if (outcome === 'unbroken') outcome = 'paused';
      continue;
    }
    if ((await next.feed()) === 'lost') return 'lost';
    // Scrolling brings and takes away the spinners and spacers around a list.
    const { holder } = next;
    resumeAt.forEach((node, level) => {
      if (parentOf(node) !== parents[level]) resumeAt[level] = nextAfter(holder, parents[level] ?? null);
    });
    outcome = 'fed';
  }
  return outcome;
}
