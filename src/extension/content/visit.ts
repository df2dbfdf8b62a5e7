import { WinnowError } from '../../page/problem.ts';
import { t } from '../platform/i18n.ts';
import type { View } from './view.ts';

const WITNESSES = 5;

/** An element's id can stand in for the name where the browser lacks the API. */
const { navigation } = window as { navigation?: Partial<EventTarget> & { currentEntry?: { key?: string } | null } };

/** The address without its fragment, unless the fragment is a single-page app's route. */
export function currentAddress(): string {
  return location.href.replace(/#(?![/!]).*/, '');
}

/** Calls back when the address may have changed without a new document. */
export function watchAddress(check: () => void, signal: AbortSignal): void {
  window.addEventListener('popstate', check, { signal });
  window.addEventListener('hashchange', check, { signal });
  // Without the Navigation API, `pushState` is noticed at the page's next change.
  navigation?.addEventListener?.('currententrychange', check, { signal });
}

/** A tab's stay on one page. Forums and news sites rewrite the address as the reader scrolls, and the stay goes on. */
export class Visit {
  readonly #open = new AbortController();
  #address = currentAddress();
  #entry = navigation?.currentEntry?.key;
  /** Some of the text that was kept at that address. */
  #witnesses: { node: WeakRef<Text>; text: string }[] = [];
  readonly #seen = new WeakSet<View['live']>();

  get signal(): AbortSignal {
    return this.#open.signal;
  }

  /** Notes what the page shows, once for each reading of it. */
  see({ address, page, live, sifting }: View): void {
    if (this.#seen.has(live)) return;
    const kept = page.blocks.filter(({ id, text }) => text && sifting.verdicts[id]?.keep);
    if (kept.length === 0) return;
    this.#seen.add(live);
    const step = Math.ceil(kept.length / WITNESSES);
    this.#address = address;
    this.#witnesses = kept
      .flatMap(({ id }, index) => (index % step === 0 && live.textSpans(id)[0]) || [])
      .map(({ node }) => ({ node: new WeakRef(node), text: node.data }));
  }

  goesOn(): boolean {
    const entry = navigation?.currentEntry?.key;
    if (this.#address === currentAddress()) {
      this.#entry = entry;
      return true;
    }
    const standing = this.#witnesses.filter(
      ({ node, text }) => node.deref()?.isConnected && node.deref()?.data === text,
    );
    return !!entry && entry === this.#entry && 2 * standing.length > this.#witnesses.length;
  }

  end(): void {
    this.#open.abort(new WinnowError('page-changed', t('pageLeft')));
  }
}
