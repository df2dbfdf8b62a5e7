import type { Clip, Size } from '../../page/clip.ts';
import type { Metadata, Page, PageType } from '../../page/page.ts';
import type { Problem } from '../../page/problem.ts';
import type { ClipboardContent } from '../platform/messaging/core.ts';
import type { PageOrSelection } from '../platform/settings/recipe.ts';
import { showsMarks, type View } from './view.ts';

export interface Summary {
  kind: PageOrSelection | 'matches' | 'marks';
  metadata: Metadata;
  pageType: PageType | undefined;
  size: Clip['size'];
  problems: Problem[];
}

const pageSizes = new WeakMap<Page, { settings: View['settings']; size: Size }>();

/** Measuring the whole page means writing all of it, which is too much to do at each keystroke. */
export function wholeSize(view: View, clip: Clip): Size {
  const { page, settings } = view;
  // Comments add to the page.
  if (view.recipe.marks === 'inline') return clip.size.page;
  const known = pageSizes.get(page);
  const size = known?.settings === settings ? known.size : clip.size.page;
  if (!showsMarks(view)) pageSizes.set(page, { settings, size });
  return size;
}

export function kindOf({ sifting, recipe }: View): Summary['kind'] {
  if (recipe.marks === 'only') return 'marks';
  return sifting.excerpt ? 'matches' : recipe.scope;
}

export function summarise(view: View, clip: Clip): Summary {
  const { metadata, pageType, problems } = clip;
  return {
    kind: kindOf(view),
    metadata,
    pageType,
    problems,
    size: { kept: clip.size.kept, page: wholeSize(view, clip) },
  };
}

/** What goes to the clipboard, in the user's format. */
export function contentOf({ settings: { format } }: View, clip: Clip): ClipboardContent {
  if (format === 'rich') return { text: clip.text, html: clip.html };
  return { text: format === 'text' ? clip.text : clip.markdown };
}
