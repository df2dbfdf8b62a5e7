import { DomAccess } from './dom-access.ts';
import type { Draft } from './draft.ts';
import type { Scope } from './scope.ts';
import { isVisibleBox } from './sight/concealment.ts';
import { streamedContent } from './sight/unfinished.ts';
import type { Children } from './walk.ts';
import * as Within from './within.ts';

/** Until it loads, such a frame has a blank document, and asking for that takes a millisecond. */
function awaitsOtherSite({ element, source }: Scope): boolean {
  if (element.getAttribute('loading') !== 'lazy' || element.hasAttribute('srcdoc')) return false;
  const url = source.resolve(element.getAttribute('src'));
  return !!url && !source.isOwnSite(url);
}

const MIN_FRAME_PX = 16;

/** A frame's document does not inherit its visibility, and lays its text out whatever room it is given. */
function isFrameShown(scope: Scope): boolean {
  const { element, source, display } = scope;
  // Whether some control opens it is asked of every such element.
  if (display === 'none') return true;
  if (!isVisibleBox(scope)) return false;
  if (!source.view || scope.within & Within.FOLDED) return true;
  return element.clientWidth >= MIN_FRAME_PX && element.clientHeight >= MIN_FRAME_PX;
}

function enterFrame(scope: Scope, draft: Draft): Children {
  const document = !awaitsOtherSite(scope) && (scope.element as HTMLIFrameElement).contentDocument;
  if (!document || document.contentType === 'application/pdf' || !isFrameShown(scope)) return null;
  const address = /^(?:https?|file):/.test(document.URL) ? document.URL : scope.source.baseUrl;
  const source = new DomAccess(document, address, scope.source.findings);
  const { body } = source.document;
  if (!body?.firstChild) return null;
  scope.source = source;
  draft.roots.push(document);
  return [body];
}

/** What the browser draws in a slot, a same-origin frame or a template. */
export function composedChildren(scope: Scope, draft: Draft): Children {
  const { element, tag } = scope;
  if (tag === 'template') {
    scope.within |= Within.FOLDED;
    return streamedContent(element, scope.source);
  }
  if (tag !== 'slot') return enterFrame(scope, draft);
  const assigned = (element as HTMLSlotElement).assignedNodes?.() ?? [];
  return assigned.length > 0 ? assigned : element.firstChild;
}
