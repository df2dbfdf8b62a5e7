import type { Block, BlockId } from '../../../page/page.ts';
import { titleBlock } from '../../../page/title-block.ts';
import { countWords } from '../../../text/words.ts';
import { outerElement } from '../../content/ancestors.ts';
import type { View } from '../../content/view.ts';
import { underHeading } from '../review/sections.ts';
import { ifFurniture, onPage, quoteOf, shortQuoteOf } from './entry.ts';
import { furnitureOf, isLinkList } from './furniture.ts';
import { anchorOf, matchRule, sectionsHeaded, selectAll } from './match.ts';
import { namesOf, picturesOf, placesOf } from './naming.ts';
import type { Rule } from './settings.ts';

type Selectors = Pick<Rule, 'keep' | 'drop'>;

export interface Lesson extends Selectors {
  /** The corrected blocks that the selectors reproduce, and those that they do not. */
  learnt: BlockId[];
  missed: BlockId[];
}

/** A box or section stands for the corrections in it only if they are this much of its text. */
const MIN_CORRECTED_SHARE = 0.5;
/** More would be a copy of the page, not a rule. */
const MAX_NEW_SELECTORS = 100;
/** A box with more blocks than this is named, where a smaller one is quoted. */
const MAX_QUOTED_BLOCKS = 20;
/** A shorter line out of a longer stretch, such as "For example:", recurs by chance. */
const MIN_TELLING_WORDS = 8;

/** Adds to a target where it holds. */
type Limit = (target: string) => string;
type Fits = (blocks: Block[]) => boolean;

const everywhere = (target: string): string => target;
const thisPageOnly = (target: string): string => onPage(target, location.href);
const isProse = ({ kind }: Block): boolean => kind === 'paragraph' || kind === 'heading';

/** The entries for one side of the corrections. Each leaves the rest of this page as the user sees it. */
class Learner {
  readonly entries = new Set<string>();
  readonly #view: View;
  readonly #keep: boolean;
  readonly #title: Block | undefined;
  readonly #pending: Set<BlockId>;
  /** The blocks that must stay on the other side, the elements around them, and their texts. */
  readonly #barred = new Set<BlockId | Element | string>();
  readonly #tried = new Map<string, boolean>();

