import { Pace } from '../page/pace.ts';
import { MAX_DEPTH, MAX_NODES, tooLarge } from './limits.ts';
import { unshadow } from './unshadow.ts';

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

/** Gives a function that visits the next nodes in order, and says whether any are left. No depth overflows its stack. */
function stepsThrough(root: Node, { text, enter, leave }: Visitor): () => boolean {
  const resumeAt: (Node | null)[] = [];
  /** What follows each node that was given in a list, and not as a sibling. */
  let listed: Map<Node, Node | null> | undefined;
  let upcoming: Node | null = root;
  return () => {
    let node = upcoming;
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
    upcoming = node;
    return true;
  };
}

export async function walk(root: Node, visitor: Visitor, { signal, onProgress }: WalkOptions): Promise<void> {
  const step = stepsThrough(root, visitor);
  const pace = new Pace(signal);
  for (let nodes = NODES_PER_STEP; step(); nodes += NODES_PER_STEP) {
    if (nodes > MAX_NODES) throw tooLarge(MAX_NODES, 'nodes');
    if (!pace.isDue()) continue;
    onProgress?.(nodes);
    await pace.pause();
  }
}
