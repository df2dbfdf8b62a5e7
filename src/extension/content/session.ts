import type { Clip } from '../../page/clip.ts';
import type { OutputOptions } from '../../page/options.ts';
import type { BlockId, Page } from '../../page/page.ts';
import type { SiftedPage } from '../../page/verdict.ts';
import { compose, type Loaders } from '../../pipeline/compose.ts';
import { t } from '../platform/i18n.ts';
import type { Recipe } from '../platform/settings/recipe.ts';
import { Corrections } from './corrections.ts';
import type { Host } from './host.ts';
import { createJudges, type LocalJudges, type ModelStep } from './judges.ts';
import { Progress } from './progress.ts';
import { SnapshotStore } from './snapshot-store.ts';
import { buildView, type Choices, showsMarks, type View } from './view.ts';
import { Visit, watchAddress } from './visit.ts';

export interface Hold {
  /** Called with each new view, whoever caused it. */
  onChange?(view: View): void;
  /** Called when the page has changed into something that cannot be read, so that the last view is void. */
  onFailure?(error: unknown): void;
  /** Stops the page being read again, for an interface that covers it. */
  frozen?: boolean;
  /** For an interface that a selection must not narrow. */
  showsWholePage?: boolean;
}

/**
 * A tab's choices, and the view that follows from them. While something holds the session, its reading of the page
 * is kept and follows changes. Otherwise it keeps only the choices, and watches nothing.
 */
export class Session {
  readonly #load: Host['load'];
  readonly #judges: LocalJudges;
  readonly #holds = new Set<Hold>();
  #choices: Choices = { recipe: {}, corrections: new Corrections() };
  #visit = new Visit();
  #source: SnapshotStore | undefined;
  #view: Promise<View> | undefined;

  constructor(load: Host['load']) {
    this.#load = load;
    this.#judges = createJudges(load);
  }

  /** Aborts when the tab leaves this page, as a single-page app does too. Close your interface then. */
  get visit(): AbortSignal {
    this.#checkAddress();
    return this.#visit.signal;
  }