  constructor(view: View, keep: boolean) {
    const { page, live, corrections, sifting } = view;
    this.#view = view;
    this.#keep = keep;
    this.#title = titleBlock(page, sifting.verdicts);
    this.#pending = new Set([...corrections.keys()].filter((id) => corrections.get(id) === keep));
    for (const block of this.#pending.size > 0 ? page.blocks : []) {
      // A dividing line goes with whatever is around it.
      if (block.kind === 'rule' || (corrections.get(block.id) ?? sifting.verdicts[block.id]?.keep) === keep) continue;
      this.#barred.add(block.id).add(quoteOf(block)).add(shortQuoteOf(block));
      let element: Element | undefined = anchorOf(live, block.id);
      for (; element && !this.#barred.has(element); element = outerElement(element)) this.#barred.add(element);
    }
  }

  /** Keeping too much on the next page loses nothing, so any likeness will do. */
  learnKeeps(): void {
    this.#coverSections(everywhere, () => true);
    this.#coverByName(everywhere, () => true);
    this.#coverBoxes(placesOf, everywhere, () => true);
    for (const block of this.#pendingBlocks()) this.#quote(block, shortQuoteOf(block), everywhere);
  }

  /** Only furniture is dropped by its likeness, unless the user asks for `alike`. The rest goes by its text or page. */
  learnDrops(alike: boolean): void {
    const { page } = this.#view;
    this.#coverByName(ifFurniture, (blocks) => blocks.every(({ id }) => furnitureOf(page)[id]));
    this.#coverSections(ifFurniture, isLinkList);
    if (alike) {
      this.#coverSections(everywhere, () => true);
      // Dropping a section that holds the page's only code sample says nothing about the site's code samples.
      this.#coverByName(
        everywhere,
        (blocks) => this.#standsAlone(blocks) || blocks.some(({ kind }) => kind === 'paragraph'),
      );
    }
    this.#coverSections(thisPageOnly, () => true);
    this.#coverBoxes(picturesOf, everywhere, (blocks) => blocks.every(({ kind }) => kind === 'image'));
    this.#coverBoxes(namesOf, thisPageOnly, (blocks) => blocks.length > MAX_QUOTED_BLOCKS);
    for (const block of this.#pendingBlocks()) {
      const isTelling = this.#standsAlone([block]) || countWords(block.text) >= MIN_TELLING_WORDS;
      // On other pages, this one's title is a link in a list.
      if (isProse(block) && isTelling && block !== this.#title) this.#quote(block, quoteOf(block), everywhere);
      else this.#quote(block, shortQuoteOf(block), thisPageOnly);
    }
  }

  #pendingBlocks(): Block[] {
    return [...this.#pending].map((id) => this.#view.page.blocks[id] as Block);
  }

  /** Whether these blocks were corrected for their own sake, and not as part of a longer stretch. */
  #standsAlone(blocks: Block[]): boolean {
    const [first, last] = [blocks[0], blocks.at(-1)] as [Block, Block];
    return [first.id - 1, last.id + 1].every((id) => this.#view.corrections.get(id) !== this.#keep);
  }

  #isMostlyPending(blocks: Block[]): boolean {
    const weigh = (some: Block[]): number => some.reduce((sum, { text }) => sum + text.length + 1, 0);
    return weigh(blocks.filter(({ id }) => this.#pending.has(id))) / weigh(blocks) >= MIN_CORRECTED_SHARE;
  }

  /** A heading names its section on any page, where the markup often has only a number for it. */
  #coverSections(limit: Limit, fits: Fits): void {
    const { page, corrections } = this.#view;
    // A heading goes with its text, unless the user has said otherwise.
    const isBarred = ({ id }: Block, at: number): boolean => this.#barred.has(id) && (at > 0 || corrections.has(id));
    for (const heading of page.blocks) {
      if (this.#pending.size === 0) return;
      if (heading.kind !== 'heading' || heading === this.#title) continue;
      const blocks = page.blocks.slice(heading.id, underHeading(page, heading).end);
      if (!this.#isMostlyPending(blocks.slice(1)) || !fits(blocks)) continue;
      const namesakes = sectionsHeaded(page, heading.text);
      if (namesakes.length > 0 && !namesakes.some((section) => section.some(isBarred)))
        this.#add(limit(`section ${quoteOf(heading)}`), blocks);
    }
  }

  #coverByName(limit: Limit, fits: Fits): void {
    this.#coverBoxes(namesOf, limit, fits);
    for (const block of this.#pendingBlocks()) {
      if (this.#standsAlone([block]) && fits([block]))
        this.#cover(namesOf(anchorOf(this.#view.live, block.id)), limit, [block]);
    }
  }

  /** Outer boxes come first, so that one selector covers as much as it can. */
  #coverBoxes(candidates: (element: Element) => Iterable<string>, limit: Limit, fits: Fits): void {
    const { page, live } = this.#view;
    for (const [index, { start, end }] of page.boxes.entries()) {
      if (this.#pending.size === 0) return;
      const element = live.boxElement(index);
      if (this.#barred.has(element)) continue;
      const blocks = page.blocks.slice(start, end);
      if (this.#isMostlyPending(blocks) && fits(blocks)) this.#cover(candidates(element), limit, blocks);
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

  #cover(candidates: Iterable<string>, limit: Limit, blocks: Block[]): void {
    for (const selector of candidates) {
      if (!this.#isSafe(selector)) continue;
      this.#add(limit(selector), blocks);
      return;
    }
  }

  #quote(block: Block, quote: string, limit: Limit): void {
    if (block.text && !this.#barred.has(quote)) this.#add(limit(quote), [block]);
  }

  #add(entry: string, blocks: Block[]): void {
    if (this.entries.size >= MAX_NEW_SELECTORS) return;
    this.entries.add(entry);
    for (const { id } of blocks) this.#pending.delete(id);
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

/** Adds the view's corrections to a rule's selectors. `alike` also drops content that is like what was dropped. */
export function learn(view: View, known: Selectors, alike: boolean): Lesson {
  const { page, live, corrections } = view;
  const [keeps, drops] = [new Learner(view, true), new Learner(view, false)];
  keeps.learnKeeps();
  drops.learnDrops(alike);
  const lesson: Lesson = {
    keep: [...new Set([...withoutReversed(view, known.keep, true), ...keeps.entries])],
    drop: [...new Set([...withoutReversed(view, known.drop, false), ...drops.entries])],
    learnt: [],
    missed: [],
  };
  const applied = matchRule(page, live, lesson).corrections;
  for (const [id, keep] of corrections) (applied.get(id) === keep ? lesson.learnt : lesson.missed).push(id);
  return lesson;
}
