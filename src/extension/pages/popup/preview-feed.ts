import type browser from 'webextension-polyfill';
import type { Problem } from '../../../page/problem.ts';
import type { Preview } from '../../content/page-calls.ts';
import { connectToTab } from '../../features/pdf/closed-tab.ts';
import { pageTab } from '../../platform/messaging/page.ts';
import { toProblem } from '../../platform/notice.ts';
import type { Recipe } from '../../platform/settings/recipe.ts';

export interface FeedState {
  preview?: Preview | undefined;
  /** As last heard, even if a later choice has left no preview. */
  recipe?: Recipe | undefined;
  problem?: Problem;
  /** Changes that the preview does not show yet. */
  pending: Partial<Recipe>;
}

/** Keeps a tab's preview up to date. One request is out at a time, so typing never builds up a queue. */
export class PreviewFeed {
  state: FeedState = { pending: {} };
  onChange: ((state: FeedState) => void) | undefined;
  readonly #tabId: number;
  #port: browser.Runtime.Port | undefined;
  #unsent: Partial<Recipe> | undefined;
  /** Whether the selection is in use only because there was one when the popup opened. */
  #selectionOffered = false;
  #announced = 0;
  #working: Promise<void> | undefined;

  constructor(tabId: number) {
    this.#tabId = tabId;
    this.update({});
  }

  update(asked: Partial<Recipe>): void {
    const change = this.#withScope(asked);
    this.#setUnsent({ ...this.#unsent, ...change });
    this.#publish({ ...this.state, pending: { ...this.state.pending, ...change } });
    this.#working ??= this.#work();
  }

  /** Clears what is on show, which no longer holds, and asks for a new preview. */
  readAgain(): void {
    this.state = { recipe: this.state.recipe, pending: this.state.pending };
    this.update({});
  }

  /** Resolves once the tab has every change made so far. */
  async settled(): Promise<void> {
    await this.#working;
  }

  /** A selection may be left over from long ago, so a search keeps to it only when the user chooses that. */
  #withScope(change: Partial<Recipe>): Partial<Recipe> {
    if (!this.#selectionOffered || !(change.scope || change.query?.trim())) return change;
    this.#selectionOffered = false;
    return { scope: 'page', ...change };
  }

  /** The tab is told at once, and applies these itself if the popup closes before their turn. */
  #setUnsent(change: Partial<Recipe> | undefined): void {
    this.#unsent = change;
    this.#port?.postMessage(change ?? {});
  }

  #publish(state: FeedState): void {
    this.state = state;
    this.onChange?.(state);
  }

  async #work(): Promise<void> {
    while (this.#unsent) {
      try {
        const opening = this.#port ? {} : await this.#connect();
        const change = { ...opening, ...this.#withScope(this.#unsent) };
        this.#setUnsent(undefined);
        const preview = await pageTab(this.#tabId).preview(change);
        if (this.#announced > preview.revision) this.#unsent ??= {};
        this.#publish({ preview, recipe: preview.recipe, pending: this.#unsent ?? {} });
      } catch (error) {
        if (!this.#port) this.#unsent = undefined;
        this.#publish({ ...this.state, preview: undefined, problem: toProblem(error) });
      }
    }
    this.#working = undefined;
  }

  /** Holds the tab's session for as long as the popup is open. Gives the choices to open with. */
  async #connect(): Promise<Partial<Recipe>> {
    this.#selectionOffered = await pageTab(this.#tabId).offersSelection();
    this.#announced = 0;
    this.#port = connectToTab(this.#tabId, 'popup');
    this.#port.onMessage.addListener((news) => {
      const { preview } = this.state;
      if (typeof news === 'number') this.#announced = news;
      const outdated = news === 'failed' ? preview !== undefined : this.#announced > (preview?.revision ?? 0);
      if (outdated && !this.#working) this.update({});
    });
    this.#port.onDisconnect.addListener(() => {
      this.#port = undefined;
      this.#publish({ pending: {} });
      this.update({});
    });
    return this.#selectionOffered ? { scope: 'selection' } : {};
  }
}
