import { safely } from '../../capture/unshadow.ts';

/** Through shadow roots and frames. */
export function outerElement(element: Element): Element | undefined {
  const { parentElement, parentNode, ownerDocument } = safely(element);
  const shadowHost = parentNode?.nodeType === Node.DOCUMENT_FRAGMENT_NODE ? (parentNode as ShadowRoot).host : undefined;
  return parentElement ?? shadowHost ?? ownerDocument.defaultView?.frameElement ?? undefined;
}

/** As `outerElement`, and through slots. */
export function drawnBy(element: Element): Element | undefined {
  return safely(element).assignedSlot ?? outerElement(element);
}
