import type { Size } from '../../page/clip.ts';
import type { ClipboardContent } from '../platform/messaging/core.ts';
import { toProblem } from '../platform/notice.ts';
import type { Recipe } from '../platform/settings/recipe.ts';
import { readsPdf } from '../platform/stand-in.ts';
import { selectedRanges } from './selection.ts';
import type { Session } from './session.ts';
import { contentOf, kindOf, type Summary, summarise, wholeSize } from './summary.ts';
import type { View } from './view.ts';

export interface Preview extends Summary {
  revision: number;
  recipe: Recipe;
  model: View['model'];
  /** The start of what will be copied. When it is empty, the last of `problems` says why. */
  text: string;
  /** The same with its formatting, when the copy is rich text. */
  html: string | undefined;
  format: View['settings']['format'];
  /** Whether the preview is all of it. */
  complete: boolean;
  matches: number;
  corrections: number;
  hasSelection: boolean;
  isPdf: boolean;
}

const previewChars = 12_000;
const previewHtmlChars = 30_000;
const nothing: Size = { words: 0, tokens: 0 };

/** A selection is weighed against the page it was made on. */
async function sizeAroundSelection(session: Session): Promise<Size> {
  // Reading afresh would bring a new view, so a new preview, without end on a page that never rests.
  const view = await session.peek(
    { scope: 'page', filters: [{ type: 'none' }], query: '', maxTokens: null, marks: 'none' },
    { fresh: false },
  );
  return wholeSize(view, await session.clip(view));
}

async function written(session: Session, view: View): Promise<Summary & ClipboardContent> {
  try {
    const clip = await session.clip(view);
    const summary = summarise(view, clip);
    if (view.page.isSelection && !view.live.isPartlyDrawn)
      summary.size.page = await sizeAroundSelection(session).catch(() => summary.size.page);
    return { ...summary, ...contentOf(view, clip) };
  } catch (error) {
    // A choice, such as too small a budget, is at fault, so the popup must go on showing the choices.
    const size = { kept: nothing, page: nothing };
    return {
      kind: kindOf(view),
      metadata: view.page.metadata,
      pageType: view.sifting.pageType,
      size,
      problems: [toProblem(error)],
      text: '',
    };
  }
}

export async function buildPreview(session: Session, view: View): Promise<Preview> {
  const { text, html, ...summary } = await written(session, view);
  return {
    ...summary,
    revision: view.revision,
    recipe: view.recipe,
    model: view.model,
    text: text.slice(0, previewChars),
    html: html?.slice(0, previewHtmlChars),
    format: view.settings.format,
    complete: html === undefined ? text.length <= previewChars : html.length <= previewHtmlChars,
    matches: view.matches.length,
    corrections: view.corrections.size,
    hasSelection: view.page.isSelection || selectedRanges() !== undefined,
    isPdf: readsPdf(),
  };
}
