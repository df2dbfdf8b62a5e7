import type { TextSpan } from '../../../capture/capture.ts';
import type { BlockId } from '../../../page/page.ts';
import { followBlock } from '../../content/follow.ts';
import type { Host } from '../../content/host.ts';
import { onEscape } from '../../content/layers.ts';
import type { View } from '../../content/view.ts';
import { coreWorker } from '../../platform/messaging/core.ts';
import { failureNotice } from '../../platform/notice.ts';
import { type Bar, createBar } from './bar.tsx';
import { type FindWords, Painter } from './painter.ts';
import { reveal } from './reveal.ts';

/** The matches on the live page and their bar, from the first query until they are closed. */
export class Search {
  readonly #host: Host;
  readonly #findWords: (view: View) => Promise<FindWords>;
  readonly #open = new AbortController();
  readonly #painter = new Painter('winnow', this.signal);
  readonly #bar: Bar;
  readonly #editWatch = new MutationObserver((records) => this.#onEdits(records));
  #edited = new WeakSet<Node>();
  #find: FindWords = () => [];
  #view: View | undefined;
  /** The rank of the match stepped to, from 0. */
  #rank: number | undefined;

  constructor(host: Host, findWords: (view: View) => Promise<FindWords>) {
    const { signal } = this;
    this.#host = host;
    this.#findWords = findWords;
    const actions = {
      step: (direction: 1 | -1) => this.step(direction).catch(this.#report),
      copy: () => coreWorker.copy({}).catch(this.#report),
      close: () => this.#close(),
    };
    this.#bar = createBar(actions, signal);
    host.session.visit.addEventListener('abort', () => this.hide(), { signal });
    host.session.hold(signal, {
      onChange: (view) => void this.#show(view).catch(this.#report),
      onFailure: () => this.#showNothing(),
    });
    signal.addEventListener('abort', () => this.#editWatch.disconnect());
    onEscape('matches', () => this.#close(), signal);
    window.addEventListener('keydown', this.#onKey, { signal, capture: true });
  }

  get signal(): AbortSignal {
    return this.#open.signal;
  }

  hide(): void {
    this.#open.abort();
  }

  /** Shows the session's view, unless a newer one is showing. */
  async refresh({ fresh = false } = {}): Promise<void> {
    await this.#show(await this.#host.session.view({ fresh }));
  }

  async step(direction: 1 | -1): Promise<number> {
    await this.refresh();
    const view = this.#view;
    const count = view?.matches.length;
    if (!view || !count) return 0;
    const from = this.#rank ?? (direction === 1 ? -1 : 0);
    this.#rank = (from + direction + count) % count;
    const id = view.matches[this.#rank] as BlockId;
    reveal(view.live, id, view.page.blocks[id]?.folded ?? false);
    this.#showPlace(view);
    return this.#rank + 1;
  }

  #close(): void {
    const { session } = this.#host;
    if (this.#view?.model?.type === 'semantic') session.setModel(undefined).catch(() => undefined);
    session.update({ query: '' }).catch(() => undefined);
    this.hide();
  }

  async #show(view: View): Promise<void> {
    const find = await this.#findWords(view);
    const last = this.#view;
    if (this.signal.aborted || (last && last.revision >= view.revision)) return;
    this.#view = view;
    if (!view.query) return last?.query ? this.hide() : undefined;
    this.#rank = last && last.query === view.query ? this.#followPlace(last, view) : undefined;
    this.#find = find;
    if (view.live !== last?.live) this.#watchEdits(view);
    this.#paint(view);
  }

  #paint(view: View): void {
    this.#painter.paint(view, (id) => this.#spansOf(view, id), this.#find);
    this.#showPlace(view);
  }

  #spansOf({ live }: View, id: BlockId): TextSpan[] {
    const spans = live.textSpans(id);
    return spans.some(({ node }) => this.#edited.has(node)) ? [] : spans;
  }

  /** Text that the page rewrites in place loses its paint at once, without waiting for the page to be read again. */
  #watchEdits({ live }: View): void {
    this.#edited = new WeakSet();
    this.#editWatch.disconnect();
    for (const root of live.roots) this.#editWatch.observe(root, { characterData: true, subtree: true });
  }

  #onEdits(records: MutationRecord[]): void {
    for (const { target } of records) this.#edited.add(target);
    const view = this.#view;
    if (view?.query && records.some(({ target }) => this.#painter.hasPainted(target))) this.#paint(view);
  }

  /** Stays on the same passage when the page changes around it, or draws it anew. */
  #followPlace(last: View, view: View): number | undefined {
    const id = last.matches[this.#rank ?? -1];
    if (id === undefined) return undefined;
    const same = followBlock(last, id, view);
    const text = last.page.blocks[id]?.text;
    const rank = view.matches.findIndex((each) =>
      same === undefined ? view.page.blocks[each]?.text === text : each === same,
    );
    return rank < 0 ? undefined : rank;
  }

  #showNothing(): void {
    this.#painter.clear();
    if (this.#view?.query) this.#bar.update({ query: this.#view.query, count: 0, rank: undefined });
  }

  #showPlace(view: View): void {
    const id = view.matches[this.#rank ?? -1];
    if (id !== undefined) this.#painter.markCurrent(this.#spansOf(view, id));
    this.#bar.update({ query: view.query, count: view.matches.length, rank: this.#rank });
  }

  readonly #report = (error: unknown): void => {
    if (!this.signal.aborted) this.#host.toast(failureNotice(error));
  };

  readonly #onKey = (event: KeyboardEvent): void => {
    if (!event.isTrusted || event.isComposing) return;
    // Enter belongs to whichever link, button or field has the focus.
    const unclaimed = event.target === document.body || event.target === document.documentElement;
    if (event.key !== 'Enter' || !unclaimed || event.ctrlKey || event.metaKey || event.altKey) return;
    if (document.body?.isContentEditable) return;
    event.preventDefault();
    this.step(event.shiftKey ? -1 : 1).catch(this.#report);
  };
}
