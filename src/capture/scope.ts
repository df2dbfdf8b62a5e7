import * as Attribute from './attributes.ts';
import type { DomAccess } from './dom-access.ts';
import type { Style } from './sight/style.ts';

/** What an element's two edges do to the text around it. */
export type Edge = 'none' | 'space' | 'line' | 'block';

interface CleanUp {
  run: () => void;
  below: CleanUp | null;
}

/** An open element. */
export interface Scope {
  readonly parent: Scope | undefined;
  /** The node itself, for browser calls that take one. */
  readonly node: Element;
  /** The same node, safe to read properties from. */
  readonly element: Element;
  readonly tag: string;
  readonly depth: number;
  readonly style: Style;
  /** Bits of attributes.ts. */
  readonly attributes: number;
  /** The document that its children are in. */
  source: DomAccess;
  display: string;
  /** Class, role and id, as written. */
  names: string;
  role: string;
  /** Bits of traits.ts. */
  traits: number;
  /** Bits of within.ts, its own and those of the elements around it. */
  within: number;
  edge: Edge;
  /** What must be undone when the walk leaves it, the latest on top. */
  cleanUps: CleanUp | null;
  /** How far its visibility has been judged; see concealment.ts. */
  sight: number;
  /** The open child, while that is worked out. */
  inner: Scope | null;
  charsRead: number;
  /** Bits of font.ts, or 0 until asked for. */
  font: number;
  /** Where its box is, once that has been measured. */
  rect: DOMRect | null;
  /** Whether a line is drawn through it: null until asked for. */
  isStruck: boolean | null;
  /** The colour behind the element: null until asked for, and false where it cannot be told. */
  backdrop: number | false | null;
}

/** `element` is `node`, safe to read from. */
export function createScope(
  parent: Scope | undefined,
  node: Element,
  element: Element,
  tag: string,
  source: DomAccess,
  within: number,
): Scope {
  const style = source.styleOf(node, element);
  return {
    parent,
    node,
    element,
    tag,
    depth: parent ? parent.depth + 1 : 0,
    style,
    attributes: Attribute.of(element),
    source,
    display: style.display,
    within,
    names: '',
    role: '',
    traits: 0,
    edge: 'none',
    cleanUps: null,
    sight: 0,
    inner: null,
    charsRead: 0,
    font: 0,
    rect: null,
    isStruck: null,
    backdrop: null,
  };
}

/** Registers a clean-up beside the set-up that needs it. They run in reverse order. */
export function onLeave(scope: Scope, run: () => void): void {
  scope.cleanUps = { run, below: scope.cleanUps };
}

export function cleanUp(scope: Scope): void {
  for (let top = scope.cleanUps; top; top = top.below) top.run();
}

/** The innermost element, from this one outwards, that is a block of its own. */
export function blockAround(scope: Scope): Scope {
  let block = scope;
  while (block.edge !== 'block' && block.parent) block = block.parent;
  return block;
}
