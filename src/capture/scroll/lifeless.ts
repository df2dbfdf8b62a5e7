import type { DomAccess } from '../dom-access.ts';

/** It links to style sheets, and still has the margin and the type that a browser gives a body. */
function looksUnstyled({ body, styleSheets }: Document, view: Window): boolean {
  const style = body && [...styleSheets].some(({ href }) => href) ? view.getComputedStyle(body) : undefined;
  return style?.margin === '8px' && /^"?(?:Times|serif$)/.test(style.fontFamily);
}

/** It takes a sign of failure. Timings that show no success are none: a page may clear them, and other origins hide their status. */
function hasLostItsFiles(source: DomAccess, view: Window): boolean {
  const { document } = source;
  const requests = view.performance.getEntriesByType('resource') as PerformanceResourceTiming[];
  const hasLoadedAny =
    requests.some(({ responseStatus }) => responseStatus === 200) ||
    [...document.images].some(({ naturalWidth, src }) => naturalWidth > 0 && !src.startsWith('data:'));
  const isFailedScript = ({ name, initiatorType, responseStatus }: PerformanceResourceTiming): boolean =>
    initiatorType === 'script' && name.startsWith(`${view.origin}/`) && (responseStatus === 0 || responseStatus >= 400);
  return !hasLoadedAny && (source.lacksStyles() || requests.some(isFailedScript) || looksUnstyled(document, view));
}

/**
 * A page whose files have all failed to load, as a saved one's may, most likely runs no script that could add to it.
 * Gives a function that tells whether that still seems so, which it does until anything on the page changes.
 */
export function watchForLife(source: DomAccess, signal: AbortSignal): () => boolean {
  let isLifeless = !!source.view && hasLostItsFiles(source, source.view);
  if (isLifeless) {
    const observer = new MutationObserver(() => {
      isLifeless = false;
      observer.disconnect();
    });
    observer.observe(source.node, { subtree: true, childList: true, attributes: true, characterData: true });
    signal.addEventListener('abort', () => observer.disconnect());
  }
  return () => isLifeless;
}
