import * as v from 'valibot';
import type { Clip } from '../../page/clip.ts';
import type { NoteSource } from '../../page/note.ts';
import type { OutputOptions } from '../../page/options.ts';
import { type Problem, WinnowError } from '../../page/problem.ts';
import type { SiftedPage } from '../../page/verdict.ts';
import { followRemedy } from '../features/follow/offer.ts';
import { frameRemedy } from '../features/frames/content.ts';
import { needsReview } from '../features/review/doubt.ts';
import { t } from '../platform/i18n.ts';
import type { ClipboardContent } from '../platform/messaging/core.ts';
import { noInput } from '../platform/messaging/protocol.ts';
import { failureNotice, type Notice, noticeSchema, resultNotice, toError } from '../platform/notice.ts';
import { type Extent, extentSchema, linksSchema, type Recipe, recipeSchema } from '../platform/settings/recipe.ts';
import { describeSize } from '../ui/size.ts';
import type { Host, TabHandlers } from './host.ts';
import { findOverlay, removeLeftovers } from './overlay.ts';
import { buildPreview, type Preview } from './preview.ts';
import { Progress } from './progress.ts';
import { selectedRanges } from './selection.ts';
import { contentOf, type Summary, summarise } from './summary.ts';
import type { Toast } from './toast.ts';
import type { View } from './view.ts';

export type { Preview };

export interface ClipData extends Summary {
  markdown: string;
  query: string;
}

export interface ClipRequest extends Extent {
  /** In place of the user's settings. */
  output?: OutputOptions | undefined;
}

/** With what was copied, where the user keeps copies in the history. */
export type Confirmation = Notice & { source?: NoteSource | undefined };

export interface PageCalls {
  /** Applies a change to the recipe, which may be empty. */
  preview(change: Partial<Recipe>): Preview;
  /** Whether there is a selection, and no query, reader view or review to take its place. */
  offersSelection(): boolean;
  /** Never stale or empty: throws `no-match` if a query finds nothing. */
  clip(request: ClipRequest): ClipData;
  /** The same, in the user's format. */
  forClipboard(extent: Extent): ClipboardContent;
  /** Says on the page what `forClipboard` last gave. It is measured only now, so that the clipboard does not wait. */
  confirmCopy(): Confirmation;
  /** The whole page with the tab's filters and corrections, without its query. Filters can be given in their place. */
  read(filters?: Recipe['filters']): SiftedPage;
  notify(notice: Notice): void;
  /** Closes every interface, and forgets the tab's choices. */
  reset(): void;
}

const confirmWithinMs = 10_000;

const clipRequestSchema = v.object({
  ...extentSchema.entries,
  output: v.optional(
    v.partial(v.object({ links: linksSchema, images: v.boolean(), frontMatter: v.boolean(), maxTokens: v.number() })),
  ),
});

function copiedNotice({ kind, size, problems }: Summary): Notice {
  return resultNotice('copy', { tone: 'success', message: t(`copied_${kind}`, describeSize(size)) }, problems);
}

function sourceToKeep({ settings, query }: View, { markdown, metadata, problems }: Clip): NoteSource | undefined {
  return settings.keepCopies ? { markdown, metadata, problems, query: query || undefined } : undefined;
}

export function createPageCalls({ session, load, toast }: Host): TabHandlers<PageCalls> {
  const offersSelection = (): boolean => !session.hasQuery && !session.showsWholePage && selectedRanges() !== undefined;
  let unconfirmed: [View, Clip] | undefined;
  let silence: ReturnType<typeof setTimeout> | undefined;
  /** Those of the last note, which the worker reports on. */
  let noteProblems: Problem[] = [];
  let confirmation: Notice | undefined;

  function tell(notice: Toast): void {
    clearTimeout(silence);
    unconfirmed = undefined;
    toast(notice);
  }

  /** What the toast offers to do about a copy's problems. */
  function remedyFor(problems: Problem[]): Toast['action'] {
    const review = async (): Promise<void> => (await load('review')).toggle();
    const offer = { label: t('reviewOffer'), run: () => review().catch((error) => toast(failureNotice(error))) };
    const remedy =
      followRemedy(problems) ??
      frameRemedy(problems) ??
      (needsReview(problems) && !findOverlay('review') ? offer : undefined);
    return remedy && { ...remedy, optional: true };
  }

  async function freshClip({ output, scope, ...change }: ClipRequest): Promise<[View, Clip]> {
    const seen = offersSelection() && !change.query?.trim() ? 'selection' : undefined;
    const chosen = scope === 'seen' ? seen : scope;
    const [view, clip] = await Progress.during<[View, Clip]>(
      () => t('readingPage'),
      async ({ signal }) => {
        const kept = await session.peek({ ...change, ...(chosen && { scope: chosen }) });
        const written = await session.clip(kept, output);
        signal.throwIfAborted();
        return [kept, written];
      },
    );
    if (clip.markdown.trim()) return [view, clip];
    const cause = clip.problems.at(-1);
    throw cause ? toError(cause) : new WinnowError('nothing-kept', t('nothingKept'));
  }

  return {
    preview: {
      input: v.partial(recipeSchema),
      async run(change) {
        if (change.query?.trim()) (await load('highlight')).show();
        return buildPreview(session, await (Object.keys(change).length > 0 ? session.update(change) : session.view()));
      },
    },
    offersSelection: { input: noInput, run: offersSelection },
    clip: {
      input: clipRequestSchema,
      async run(request) {
        const [view, clip] = await freshClip({
          ...request,
          output: { ...request.output, maxTokens: undefined, budgetFor: 'markdown' },
        });
        noteProblems = clip.problems;
        return { ...summarise(view, clip), markdown: clip.markdown, query: view.query };
      },
    },
    forClipboard: {
      input: extentSchema,
      async run(extent) {
        unconfirmed = await freshClip(extent);
        const [view, clip] = unconfirmed;
        // A worker that was stopped meanwhile can neither write the clipboard nor say so.
        clearTimeout(silence);
        silence = setTimeout(() => tell({ tone: 'error', message: t('copyInterrupted') }), confirmWithinMs);
        return contentOf(view, clip);
      },
    },
    confirmCopy: {
      input: noInput,
      run() {
        const source = unconfirmed && sourceToKeep(...unconfirmed);
        if (unconfirmed) confirmation = copiedNotice(summarise(...unconfirmed));
        confirmation ??= { tone: 'success', message: t('copied') };
        tell({ ...confirmation, action: remedyFor(unconfirmed?.[1].problems ?? []) });
        return { ...confirmation, source };
      },
    },
    read: {
      input: v.optional(recipeSchema.entries.filters),
      async run(filters) {
        const { page, sifting } = await session.peek(
          { scope: 'page', query: '', ...(filters && { filters }) },
          { model: false },
        );
        return { page, sifting };
      },
    },
    notify: {
      input: noticeSchema,
      run(notice) {
        const isOfNote = noteProblems.some(({ message }) => notice.details?.includes(message));
        tell({ ...notice, action: isOfNote ? followRemedy(noteProblems) : undefined });
      },
    },
    reset: {
      input: noInput,
      run() {
        session.reset();
        removeLeftovers();
      },
    },
  };
}
