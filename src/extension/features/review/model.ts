import type { Clip } from '../../../page/clip.ts';
import type { BlockId } from '../../../page/page.ts';
import { dropsTitle, titleBlock } from '../../../page/title-block.ts';
import { followBlock } from '../../content/follow.ts';
import type { Host } from '../../content/host.ts';
import { closeIfUpdated } from '../../content/updated.ts';
import type { View } from '../../content/view.ts';
import { t } from '../../platform/i18n.ts';
import { failureNotice, type Notice } from '../../platform/notice.ts';
import { reveal } from '../highlight/reveal.ts';
import type { Rules } from '../rules/content.ts';
import { Layout } from './layout.ts';
import { idsOf, type Span, sectionsAround } from './sections.ts';
import { Shading } from './shading.ts';

/** A view with its copy, since a token budget drops blocks that the filters kept. */
export interface Reviewed {
  view: View;
  clip: Clip;
  layout: Layout;
}

/** The block under the pointer or the keyboard, and how many sections outward the choice reaches. */
export interface Cursor {
  id: BlockId;
  reach: number;
  byKeyboard: boolean;
}

/** What review mode shows, and what its controls do. */
export class ReviewModel {
  readonly host: Host;
  shown: Reviewed | undefined;
  cursor: Cursor | undefined;
  notice: Notice | undefined;
  /** Set while a rule is shown before it is saved. */
  planning: Rules | undefined;
  /** For each change, the corrections as they were before it. */
  readonly history: Pick<View, 'page' | 'corrections'>[] = [];
  readonly #signal: AbortSignal;
  readonly #onChange: () => void;
  readonly #shading: Shading;
  #work: Promise<unknown> = Promise.resolve();

  constructor(host: Host, signal: AbortSignal, onChange: () => void) {
    this.host = host;
    this.#signal = signal;
    this.#onChange = () => signal.aborted || closeIfUpdated(host) || onChange();
    this.#shading = new Shading(signal);
    host.session.hold(signal, {
      showsWholePage: true,
      onChange: (view) => this.attempt(() => this.show(view)),
      onFailure: (error) => this.report(failureNotice(error)),
    });
  }

  /** The cursor's block, then the sections around it. */
  get sections(): Span[] {
    return this.shown && this.cursor ? sectionsAround(this.shown.view.page, this.cursor.id) : [];
  }

  get span(): Span | undefined {
    return this.sections.slice(0, (this.cursor?.reach ?? 0) + 1).at(-1);
  }

  report(notice: Notice | undefined): void {
    this.notice = notice;
    this.#onChange();
  }

