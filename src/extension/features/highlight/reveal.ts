import type { LiveMap, TextSpan } from '../../../capture/capture.ts';
import { safely, unshadow } from '../../../capture/unshadow.ts';
import type { BlockId } from '../../../page/page.ts';
import { drawnBy } from '../../content/ancestors.ts';
import { spanRect } from '../../content/span-rect.ts';

/** The tab or accordion button that says it opens `panel`. Links and submit buttons would leave the page. */
function openerOf(node: Element): HTMLElement | undefined {
  const panel = safely(node);
  const root = unshadow(panel.getRootNode() as Document | ShadowRoot);
  const closed = '[aria-expanded="false"], [role="tab"]:not([aria-selected="true"])';
  const labels = panel.getAttribute('aria-labelledby')?.split(/\s+/) ?? [];
  return [...root.querySelectorAll<HTMLElement>(closed)].find((control) => {
    const controls = control.getAttribute('aria-controls')?.split(/\s+/) ?? [];
    const named = controls.includes(panel.id) || labels.includes(control.id) || control.nextElementSibling === node;
    return named && !control.matches('a[href]:not([href^="#"]), form button:not([type="button"]), input');
  });
}

function open(node: Element): void {
  const element = safely(node);
  if (element.localName === 'details') (element as HTMLDetailsElement).open = true;
  else if (element.getAttribute('hidden') === 'until-found') {
    // As the browser's own find does.
    element.dispatchEvent(new Event('beforematch', { bubbles: true }));
    element.removeAttribute('hidden');
  } else if (element.clientHeight === 0 || !element.checkVisibility({ visibilityProperty: true })) {
    openerOf(node)?.click();
  }
}

/** A passage may be one of many in a tall element. */
function scrollToText(span: TextSpan, chain: Element[]): void {
  const height = span.node.ownerDocument.defaultView?.innerHeight ?? 0;
  for (const each of chain) {
    const { top, width } = spanRect(span);
    if (width === 0 || (top >= 0 && top < height * 0.8)) return;
    safely(each).scrollBy({ top: top - height / 2, behavior: 'instant' });
  }
}

/** Opens the closed sections around a passage, outermost first, and scrolls to it. */
export function reveal(live: LiveMap, id: BlockId, folded: boolean): void {
  if (live.scrollToUndrawn(id)) return;
  const element = live.element(id);
  const chain: Element[] = [];
  for (let each: Element | undefined = element; each; each = drawnBy(each)) chain.push(each);
  if (folded || !safely(element).checkVisibility()) for (const each of chain.toReversed()) open(each);
  const target = safely(chain.find((each) => safely(each).checkVisibility()) ?? element);
  const tall = target.getBoundingClientRect().height > innerHeight * 0.8;
  target.scrollIntoView({ block: tall ? 'start' : 'center', inline: 'nearest', behavior: 'instant' });
  const [opening] = live.textSpans(id);
  if (tall && opening) scrollToText(opening, chain);
}
