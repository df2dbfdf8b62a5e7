import type { DomAccess } from '../dom-access.ts';

const MIN_BROKEN_PICTURES = 3;

function hasLostItsFiles(source: DomAccess): boolean {
  const fetched = [...source.document.images].filter(({ complete, src }) => complete && /^(?:https?|file):/.test(src));
  const requests = (source.view as Window).performance.getEntriesByType('resource') as PerformanceResourceTiming[];
  if (
    fetched.some(({ naturalWidth }) => naturalWidth > 0) ||
    requests.some(({ responseStatus }) => responseStatus === 200)
  )
    return false;
  return source.lacksStyles() || fetched.length >= MIN_BROKEN_PICTURES;
}

/**
 * A page whose style sheets and pictures have all failed, as a saved one's may, has most likely lost its scripts too.
 * Gives a function that tells whether that still seems so, which it does until anything on the page changes.
 */
export function watchForLife(source: DomAccess, signal: AbortSignal): () => boolean {
  let isLifeless = !!source.view && hasLostItsFiles(source);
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
