import type { DomAccess } from '../dom-access.ts';

/** Only a file of the page's own site can be known to have failed. */
function hasLostItsFiles(source: DomAccess): boolean {
  const { document } = source;
  const requests = (source.view as Window).performance.getEntriesByType('resource') as PerformanceResourceTiming[];
  const hasLoadedAny =
    requests.some(({ responseStatus }) => responseStatus === 200) ||
    [...document.images].some(({ naturalWidth, src }) => naturalWidth > 0 && !src.startsWith('data:'));
  const isOwn = ({ src }: HTMLScriptElement): boolean => src.startsWith('http') && source.isOwnSite(src);
  return !hasLoadedAny && (source.lacksStyles() || [...document.scripts].some(isOwn));
}

/**
 * A page whose files have all failed to load, as a saved one's may, most likely runs no script that could add to it.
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