  /** One at a time, so that each of several quick clicks acts on the result of the one before. */
  attempt(work: () => Promise<unknown>): void {
    this.#work = this.#work
      .then(() => this.#signal.aborted || work())
      .catch((error) => this.report(failureNotice(error)));
  }

  async show(view: View): Promise<void> {
    const last = this.shown;
    if (last && last.view.revision >= view.revision) return;
    const clip = await this.host.session.clip(view);
    if (this.#signal.aborted) return;
    // The copy starts with the title even where a filter has dropped its heading.
    const title = clip.blocks[titleBlock(view.page, view.sifting.verdicts)?.id ?? -1];
    if (title && !title.kept && title.why !== 'user') Object.assign(title, { kept: true, why: 'context' });
    const layout = last?.layout.live === view.live ? last.layout : new Layout(view.page, view.live);
    if (last && last.view.page !== view.page) this.cursor = this.#follow(last.view, view);
    this.shown = { view, clip, layout };
    this.#shading.paint(
      layout,
      clip.blocks.map(({ kept }) => kept),
    );
    this.#onChange();
  }

  point(cursor: Cursor | undefined): void {
    if (cursor?.id === this.cursor?.id && cursor?.reach === this.cursor?.reach) return;
    this.cursor = cursor;
    this.#onChange();
  }

  /** Goes to the next block that is drawn, or back. It starts from the top of the screen. */
  move(direction: 1 | -1): void {
    if (!this.shown) return;
    const { layout, view } = this.shown;
    const from = this.span;
    let id = from ? (direction > 0 ? from.end : from.start - 1) : 0;
    for (; id >= 0 && id < view.page.blocks.length; id += from ? direction : 1) {
      const rect = layout.rectOf({ start: id, end: id + 1 });
      if (!rect || (!from && rect.top < 0)) continue;
      if (rect.top < 60 || rect.bottom > innerHeight - 150) reveal(view.live, id, false);
      this.point({ id, reach: 0, byKeyboard: true });
      return;
    }
  }

  widen(by: 1 | -1): void {
    if (!this.cursor) return;
    const reach = Math.max(0, Math.min(this.cursor.reach + by, this.sections.length - 1));
    this.point({ ...this.cursor, reach, byKeyboard: true });
  }

  /** Drops the cursor's span if its block is kept, and keeps it if not. */
  flip(): void {
    const { span, cursor } = this;
    const page = this.shown?.view.page;
    if (!span || !cursor || !page) return;
    this.#correcting(async ({ view, clip }) => {
      if (view.page !== page) return;
      const { session } = this.host;
      const ids = idsOf(span);
      const keep = !clip.blocks[cursor.id]?.kept;
      // A second click takes the correction back, rather than adding its opposite.
      const undoes = ids.every((id) => view.corrections.get(id) === !keep);
      const next = await session.correct(page, ids, undoes ? undefined : keep);
      const { verdicts } = next.sifting;
      const title = titleBlock(page, verdicts)?.id;
      const isDone = ids.every((id) => (id === title ? !dropsTitle(page, verdicts) : verdicts[id]?.keep) === keep);
      if (undoes && !isDone) await session.correct(page, ids, keep);
    });
  }

  reset(): void {
    this.#correcting(({ view }) => this.host.session.correct(view.page, view.corrections.keys(), undefined));
  }

  undo(): void {
    this.attempt(async () => {
      const { session } = this.host;
      const before = this.history.pop();
      const now = this.shown?.view;
      if (!before || !now) return;
      const restored = [true, false].map((keep) => ({
        keep,
        ids: [...before.corrections].flatMap(([id, was]) => (was === keep ? id : [])),
      }));
      await Promise.all([
        session.correct(now.page, now.corrections.keys(), undefined),
        ...restored.map(({ ids, keep }) => session.correct(before.page, ids, keep)),
      ]);
      await this.show(await session.view());
    });
  }

  /** Shows what Remember would store. */
  remember(): void {
    this.attempt(async () => {
      this.planning = await this.host.load('rules');
      this.report(undefined);
    });
  }

  endPlanning(saved?: Notice): void {
    this.planning = undefined;
    if (saved) this.history.length = 0;
    this.report(saved);
  }

  /** Why a block is kept or dropped, in words. */
  reasonFor(id: BlockId): string {
    const why = this.shown?.clip.blocks[id]?.why ?? 'content';
    if (why === 'user' && !this.shown?.view.corrections.has(id)) return t('reviewWhy_rule');
    return t(`reviewWhy_${why.replace('-', '_') as Underscored<typeof why>}`);
  }

  #correcting(change: (shown: Reviewed) => Promise<unknown>): void {
    this.attempt(async () => {
      if (!this.shown) return;
      this.notice = undefined;
      this.history.push({ page: this.shown.view.page, corrections: this.shown.view.corrections });
      await change(this.shown);
      await this.show(await this.host.session.view());
    });
  }

  /** Keeps the cursor on its block when the page changes around it. */
  #follow(last: View, view: View): Cursor | undefined {
    const { cursor } = this;
    const id = cursor && followBlock(last, cursor.id, view);
    return cursor && id !== undefined ? { ...cursor, id } : undefined;
  }
}

/** Message names cannot hold a hyphen. */
type Underscored<Name> = Name extends `${infer Head}-${infer Tail}` ? `${Head}_${Tail}` : Name;
