import type { BlockId } from '../../../page/page.ts';
import { spanRect } from '../../content/span-rect.ts';
import type { View } from '../../content/view.ts';
import type { Article } from './article/build.ts';

/** The index of the first item that passes, among items of which all the later ones pass too. */
export function firstPassing<Item>(items: Item[], passes: (item: Item) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(items[middle] as Item)) high = middle;
    else low = middle + 1;
  }
  return low;
}

export function jumpTo(element: Element | undefined, block: ScrollLogicalPosition = 'start'): void {
  element?.scrollIntoView({ block, behavior: 'instant' });
}

/** Takes the keyboard along, so that Tab goes on from there. */
export function goTo(element: HTMLElement, block: ScrollLogicalPosition = 'start'): void {
  if (element.tabIndex < 0) element.tabIndex = -1;
  element.focus({ preventScroll: true });
  jumpTo(element, block);
}

export function shownFrom({ blocks, kept }: Article, first: BlockId): HTMLElement | undefined {
  for (let id = first; id < kept.length; id++) if (blocks.has(id)) return blocks.get(id);
  return undefined;
}

/** The block at the top of the reader's screen. Nothing while the title shows. */
export function blockInReader({ element, blocks }: Article, top: number): BlockId | undefined {
  if (element.getBoundingClientRect().top >= top - 100) return undefined;
  const shown = [...blocks];
  return shown[firstPassing(shown, ([, each]) => each.getBoundingClientRect().bottom > top)]?.[0];
}

/** Holds the line being read at the top of the pane while the text is set anew, in another size, font or width. */
export class PlaceKeeper {
  /** Used again until the user scrolls, so that the steps of a slider add up no error. */
  #place: { block: Element; share: number; scrollTop: number } | undefined;

  across(reflow: () => void, article: Article, pane: HTMLElement): void {
    const { top } = pane.getBoundingClientRect();
    if (this.#place?.scrollTop !== pane.scrollTop || !this.#place.block.isConnected) {
      const block = article.blocks.get(blockInReader(article, top) ?? -1);
      const rect = block?.getBoundingClientRect();
      this.#place = block && rect && { block, share: (top - rect.top) / (rect.height || 1), scrollTop: 0 };
    }
    reflow();
    if (!this.#place) return;
    // This also has the browser lay the block out, in a long article where it skips what is off the screen.
    jumpTo(this.#place.block);
    const rect = this.#place.block.getBoundingClientRect();
    pane.scrollBy({ top: rect.top + rect.height * this.#place.share - top, behavior: 'instant' });
    this.#place.scrollTop = pane.scrollTop;
  }
}

/** The first kept block on the page's screen, if the user has scrolled past the opening. */
export function blockOnPage({ page, live, sifting }: View): BlockId | undefined {
  const topOf = (id: BlockId): number => {
    const [span] = live.textSpans(id);
    const rect = span?.node.ownerDocument === document ? spanRect(span) : undefined;
    return rect?.height ? rect.top : Number.NaN;
  };
  const kept = page.blocks.filter(({ id, folded }) => sifting.verdicts[id]?.keep && !folded);
  const opening = kept.find(({ id }) => !Number.isNaN(topOf(id)));
  if (!opening || topOf(opening.id) > -innerHeight / 2) return undefined;
  return kept.find(({ id }) => topOf(id) >= 0)?.id;
}

/** Where a link into this same page leads in the reader, if its target is shown. */
export function linkTarget({ page, live }: View, article: Article, fragment: string): HTMLElement | undefined {
  const names = [fragment, new URLSearchParams(`id=${fragment.replace(/[+&]/g, encodeURIComponent)}`).get('id') ?? ''];
  const target = names
    .map((name) => document.getElementById(name) ?? document.getElementsByName(name)[0])
    .find(Boolean);
  if (!target) return undefined;
  const block = page.blocks.find(({ id }) => {
    const node = live.textSpans(id).at(-1)?.node ?? live.element(id);
    const isAfter = target.compareDocumentPosition(node) & Node.DOCUMENT_POSITION_FOLLOWING;
    return node.getRootNode() === document && (node === target || isAfter);
  });
  return block && article.blocks.get(block.id);
}
