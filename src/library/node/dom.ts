import domino from '@mixmark-io/domino/lib/index.js';
import { MAX_ELEMENTS, tooLarge } from '../../capture/limits.ts';

const MAX_FRAME_DEPTH = 8;

/** Domino's live collections have a length and indexes, but no iterator. */
function makeIterable(collection: object): void {
  if (Symbol.iterator in collection) return;
  Object.defineProperty(Object.getPrototypeOf(collection), Symbol.iterator, {
    value: Array.prototype[Symbol.iterator],
  });
}

function define(target: object, name: string, value: unknown): void {
  Object.defineProperty(target, name, { value, configurable: true });
}

let patched = false;

/** Closes the gaps between domino and a browser's DOM that capture and Readability run into. */
function patchDomino(): void {
  if (patched) return;
  patched = true;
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

function attachShadow(template: HTMLTemplateElement, host: Element): void {
  define(host, 'shadowRoot', template.content);
  const filled = new Set<string>();
  for (const slot of template.content.querySelectorAll('slot')) {
    const name = slot.getAttribute('name') ?? '';
    const fits = (node: Node): boolean =>
      node !== template && ((node as Element).getAttribute?.('slot') ?? '') === name;
    if (!filled.has(name)) define(slot, 'assignedNodes', () => Array.from(host.childNodes).filter(fits));
    filled.add(name);
  }
}

/** Builds what a browser's parser builds from markup alone: declarative shadow roots and `srcdoc` frames. */
function compose(document: Document, frameDepth: number): void {
  const roots: ParentNode[] = [document];
  for (let root = roots.pop(); root; root = roots.pop()) {
    for (const element of root.querySelectorAll('template[shadowrootmode], iframe[srcdoc]')) {
      if (element.localName === 'template' && element.parentElement) {
        attachShadow(element as HTMLTemplateElement, element.parentElement);
        roots.push((element as HTMLTemplateElement).content);
      } else if (element.localName === 'iframe' && frameDepth < MAX_FRAME_DEPTH) {
        define(
          element,
          'contentDocument',
          createDocument(element.getAttribute('srcdoc') ?? '', undefined, frameDepth + 1),
        );
      }
    }
  }
}

/** Millions of elements would fill the memory before `clip` could refuse them. */
function checkElementCount(html: string): void {
  const startTag = /<[a-z]/gi;
  for (let count = 0; startTag.test(html); ) if (++count > MAX_ELEMENTS) throw tooLarge(MAX_ELEMENTS, 'elements');
}

/** Parses by the HTML standard's rules. No script runs and nothing is fetched. */
export function createDocument(html: string, url: string | undefined, frameDepth = 0): Document {
  checkElementCount(html);
  patchDomino();
  const document = domino.createDocument(html, true);
  if (url) define(document, 'URL', url);
  if (/shadowrootmode|srcdoc/i.test(html)) compose(document, frameDepth);
  return document;
}
