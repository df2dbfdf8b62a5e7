import type { Style } from './sight/style.ts';
import type { Source } from './source.ts';

/** What an element's two edges do to the text around it. */
export type Edge = 'none' | 'space' | 'line' | 'block';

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
  source: Source;
  display: string;
  /** Class, role and id, as written. */
  names: string;
  role: string;
  /** Bits of traits.ts. */
  traits: number;
  /** Bits of within.ts, its own and those of the elements around it. */
  within: number;
  edge: Edge;
  opensMark: boolean;
  onLeave: (() => void) | null;
  /** How far its visibility has been judged; see concealment.ts. */
  sight: number;
  /** The open child, while that is worked out. */
  inner: Scope | null;
  charsRead: number;
  /** The colour behind the element: null until asked for, and false where it cannot be told. */
  backdrop: number | false | null;
}
