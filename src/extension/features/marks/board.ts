import { WinnowError } from '../../../page/problem.ts';
import { ChangeWatch } from '../../content/change-watch.ts';
import type { Host } from '../../content/host.ts';
import { watchAddress } from '../../content/visit.ts';
import { t } from '../../platform/i18n.ts';
import type { PageMark } from '../history/store/mark.ts';
import { anchor } from './anchor/marks.ts';
import { type Change, Collection } from './collection.ts';
import { writeMarks } from './output.ts';
import { Paint } from './paint.ts';
import { type Drawing, pageDrawing, Surface } from './surface.ts';

/** The reader view's text. */
export interface ReaderDrawing extends Drawing {
  root: ShadowRoot;
}

const SETTLE_MS = 250;
/** However restless a page is, following it takes at most a twentieth of its time. */
const REST_FACTOR = 20;

/**
 * The marks of the page on show, kept painted on it and in the reader view. It reads the page by itself, since to hold
 * the session would keep a search alive, and would scroll a page that draws only the rows on screen.
 */
export class Board {
  #collection = new Collection();
  /** A private window's marks outlast a visit to another page of the same app. */
  readonly #collections = [this.#collection];
  readonly #host: Host;
  readonly #signal: AbortSignal;
  readonly #paint: Paint;
  readonly #changes: ChangeWatch;
  #page: Surface | undefined;
  #reader: { surface: Surface; paint: Paint; root: ShadowRoot } | undefined;
  #restUntil = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(host: Host, signal: AbortSignal) {
    this.#host = host;
    this.#signal = signal;
    this.#paint = new Paint('winnow-marks', signal);
    this.#changes = new ChangeWatch(() => this.#onPageChange(), signal);
    watchAddress(() => this.#collection.isOnShow || this.#onPageChange(), signal);
    // Another tab, or the history, may have changed the marks meanwhile.
    document.addEventListener('visibilitychange', () => document.hidden || this.show().catch(() => undefined), {
      signal,
    });
  }

  get marks(): PageMark[] {
    return this.#collection.marks;
  }

  get isPrivate(): boolean {
    return this.#collection.isPrivate;
  }

  get readerRoot(): ShadowRoot | undefined {
    return this.#reader?.root;
  }

  /** What the user sees. */
  get paint(): Paint {
    return this.#reader?.paint ?? this.#paint;
  }

  /** Runs work on the marks as they are stored now, after all earlier work. */
  withMarks<Result>(work: () => Promise<Result>): Promise<Result> {
    const done = this.#queue.then(async () => {
      if (!this.#collection.isOnShow) {
        this.#collection = this.#collections.find(({ isOnShow }) => isOnShow) ?? new Collection();
        if (!this.#collections.includes(this.#collection)) this.#collections.push(this.#collection);
        this.#page = undefined;
        this.#paint.clear();
      }
      await this.#collection.load();
      return work();
    });
    this.#queue = done.catch(() => undefined);
    return done;
  }

  show(): Promise<void> {
    return this.withMarks(() => this.#repaint());
  }

  /** What the user sees, as it is now. */
  async surface(): Promise<Surface> {
    return this.#reader?.surface ?? this.#pageSurface();
  }

  /** Call within `withMarks`. Gives the function that undoes the change. */
  async change(change: Change): Promise<() => Promise<unknown>> {
    const collection = this.#collection;
    const undo = await collection.change(change, async (marks) => {
      const { text } = await this.surface();
      return {
        title: text.page.metadata.title,
        markdown: await writeMarks(this.#host, text, await anchor(text, marks)),
      };
    });
    await this.#repaint();
    return () =>
      this.withMarks(async () => {
        if (collection !== this.#collection) throw new WinnowError('page-changed', t('pageLeft'));
        await this.change(undo);
      });
  }

  /** Paints the marks in the reader view too, until `signal` aborts. */
  showIn(drawing: ReaderDrawing, signal: AbortSignal): Promise<void> {
    const paint = new Paint('winnow-reader-marks', AbortSignal.any([signal, this.#signal]));
    const reader = { surface: new Surface(drawing), paint, root: drawing.root };
    this.#reader = reader;
    signal.addEventListener('abort', () => {
      if (this.#reader === reader) this.#reader = undefined;
    });
    return this.show();
  }

  async #pageSurface(): Promise<Surface> {
    this.#changes.catchUp();
    if (this.#page) return this.#page;
    const startedAt = performance.now();
    try {
      const captured = await this.#host.glance();
      for (const root of captured.live.roots) this.#changes.watch(root);
      this.#page = new Surface(pageDrawing(captured));
      return this.#page;
    } finally {
      this.#changes.watch(document);
      this.#restUntil = performance.now() + REST_FACTOR * (performance.now() - startedAt);
    }
  }

  async #repaint(): Promise<void> {
    const { marks } = this;
    const reader = this.#reader;
    if (reader) {
      const anchored = await anchor(reader.surface.text, marks);
      if (reader === this.#reader) reader.paint.show(reader.surface, anchored);
    }
    // A page with nothing to read may still be loading, and is read again when it changes.
    const page = marks.length > 0 ? await this.#pageSurface().catch(() => undefined) : undefined;
    if (page && !this.#signal.aborted) this.#paint.show(page, await anchor(page.text, marks));
    else this.#paint.clear();
  }

  #onPageChange(): void {
    this.#page = undefined;
    if (this.#timer !== undefined || (this.#collection.isOnShow && this.marks.length === 0)) return;
    const check = (): void => {
      this.#timer = undefined;
      const found = this.#paint.painted.filter(({ isWhole }) => isWhole).length;
      const isStale = !this.#collection.isOnShow || found < this.marks.length || this.#paint.isDamaged;
      if (isStale && !document.hidden) this.show().catch(() => undefined);
      else for (const root of this.#roots()) this.#changes.watch(root);
    };
    this.#timer = setTimeout(check, Math.max(SETTLE_MS, this.#restUntil - performance.now()));
  }

  #roots(): Set<Node> {
    return new Set([
      document,
      ...this.#paint.painted.flatMap(({ spans }) => spans.map(({ node }) => node.getRootNode())),
    ]);
  }
}
