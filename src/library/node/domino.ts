import HtmlParser from '@mixmark-io/domino/lib/HTMLParser.js';
import domino from '@mixmark-io/domino/lib/index.js';
import { MAX_DEPTH, MAX_ELEMENTS, tooLarge } from '../../capture/limits.ts';
import { say } from '../../page/say.ts';
import { pastLimit } from './past-limit.ts';
import { matches, select } from './query.ts';
import { define } from './tree.ts';

/** The parser opens each unclosed formatting tag again in every later block, which takes quadratic time and memory. */
const MAX_UNCLOSED_OF_A_KIND = 6;
const MAX_REOPENED = 200_000;

/** How many more elements the parse in progress may open. */
let allowance = Infinity;

/** Domino's live collections have a length and indexes, but no iterator. */
function makeIterable(collection: object): void {
  if (Symbol.iterator in collection) return;
  Object.defineProperty(Object.getPrototypeOf(collection), Symbol.iterator, {
    value: Array.prototype[Symbol.iterator],
  });
}

/** Closes the gaps between domino and a browser's DOM that capture and Readability run into. */
function completeDom(): void {
  const document = domino.createDocument('', true);
  makeIterable(document.body.children);
  makeIterable(document.getElementsByTagName('html'));
  // Its own getter throws.
  define(Object.getPrototypeOf(document), 'baseURI', 'about:blank');
  Object.defineProperty(domino.impl.HTMLElement.prototype, 'children', {
    configurable: true,
    get() {
      const children: HTMLCollection = Reflect.get(domino.impl.Element.prototype, 'children', this);
      // The indexes catch up with a change to the tree only when a method is called.
      children.item(0);
      return children;
    },
  });
}

const QUERIES = {
  querySelector(this: Node, selector: string): Element | null {
    return select(this, selector, 1)[0] ?? null;
  },
  querySelectorAll(this: Node, selector: string): ArrayLike<Element> {
    // Its constructor copies by `for…in`, which is slow on a long list.
    const list = new domino.impl.NodeList();
    for (const element of select(this, selector)) list.push(element);
    return list;
  },
};

type ParsedElement = Element & { _attrsByQName: Map<string, Attr | Attr[]> };

/** Quicker forms of what a clip asks of every element. The unusual cases go to domino's own. */
function quickenDom(): void {
  const { getAttributeNode, getAttributeNames } = domino.impl.Element.prototype;
  const nodeOf = (element: ParsedElement, name: string): Attr | null => {
    const attributes = element._attrsByQName;
    if (attributes.size === 0) return null;
    const found = attributes.get(name);
    if (found) return Array.isArray(found) ? (found[0] as Attr) : found;
    return name === name.toLowerCase() ? null : getAttributeNode.call(element, name);
  };
  const methods = {
    ...QUERIES,
    matches(this: Element, selector: string): boolean {
      return matches(this, selector);
    },
    getAttribute(this: ParsedElement, name: string): string | null {
      return nodeOf(this, name)?.value ?? null;
    },
    hasAttribute(this: ParsedElement, name: string): boolean {
      return nodeOf(this, name) !== null;
    },
    getAttributeNames(this: ParsedElement): string[] {
      return this._attrsByQName.size === 0 ? [] : getAttributeNames.call(this);
    },
  };
  for (const [name, method] of Object.entries(methods)) define(domino.impl.HTMLElement.prototype, name, method);
}

/** One that says no more than a later tag of its kind can overrule. */
const isPlain = (element: Element): boolean =>
  element.getAttributeNames().every((name) => /^(?:color|face|size)$/.test(name));

function boundParser(): void {
  const stack = HtmlParser.ElementStack.prototype;
  const formatting = HtmlParser.ActiveFormattingElements.prototype;
  const [open, remember] = [stack.push, formatting.push];
  stack.push = function (element) {
    // Other users of domino in this process are left alone.
    if (allowance < Infinity && this.elements.length > MAX_DEPTH) throw tooLarge(say('pageTooManyLevels', MAX_DEPTH));
    if (--allowance < 0) throw pastLimit(MAX_REOPENED, 'repeats of formatting tags that were never closed');
    open.call(this, element);
  };
  formatting.push = function (element, attributes) {
    remember.call(this, element, attributes);
    if (allowance === Infinity || this.list.length <= MAX_UNCLOSED_OF_A_KIND) return;
    const alike = this.list
      .slice(this.list.lastIndexOf(this.MARKER) + 1)
      .filter((each) => each.localName === element.localName && isPlain(each));
    if (alike.length > MAX_UNCLOSED_OF_A_KIND) this.remove(alike[0] as Element);
  };
}

/** Millions of elements would fill the memory before `clip` could refuse them. */
function countStartTags(html: string): number {
  const startTag = /<[a-z]/gi;
  let count = 0;
  while (startTag.test(html)) if (++count > MAX_ELEMENTS) throw tooLarge(say('pageTooManyElements', MAX_ELEMENTS));
  return count;
}

let isPatched = false;

/** Parses by the HTML standard's rules, within the limits. */
export function parseMarkup(html: string): Document {
  const tags = countStartTags(html);
  if (!isPatched) {
    isPatched = true;
    completeDom();
    quickenDom();
    boundParser();
  }
  allowance = tags + MAX_REOPENED;
  try {
    const document = domino.createDocument(html, true);
    for (const [name, method] of Object.entries(QUERIES)) define(document, name, method);
    return document;
  } finally {
    allowance = Infinity;
  }
}
