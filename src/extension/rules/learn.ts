import type { Block, BlockId } from '../../page/page.ts';
import { outerElement } from '../content/ancestors.ts';
import type { View } from '../content/view.ts';
import { anchorOf, matchRule, quoteOf, selectAll } from './match.ts';
import { namesOf, picturesOf, placesOf } from './naming.ts';
import type { Rule } from './settings.ts';

type Selectors = Pick<Rule, 'keep' | 'drop'>;

export interface Lesson extends Selectors {
  /** The corrected blocks that the selectors reproduce, and those that they do not. */
  learnt: BlockId[];
  missed: BlockId[];
}

/** A box stands for the corrections in it only if they are this much of its text. */
const MIN_CORRECTED_SHARE = 0.5;
/** More would be a copy of the page, not a rule. */
const MAX_NEW_SELECTORS = 100;

/** The selectors for one side of the corrections. Each leaves the rest of this page as the user sees it. */
class Learner {
  readonly selectors = new Set<string>();
  readonly #view: View;
  readonly #keep: boolean;
  readonly #pending: Set<BlockId>;
  /** The elements around any block that must stay on the other side. */
  readonly #barred = new Set<Element>();
  readonly #barredQuotes = new Set<string>();
  readonly #tried = new Map<string, boolean>();

  constructor(view: View, keep: boolean) {
    const { page, live, corrections, sifting } = view;
    this.#view = view;
    this.#keep = keep;
    this.#pending = new Set([...corrections.keys()].filter((id) => corrections.get(id) === keep));
    if (this.#pending.size === 0) return;
    for (const block of page.blocks) {
      if ((corrections.get(block.id) ?? sifting.verdicts[block.id]?.keep) === keep) continue;
      this.#barredQuotes.add(quoteOf(block));
      let element: Element | undefined = anchorOf(live, block.id);
      for (; element && !this.#barred.has(element); element = outerElement(element)) this.#barred.add(element);
    }
    this.#coverBoxes(namesOf);
    for (const id of this.#pending) {
      if (this.#standsAlone(id, id + 1)) this.#cover(namesOf(anchorOf(live, id)), id, id + 1);
    }
    // On the next page the same place holds other text, which is harmless to keep but would be lost if dropped.
    this.#coverBoxes(keep ? placesOf : (element, isPicture) => (isPicture ? picturesOf(element) : []));
    for (const id of this.#pending) this.#quote(page.blocks[id] as Block);
  }

  /** Whether these blocks were corrected for their own sake, and not as part of a longer stretch. */
  #standsAlone(start: BlockId, end: BlockId): boolean {
    const { corrections } = this.#view;
    return corrections.get(start - 1) !== this.#keep && corrections.get(end) !== this.#keep;
  }

  /** Outer boxes come first, so that one selector covers as much as it can. */
  #coverBoxes(candidates: (element: Element, isPicture: boolean) => Iterable<string>): void {
    const { page, live } = this.#view;
    for (const [index, { start, end, role }] of page.boxes.entries()) {
      const element = live.boxElement(index);
      if (this.#pending.size === 0) return;
      if (this.#barred.has(element)) continue;
      const blocks = page.blocks.slice(start, end);
      // Dropping a section that holds the page's only code sample says nothing about the site's code samples.
      const isOrdinary = role !== undefined || blocks.every(({ kind }) => kind !== 'paragraph' && kind !== 'image');
      if (!this.#keep && isOrdinary && !this.#standsAlone(start, end)) continue;
      const weigh = (some: Block[]): number => some.reduce((sum, { text }) => sum + text.length + 1, 0);
      const share = weigh(blocks.filter(({ id }) => this.#pending.has(id))) / weigh(blocks);
      const isPicture = blocks.every(({ kind }) => kind === 'image');
      if (share >= MIN_CORRECTED_SHARE) this.#cover(candidates(element, isPicture), start, end);
    }
  }

  #isSafe(selector: string): boolean {
    const known = this.#tried.get(selector);
    if (known !== undefined) return known;
    const selected = selectAll(this.#view.live, selector);
    const isSafe = selected.length > 0 && !selected.some((element) => this.#barred.has(element));
    this.#tried.set(selector, isSafe);
    return isSafe;
  }

  #cover(candidates: Iterable<string>, start: BlockId, end: BlockId): void {
    if (this.selectors.size >= MAX_NEW_SELECTORS) return;
    for (const selector of candidates) {
      if (!this.#isSafe(selector)) continue;
      this.selectors.add(selector);
      for (let id = start; id < end; id++) this.#pending.delete(id);
      return;
    }
  }

  #quote(block: Block): void {
    const quote = quoteOf(block);
    if (block.text && !this.#barredQuotes.has(quote) && this.selectors.size < MAX_NEW_SELECTORS)
      this.selectors.add(quote);
  }
}

/** A selector goes when the user has reversed all that it does on this page. */
function withoutReversed({ page, live, corrections }: View, selectors: string[], keep: boolean): string[] {
  if (![...corrections.values()].includes(!keep)) return selectors;
  return selectors.filter((selector) => {
    const selected = [...matchRule(page, live, { keep: [selector], drop: [] }).corrections.keys()];
    return selected.length === 0 || selected.some((id) => corrections.get(id) !== !keep);
  });
}

/** Adds the view's corrections to a rule's selectors. */
export function learn(view: View, known: Selectors): Lesson {
  const { page, live, corrections } = view;
  const merged = (keep: boolean, selectors: string[]): string[] => [
    ...new Set([...withoutReversed(view, selectors, keep), ...new Learner(view, keep).selectors]),
  ];
  const lesson: Lesson = { keep: merged(true, known.keep), drop: merged(false, known.drop), learnt: [], missed: [] };
  const applied = matchRule(page, live, lesson).corrections;
  for (const [id, keep] of corrections) (applied.get(id) === keep ? lesson.learnt : lesson.missed).push(id);
  return lesson;
}
