import { Pace } from '../page/pace.ts';
import { MAX_DEPTH, MAX_NODES, tooLarge } from './limits.ts';
import { safely, unshadow } from './unshadow.ts';

/** The first of a run of siblings, a slot's assigned nodes, or nothing. */
export type Children = Node | Node[] | null;

export interface Visitor {
  /** Called for every node that is no element, comments included. */
  text(node: Text): void;
  /** Gives the children to walk, after which `leave` follows; or `undefined` to pass the element by. */
  enter(node: Element, element: Element, tag: string): Children | undefined;
  leave(): void;
}

export interface WalkOptions {
  signal?: AbortSignal | undefined;
  /** Called each time a long walk lets the page run. */
  onProgress?: ((nodes: number) => void) | undefined;
}

const NODES_PER_STEP = 2048;

/**
 * Gives a function that visits the next nodes in order, and says whether any are left. Between calls, `resumeAt` holds
 * the next node at each open level, so that no depth overflows the call stack.
 */
function stepsThrough(resumeAt: (Node | null)[], { text, enter, leave }: Visitor): () => boolean {
  /** What follows each node that was given in a list, and not as a sibling. */
  let listed: Map<Node, Node | null> | undefined;
  return () => {
    let node = resumeAt.pop() as Node | null;
    for (let budget = NODES_PER_STEP; budget > 0; budget--) {
      while (node === null) {
        if (resumeAt.length === 0) return false;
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
      const children: Children | undefined = tag ? enter(node as Element, element, tag) : void text(node as Text);
      node = next;
      if (children === undefined) continue;
      if (resumeAt.push(next) > MAX_DEPTH) throw tooLarge(MAX_DEPTH, 'levels of nesting');
      if (!Array.isArray(children)) {
        node = children;
        continue;
      }
      listed ??= new Map();
      for (let index = 0; index < children.length; index++)
        listed.set(children[index] as Node, children[index + 1] ?? null);
      node = children[0] ?? null;
    }
    resumeAt.push(node);
    return true;
  };
}

const parentOf = (node: Node | null): Node | null => node && safely(node as Element).parentNode;

/** `lost` is a walk in whose pause the page took away a node that it was to go on from. */
type Outcome = 'unbroken' | 'paused' | 'lost';

export async function walk(root: Node, visitor: Visitor, { signal, onProgress }: WalkOptions): Promise<Outcome> {
  const resumeAt: (Node | null)[] = [root];
  const step = stepsThrough(resumeAt, visitor);
  const pace = new Pace(signal);
  let outcome: Outcome = 'unbroken';
  for (let nodes = NODES_PER_STEP; step(); nodes += NODES_PER_STEP) {
    if (nodes > MAX_NODES) throw tooLarge(MAX_NODES, 'nodes');
    if (!pace.isDue()) continue;
    onProgress?.(nodes);
    const parents = resumeAt.map(parentOf);
    await pace.pause();
    if (resumeAt.some((node, level) => parentOf(node) !== parents[level])) return 'lost';
    outcome = 'paused';
  }
  return outcome;
}
