import { Pace } from '../../../page/pace.ts';
import type { BlockId } from '../../../page/page.ts';
import { convertFormulas } from '../../../pipeline/formulas.ts';
import type { Host } from '../../content/host.ts';
import { closeIfUpdated } from '../../content/updated.ts';
import type { View } from '../../content/view.ts';
import { t } from '../../platform/i18n.ts';
import { coreWorker } from '../../platform/messaging/core.ts';
import { failureNotice, type Notice } from '../../platform/notice.ts';
import type { Recipe } from '../../platform/settings/recipe.ts';
import type { Marks } from '../marks/content.ts';
import { reportNotice, sendToNotes } from '../notes/send.ts';
import { type Article, buildArticle } from './article/build.ts';
import { type Appearance, readerSettings } from './settings.ts';

export type Panel = 'filters' | 'marks' | 'appearance';

export interface ReaderState {
  view: View;
  article: Article;
  /** What the user has asked for and the view does not show yet. */
  pending: Partial<Recipe>;
  appearance: Appearance;
  matchesOnly: boolean;
  /** The match stepped to. A new object for each step, even to the same block. */
  current?: { id: BlockId } | undefined;
  panel?: Panel | undefined;
  /** Whether the outline is open over the text, in a narrow window. */
  drawerOpen?: boolean;
  notice?: Notice | undefined;
  /** For screen readers, which do not hear the page's toast under a modal dialog. */
  announcement?: string;
}

/** The view without its query, which is what shows around the matches. */
function withoutQuery({ session }: Host, view: View): View | Promise<View> {
  return view.sifting.excerpt ? session.peek({ query: '' }, { model: view.model?.type !== 'semantic' }) : view;
}

/** Gives `last` again if the same blocks show, so that typing a query does not rebuild the text. */
async function articleFor(
  host: Host,
  open: AbortSignal,
  view: View,
  matchesOnly: boolean,
  last?: ReaderState,
): Promise<Article> {
  const around = matchesOnly ? view : await withoutQuery(host, view);
  const kept = view.sifting.verdicts.map(({ keep }, id) => keep || Boolean(around.sifting.verdicts[id]?.keep));
  if (last?.view.page === view.page && kept.every((keep, id) => keep === last.article.kept[id])) return last.article;
  await convertFormulas(view.page.blocks, async () => (await host.load('mathml')).toTex);
  return host.withProgress(
    () => t('readerDrawing'),
    ({ signal }) => buildArticle(view, kept, new Pace(AbortSignal.any([signal, open]))),
  );
}

/** What the reader shows, and what its controls do. */
export class ReaderModel {
  state: ReaderState;
  onChange: (() => void) | undefined;
  /** Once their script has loaded. */
  marks: Marks | undefined;
  readonly host: Host;
  readonly #open: AbortController;
  #latest: View;
  #turn = 0;
  #drawing = Promise.resolve();
  #settled: Promise<unknown> = Promise.resolve();
  #unsaved = 0;

  static async load(host: Host, open: AbortController): Promise<ReaderModel> {
    const { session } = host;
    let model: ReaderModel | undefined;
    const hold = {
      frozen: false,
      showsWholePage: true,
      onChange: (view: View) => model?.attempt(() => (model as ReaderModel).#show(view)),
    };
    session.hold(open.signal, hold);
    const [appearance, first] = await Promise.all([readerSettings.load(), session.view({ fresh: true })]);
    const view = first.recipe.scope === 'page' ? first : await session.update({ scope: 'page' });
    hold.frozen = true;
    const article = await articleFor(host, open.signal, view, false);
    open.signal.throwIfAborted();
    model = new ReaderModel(host, open, { view, article, appearance, pending: {}, matchesOnly: false });
    return model;
  }

  private constructor(host: Host, open: AbortController, state: ReaderState) {
    this.host = host;
    this.state = state;
    this.#open = open;
    this.#latest = state.view;
    // A slider saves at each step, and the echo of an earlier one would pull it back.
    readerSettings.watch((appearance) => this.#unsaved === 0 && this.set({ appearance }), open.signal);
  }

  /** Copy and Send take what shows. A semantic search cannot be set aside for them. */
  get copiesMatches(): boolean {
    const { view, matchesOnly } = this.state;
    return view.sifting.excerpt && (matchesOnly || view.model?.type === 'semantic');
  }

  set(change: Partial<ReaderState>): void {
    this.state = { ...this.state, ...change };
    if (!this.#open.signal.aborted && !closeIfUpdated(this.host)) this.onChange?.();
  }

  attempt(work: () => Promise<unknown>): void {
    work().catch((error) => this.set({ notice: failureNotice(error) }));
  }

  close(): void {
    this.#open.abort();
  }

  update(change: Partial<Recipe>): void {
    const pending = { ...this.state.pending, ...change };
    this.set({ pending, notice: undefined });
    const updating = this.host.session.update(change).then(async (view) => {
      if (this.state.pending !== pending) return;
      await this.#show(view);
      if (this.state.pending === pending) this.set({ pending: {} });
    });
    this.#settled = updating.catch(() => undefined);
    this.attempt(() => updating);
  }

  showMatchesOnly(matchesOnly: boolean): void {
    this.set({ matchesOnly });
    this.attempt(() => this.#draw());
  }

  setAppearance(change: Partial<Appearance>): void {
    this.set({ appearance: { ...this.state.appearance, ...change } });
    this.#unsaved++;
    this.attempt(() => readerSettings.save(change).finally(() => this.#unsaved--));
  }

  /** Goes to the next best match, or back. Gives its rank, from 1, or 0 when there is none. */
  async step(direction: 1 | -1): Promise<number> {
    await this.#settled;
    const { view, current } = this.state;
    const count = view.matches.length;
    const from = current ? view.matches.indexOf(current.id) : Math.min(0, -direction);
    const rank = (from + direction + count) % count;
    const id = view.matches[rank];
    if (id === undefined) return 0;
    this.set({ current: { id } });
    return rank + 1;
  }

  copy(): void {
    this.attempt(async () => {
      await this.#settled;
      const { message } = await coreWorker.copy(this.copiesMatches ? {} : { query: '' });
      this.set({ announcement: message });
    });
  }

  send(): void {
    this.attempt(async () => {
      await this.#settled;
      const { view } = this.state;
      const shown = this.copiesMatches ? view : await withoutQuery(this.host, view);
      const { markdown, metadata, problems } = await this.host.session.clip(shown, {
        frontMatter: false,
        maxTokens: undefined,
      });
      const report = await sendToNotes({ markdown, metadata, problems, query: shown.query || undefined });
      this.set({ notice: reportNotice(report) });
    });
  }

  /** The search then ends, since its tint would hide the marks. */
  markMatches(): void {
    this.attempt(async () => {
      await this.#settled;
      await (await this.host.load('marks')).markMatches();
      this.update({ query: '' });
    });
  }

  review(): void {
    this.attempt(async () => (await this.host.load('review')).toggle());
  }

  /** A change of the reader's own arrives twice: as its answer, and as the session's news. */
  #show(view: View): Promise<void> {
    if (view.revision > this.#latest.revision) {
      this.#latest = view;
      this.#drawing = this.#draw();
    }
    return this.#drawing;
  }

  async #draw(): Promise<void> {
    const view = this.#latest;
    const turn = ++this.#turn;
    const article = await articleFor(this.host, this.#open.signal, view, this.state.matchesOnly, this.state);
    if (turn !== this.#turn) return;
    this.set({ view, article, current: view === this.state.view ? this.state.current : undefined });
  }
}
