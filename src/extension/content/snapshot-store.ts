import browser from 'webextension-polyfill';
import type { Page } from '../../page/page.ts';
import { WinnowError } from '../../page/problem.ts';
import { t } from '../platform/i18n.ts';
import { isLive } from '../platform/live.ts';
import { toProblem } from '../platform/notice.ts';
import type { PageOrSelection } from '../platform/settings/recipe.ts';
import { readsPdf } from '../platform/stand-in.ts';
import { ChangeWatch } from './change-watch.ts';
import type { Host } from './host.ts';
import { selectedRanges } from './selection.ts';
import { type Snapshot, takeSnapshot } from './snapshot.ts';
import { type Defaults, loadDefaults } from './view.ts';
import { currentAddress } from './visit.ts';

interface Listeners {
  onPageChange(): void;
  onSettingsChange(): void;
}

interface HeldSnapshot {
  snapshot: Promise<Snapshot>;
  watch: AbortController;
  ranges: Range[] | undefined;
}

const settleMs = 150;
/** However restless a page is, reading it again takes at most a twentieth of its time. */
const restFactor = 20;

function sameRanges(first: Range[] = [], second: Range[] = []): boolean {
  const ends = ['startContainer', 'startOffset', 'endContainer', 'endOffset'] as const;
  return (
    first.length === second.length && first.every((range, at) => ends.every((end) => range[end] === second[at]?.[end]))
  );
}

/** The page and the settings as last read, kept until they change or the source is closed. */
export class SnapshotStore {
  readonly #open = new AbortController();
  readonly #readings = new Map<PageOrSelection, HeldSnapshot>();
  readonly #lastPages = new Map<PageOrSelection, Page>();
  readonly #load: Host['load'];
  readonly #listeners: Listeners;
  readonly #nextChange = new ChangeWatch(() => this.#schedule(), this.#open.signal);
  /** A site rule may cover only part of a site. */
  #defaults: { address: string; loaded: Promise<Defaults> } | undefined;
  #lastRanges: Range[] | undefined;
  #restUntil = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(load: Host['load'], listeners: Listeners) {
    this.#load = load;
    this.#listeners = listeners;
    browser.storage.onChanged.addListener(this.#onStorage);
  }

  get signal(): AbortSignal {
    return this.#open.signal;
  }

  close(): void {
    this.#open.abort();
    clearTimeout(this.#timer);
    for (const { watch } of this.#readings.values()) watch.abort();
    if (isLive()) browser.storage.onChanged.removeListener(this.#onStorage);
  }

  defaults(): Promise<Defaults> {
    const address = currentAddress();
    if (this.#defaults?.address !== address) this.#defaults = { address, loaded: loadDefaults() };
    return this.#defaults.loaded;
  }

  /** A click on one of our own controls clears the selection, so with `isShowing` the last one stands in. */
  snapshot(scope: PageOrSelection, isShowing: boolean): Promise<Snapshot> {
    const last = this.#readings.get(scope);
    const ranges = scope === 'selection' ? (selectedRanges() ?? (isShowing ? this.#lastRanges : undefined)) : undefined;
    if (scope === 'selection' && !ranges)
      throw new WinnowError('no-selection', t(readsPdf() ? 'pdfTabNoSelection' : 'noSelection'));
    this.#lastRanges = ranges ?? this.#lastRanges;
    if (last && sameRanges(last.ranges, ranges)) return last.snapshot;
    const watch = new AbortController();
    const reading = { watch, ranges, snapshot: this.#read(scope, ranges, watch.signal) };
    if (last) this.#drop(scope, last);
    this.#readings.set(scope, reading);
    reading.snapshot.catch((error) => {
      this.#drop(scope, reading);
      // An empty page may still be loading.
      if (toProblem(error).code === 'empty-page') this.awaitChange();
    });
    return reading.snapshot;
  }

  /** Whether any reading had to go. */
  async dropIfOutdated(): Promise<boolean> {
    let dropped = false;
    for (const [scope, reading] of [...this.#readings]) {
      if (!(await reading.snapshot).isOutdated()) continue;
      this.#drop(scope, reading);
      dropped = true;
    }
    return dropped;
  }

  /** Reports the page's next change without reading it. A reading reports only the first. */
  awaitChange(): void {
    this.#nextChange.watch(document);
  }

  #drop(scope: PageOrSelection, reading: HeldSnapshot): void {
    reading.watch.abort();
    if (this.#readings.get(scope) === reading) this.#readings.delete(scope);
  }

  async #read(scope: PageOrSelection, ranges: Range[] | undefined, signal: AbortSignal): Promise<Snapshot> {
    if (readsPdf()) return (await this.#load('pdf')).snapshot(signal);
    const snapshot = await takeSnapshot({
      ranges,
      signal,
      load: this.#load,
      onChange: () => this.#schedule(),
    });
    const last = this.#lastPages.get(scope);
    if (last) this.#restUntil = performance.now() + snapshot.tookMs * restFactor;
    // Most changes leave the text alone. The old object then keeps the filters' answers and the search index.
    if (last && JSON.stringify(last) === JSON.stringify(snapshot.page)) return { ...snapshot, page: last };
    this.#lastPages.set(scope, snapshot.page);
    return snapshot;
  }

  #schedule(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(this.#listeners.onPageChange, Math.max(settleMs, this.#restUntil - performance.now()));
  }

  readonly #onStorage = (changes: object): void => {
    if (!('settings.general' in changes || 'settings.rules' in changes)) return;
    this.#defaults = undefined;
    this.#listeners.onSettingsChange();
  };
}
