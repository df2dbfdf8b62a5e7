import type { Problem } from '../../page/problem.ts';
import type { Style } from './style.ts';

/** The key under which a document without a browser offers a function that makes its `Cascade`. */
export const CASCADE = Symbol.for('winnow.cascade');

/** A style rule, with any nesting written out in its selector. */
export interface FlatRule {
  selectorText: string;
  style: Pick<CSSStyleDeclaration, 'content' | 'display' | 'height' | 'maxHeight' | 'opacity' | 'visibility'>;
}

/** A page's style sheets, applied without a browser. Nothing is laid out, so whatever needs a position is an estimate. */
export interface Cascade {
  /** Whether every sheet that the page asks for is there. */
  readonly isWhole: boolean;
  readonly problems: Problem[];
  /** A saved page has its address on the web, and its pictures on the disk. */
  readonly isSaved: boolean;
  styleOf(element: Element): Style;
  /** The `content` of a box that is drawn with it, with text in double quotes. */
  contentOf(element: Element, part: 'before' | 'after'): string;
  /** The rules that hold a pseudo-class or a pseudo-element. */
  stateRules(): FlatRule[];
  matches(element: Element, selector: string): boolean;
  /** Whether a style sheet gives the element something to show, such as an icon. */
  isDecorated(element: Element): boolean;
  /** Whether a picture or a layer may lie between the element's text and the background of its ancestors. */
  mayLieOverArt(element: Element): boolean;
  /** The place of an `svg`, or of a shape or label in it, if its attributes tell. */
  rectInDrawing(element: Element): DOMRect | undefined;
}
