import domino from '@mixmark-io/domino/lib/index.js';
import { MAX_ELEMENTS, tooLarge } from '../../capture/limits.ts';

const MAX_FRAME_DEPTH = 8;
const SELF_CLOSED = /<(?!br\b)([a-z][\w:-]{0,30})((?:\s[^<>]*)?)\/>/g;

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
  const bySlot = new Map<string, Node[]>();
  for (const node of Array.from(host.childNodes)) {
    const name = (node as Element).getAttribute?.('slot') ?? '';
    if (!bySlot.has(name)) bySlot.set(name, []);
    if (node !== template) bySlot.get(name)?.push(node);
  }
  for (const slot of template.content.querySelectorAll('slot')) {
    const name = slot.getAttribute('name') ?? '';
    const assigned = bySlot.get(name);
    if (assigned) define(slot, 'assignedNodes', () => assigned);
    bySlot.delete(name);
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

/** XHTML closes any element with `/>`. Read as HTML, a script closed so would swallow the rest of the page. */
function withEndTags(html: string): string {
  return /^\s*<\?xml/.test(html) ? html.replace(SELF_CLOSED, '<$1$2></$1>') : html;
}

/** Parses by the HTML standard's rules. No script runs and nothing is fetched. */
export function createDocument(html: string, url: string | URL | undefined, frameDepth = 0): Document {
  checkElementCount(html);
  patchDomino();
  const document = domino.createDocument(withEndTags(html), true);
  if (url) define(document, 'URL', String(url));
  if (/shadowrootmode|srcdoc/i.test(html)) compose(document, frameDepth);
  return document;
}
