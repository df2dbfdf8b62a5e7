interface Place {
  /** Without its fragment, unless the fragment is a single-page app's route. */
  address: string;
  /** The place in the tab's history, where the browser tells it. */
  entry: string | undefined;
}

/** An element's id can stand in for the name where the browser lacks the API. */
const { navigation } = window as { navigation?: Partial<EventTarget> & { currentEntry?: { key?: string } | null } };

export function currentPlace(): Place {
  return { address: location.href.replace(/#(?![/!]).*/, ''), entry: navigation?.currentEntry?.key };
}

/** Forums and news sites rewrite the address as the reader scrolls, within one entry of the history. */
export function isSameVisit(last: Place, now: Place): boolean {
  return last.address === now.address || (!!last.entry && last.entry === now.entry);
}

/** Calls back when the address may have changed without a new document. */
export function watchAddress(check: () => void, signal: AbortSignal): void {
  window.addEventListener('popstate', check, { signal });
  window.addEventListener('hashchange', check, { signal });
  // Without the Navigation API, `pushState` is noticed at the page's next change.
  navigation?.addEventListener?.('currententrychange', check, { signal });
}