  get hasQuery(): boolean {
    return Boolean(this.#choices.recipe.query?.trim()) || this.#choices.model?.filter.type === 'semantic';
  }

  get showsWholePage(): boolean {
    return [...this.#holds].some(({ showsWholePage }) => showsWholePage);
  }

  /** Holds the session until `signal` or `visit` aborts. */
  hold(signal: AbortSignal, hold: Hold = {}): void {
    this.#checkAddress();
    if (signal.aborted) return;
    this.#holds.add(hold);
    signal.addEventListener('abort', () => this.#release(hold));
  }

  /** The current view. `fresh` first reads the page again if anything on it has changed. */
  view({ fresh = false } = {}): Promise<View> {
    return this.#withSource(async (source) => {
      if (fresh && !this.#isFrozen() && (await source.dropIfOutdated())) this.#view = undefined;
      return this.#latestView(source);
    });
  }

  update(change: Partial<Recipe>): Promise<View> {
    return this.#change(({ recipe }) => Object.assign(recipe, change));
  }

  /** Keeps or drops blocks of `page` by hand. Undefined leaves them to the filters again. */
  correct(page: Page, ids: Iterable<BlockId>, keep: boolean | undefined): Promise<View> {
    return this.#change(({ corrections }) => corrections.set(page, ids, keep));
  }

  /** Leaves the filters to the settings and the site's rule again. */
  resetFilters(): Promise<View> {
    return this.#change(({ recipe }) => delete recipe.filters);
  }

  /** Adds a model's answer to the chain, after the page filters, or takes it out. */
  setModel(model: ModelStep | undefined): Promise<View> {
    return this.#change((choices) => Object.assign(choices, { model }));
  }

  /** A fresh view with other choices, which leaves the session as it is. `model: false` leaves the model's step out. */
  peek(change: Partial<Recipe>, { model = true, fresh = true } = {}): Promise<View> {
    return this.#withSource(async (source) => {
      if (fresh && !this.#isFrozen() && (await source.dropIfOutdated())) this.#refresh();
      const { recipe, corrections } = this.#choices;
      // A model's answer is about the blocks that it was shown.
      const applies = model && (change.scope ?? recipe.scope ?? 'page') === (recipe.scope ?? 'page');
      return this.#build(source, {
        recipe: { ...recipe, ...change },
        corrections,
        model: applies ? this.#choices.model : undefined,
      });
    });
  }

  /** Renders a view with the user's output options and budget, or with those given. */
  async clip(view: View, output: OutputOptions = {}): Promise<Clip> {
    const { settings, recipe } = view;
    const { links, images, frontMatter, format } = settings;
    const budgetFor = format === 'markdown' ? format : 'text';
    const options: OutputOptions = {
      links,
      images,
      frontMatter,
      budgetFor,
      maxTokens: recipe.maxTokens ?? undefined,
      ...output,
    };
    return this.write(showsMarks(view) ? await (await this.#load('marks')).apply(view) : view, options);
  }

  write({ page, sifting }: SiftedPage, options: OutputOptions): Promise<Clip> {
    const loaders: Loaders = {
      mathml: async () => (await this.#load('mathml')).toTex,
      yaml: async () => (await this.#load('yaml')).toYaml,
    };
    return Progress.during(
      () => t('writingCopy'),
      ({ signal }) => compose(page, sifting, { ...options, signal }, loaders),
    );
  }

  /** Forgets every choice and closes every interface. */
  reset(): void {
    const visit = this.#visit;
    this.#visit = new Visit();
    this.#choices = { recipe: {}, corrections: new Corrections() };
    this.#holds.clear();
    this.#rest();
    visit.end();
  }

  #checkAddress(): void {
    if (!this.#visit.goesOn()) this.reset();
  }

  #isFrozen(): boolean {
    return [...this.#holds].some(({ frozen }) => frozen);
  }

  #release(hold: Hold): void {
    if (!this.#holds.delete(hold)) return;
    if (this.#holds.size === 0) this.#rest();
    else if (hold.frozen) this.#onPageChange();
  }

  /** A query, selection or choice of only the marks that nothing shows any more must not narrow the next copy. */
  #rest(): void {
    this.#source?.close();
    this.#source = undefined;
    this.#view = undefined;
    const { scope, query: _, ...lasting } = this.#choices.recipe;
    if (lasting.marks === 'only') delete lasting.marks;
    this.#choices.recipe = lasting;
    if (scope === 'selection' || this.#choices.model?.filter.type === 'semantic') this.#choices.model = undefined;
  }

  #openSource(): SnapshotStore {
    const source = new SnapshotStore(this.#load, {
      onPageChange: () => this.#onPageChange(),
      onSettingsChange: () => this.#refresh(),
    });
    watchAddress(() => this.#checkAddress(), source.signal);
    window.addEventListener('pagehide', () => this.reset(), { signal: source.signal });
    return source;
  }

  async #withSource(work: (source: SnapshotStore) => Promise<View>): Promise<View> {
    const { visit } = this;
    const hold: Hold = {};
    this.#holds.add(hold);
    this.#source ??= this.#openSource();
    try {
      return await work(this.#source);
    } finally {
      this.#release(hold);
      this.#checkAddress();
      visit.throwIfAborted();
    }
  }

  #change(apply: (choices: Choices) => void): Promise<View> {
    return this.#withSource((source) => {
      apply(this.#choices);
      this.#view = undefined;
      return this.#latestView(source);
    });
  }

  #refresh(): void {
    this.#view = undefined;
    // Whoever next asks for the view gets the failure.
    if (this.#holds.size > 0) this.view().catch(() => undefined);
  }

  #onPageChange(): void {
    this.#checkAddress();
    // A later change may bring another page.
    if (this.#isFrozen()) this.#source?.awaitChange();
    else if (this.#source) this.view({ fresh: true }).catch(() => undefined);
  }

  async #build(source: SnapshotStore, choices: Choices): Promise<View> {
    const visit = this.#visit;
    // The settings are asked for first, so that they arrive while the page is being read.
    const [defaults, snapshot] = await Promise.all([
      source.defaults(),
      source.snapshot(choices.recipe.scope ?? 'page', this.#choices.recipe.scope === 'selection'),
    ]);
    const view = await buildView(snapshot, defaults, choices, this.#judges, this.#load);
    visit.see(view);
    return view;
  }

  #latestView(source: SnapshotStore): Promise<View> {
    if (this.#view) return this.#view;
    const building = this.#build(source, { ...this.#choices, recipe: { ...this.#choices.recipe } });
    this.#view = building;
    building.then(
      (view) => {
        if (this.#view === building) for (const hold of [...this.#holds]) hold.onChange?.(view);
      },
      (error) => {
        if (this.#view !== building) return;
        this.#view = undefined;
        for (const hold of [...this.#holds]) hold.onFailure?.(error);
      },
    );
    return building;
  }
}
