import { HASH_ROUTE, TRACKING } from '../../page/address.ts';
import type { DomAccess } from '../dom-access.ts';

/** An app is showing a view other than the one that its head was served for. */
export interface RouteChange {
  /** Whether an address, which may be relative, is that of the view now shown. */
  isCurrent(address: string): boolean;
  /** Whether it is the one that the head was served for. */
  isFirst(address: string): boolean;
}

/** An app may also name its views with a bare word, which then points at nothing in the page. */
function isBareRoute(hash: string, document: Document): boolean {
  const word = /^#([\w-]+)$/.exec(hash)?.[1];
  // Some sites put a prefix on the ids that their links point at.
  return !!word && word !== 'top' && !document.querySelector(`[id$="${word}"], [name="${word}"]`);
}

/** An address without what may differ within one view. */
function routeOf(url: URL, keepsHash: boolean): string {
  const query = [...url.searchParams].filter(([name]) => !TRACKING.test(name)).sort();
  // A route's own query, as in `#/guide?id=install`, is a place in the view.
  const hash = keepsHash || HASH_ROUTE.test(url.hash) ? url.hash.split('?', 1)[0] : '';
  return `${url.pathname.replace(/\/(?:index\.html?)?$/, '')}?${query}${hash}`;
}

/** The browser remembers the address that the document was loaded from, whatever `pushState` has done since. */
export function routeChange({ document, view, url }: DomAccess): RouteChange | undefined {
  const now = view ? document.URL : url;
  const loaded = view?.performance.getEntriesByType('navigation')[0]?.name ?? now;
  if ((loaded === now && !now.includes('#')) || !URL.canParse(loaded) || !URL.canParse(now)) return undefined;
  const [first, current] = [new URL(loaded), new URL(now)];
  const keepsHash = first.hash !== current.hash && isBareRoute(current.hash, document);
  // A server never sees the hash, so its head is not that of a hash route even on the first load.
  first.hash = '';
  const [firstRoute, currentRoute] = [routeOf(first, keepsHash), routeOf(current, keepsHash)];
  if (firstRoute === currentRoute) return undefined;
  const leadsTo = (address: string, route: string): boolean =>
    URL.canParse(address, loaded) && routeOf(new URL(address, loaded), keepsHash) === route;
  return {
    isCurrent: (address) => leadsTo(address, currentRoute),
    isFirst: (address) => leadsTo(address, firstRoute),
  };
}
