import { unshadow } from '../../capture/unshadow.ts';
import { WinnowError } from '../../page/problem.ts';
import { language, t } from '../platform/i18n.ts';

const marker = 'data-winnow';
/** Names our sheets and animations, so that a later script can find them. */
export const MARK = 'winnow-mark';

/** Also works in XML documents, where `createElement` gives no HTML. */
export function createElement<Tag extends keyof HTMLElementTagNameMap>(tag: Tag): HTMLElementTagNameMap[Tag] {
  return document.createElementNS('http://www.w3.org/1999/xhtml', tag) as HTMLElementTagNameMap[Tag];
}

export function isOverlay(node: Node): boolean {
  return node.nodeType === Node.ELEMENT_NODE && Element.prototype.hasAttribute.call(node, marker);
}

/** Overlays lie outside the body, or in a dialog of the page while that is modal. */
const OVERLAYS = `:is(:root, dialog) > [${marker}]`;

export function findOverlay(name: string): Element | null {
  return document.querySelector(`${OVERLAYS}[${marker}="${name}"]`);
}

/** Removes the overlays and paint of an earlier script, and tells whether there were any. */
export function removeLeftovers(): boolean {
  const overlays = document.querySelectorAll(OVERLAYS);
  if (overlays.length === 0) return false;
  for (const overlay of overlays) overlay.remove();
  for (const animation of unshadow(document).getAnimations()) if (animation.id === MARK) animation.cancel();
  const adopted = adoptedBy(document);
  for (let index = adopted.length - 1; index >= 0; index--)
    if ((adopted[index]?.cssRules[0] as CSSStyleRule | undefined)?.selectorText === MARK) adopted.splice(index, 1);
  for (const name of [...unwrapped(CSS.highlights).keys()]) if (name.startsWith('winnow-')) CSS.highlights.delete(name);
  return true;
}

/** Firefox shows content scripts the page's collections through wrappers that cannot be indexed or iterated. */
export function unwrapped<Value extends object>(value: Value): Value {
  return (import.meta.env.FIREFOX && (value as { wrappedJSObject?: Value }).wrappedJSObject) || value;
}

const adoptedBy = (root: Document | ShadowRoot): CSSStyleSheet[] => unshadow(unwrapped(root)).adoptedStyleSheets;

const sheets = new WeakMap<Document, Map<string, CSSStyleSheet>>();

/** Made once for each document: Chromium holds on to the media queries of a sheet that it has used. */
function sheetFor(view: typeof window, css: string): CSSStyleSheet {
  const known = sheets.get(view.document) ?? new Map<string, CSSStyleSheet>();
  const sheet = known.get(css) ?? new view.CSSStyleSheet();
  if (!known.has(css)) sheet.replaceSync(`${MARK}{}${css}`);
  sheets.set(view.document, known.set(css, sheet));
  return sheet;
}

/** Styles a document or shadow root until `signal` aborts. It adds no element, and no CSP forbids it. */
export function adoptStyles(root: Document | ShadowRoot, css: string, signal: AbortSignal): void {
  const view = (root.ownerDocument ?? root).defaultView;
  if (!view || signal.aborted) return;
  const sheet = sheetFor(view, css);
  adoptedBy(root).push(sheet);
  signal.addEventListener('abort', () => {
    const index = adoptedBy(root).indexOf(sheet);
    if (index >= 0) adoptedBy(root).splice(index, 1);
  });
}

/** An SVG picture draws no HTML beside its own elements. */
export const canShowOverlays = (): boolean => document.documentElement.localName !== 'svg';

/** Important rules inside a shadow root beat all of the page's. */
const isolation = (): string =>
  `:host{all:initial!important;display:contents!important;direction:${language().dir}!important}`;

/**
 * A closed shadow root for our own interface, outside the body, until `signal` aborts. Capture does not read it,
 * and it does not count as a change to the page.
 */
export function createOverlay(name: string, css: string, signal: AbortSignal): ShadowRoot {
  if (!canShowOverlays()) throw new WinnowError('no-interface', t('noInterface'));
  const host = Object.assign(createElement('div'), language());
  host.setAttribute(marker, name);
  const root = host.attachShadow({ mode: 'closed' });
  if (signal.aborted) return root;
  document.documentElement.append(host);
  adoptStyles(root, isolation() + css, signal);
  signal.addEventListener('abort', () => host.remove());
  return root;
}

/** Puts an element of an overlay in the top layer, above whatever the page shows. */
export function showOnTop(element: HTMLElement): void {
  element.popover = 'manual';
  element.showPopover();
}
