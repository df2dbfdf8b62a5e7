import type { LiveMap } from '../../../capture/capture.ts';
import { safely, unshadow } from '../../../capture/unshadow.ts';
import type { Block, BlockId, Page } from '../../../page/page.ts';
import { titleKey } from '../../../page/title.ts';
import { outerElement } from '../../content/ancestors.ts';
import { underHeading } from '../review/sections.ts';
import { type Entry, isPageAt, quoteOf, readEntry, shortQuoteOf } from './entry.ts';
import { furnitureOf, isLinkList } from './furniture.ts';
import type { Rule } from './settings.ts';

/** The innermost element that holds all of a block. */
export function anchorOf(live: LiveMap, id: BlockId): Element {
  const box = live.element(id);
  const spans = live.textSpans(id);
  let inner = spans[0]?.node.parentElement;
  while (inner && inner !== box && !safely(inner).contains(spans.at(-1)?.node ?? null))
    inner = safely(inner).parentElement;
  return inner && safely(box).contains(inner) ? inner : box;
}

/** Throws if the selector is not valid. */
export function selectAll({ roots }: LiveMap, selector: string): Element[] {
  return roots.flatMap((root) => [...unshadow(root).querySelectorAll(selector)]);
}

const quotesByPage = new WeakMap<Page, Map<string, BlockId[]>>();

/** The blocks that a quote names, by their whole text or by its beginning. */
function quotedBlocks(page: Page, quote: string): BlockId[] {
  let byQuote = quotesByPage.get(page);
  if (!byQuote) {
    byQuote = new Map();
    quotesByPage.set(page, byQuote);
    for (const block of page.blocks) {
      for (const name of new Set([`"${block.text}"`, quoteOf(block), shortQuoteOf(block)]))
        byQuote.get(name)?.push(block.id) ?? byQuote.set(name, [block.id]);
    }
  }
  return byQuote.get(quote) ?? [];
}

/** A section's number differs from page to page. */
const headingKey = (text: string): string => titleKey(text).replace(/^\d+(?=\D)/, '');

/** The blocks of each section under such a heading, the heading first. */
export function sectionsHeaded(page: Page, heading: string): Block[][] {
  const key = headingKey(heading);
  return page.blocks
    .filter(({ kind, text }) => key && kind === 'heading' && headingKey(text) === key)
    .map((block) => page.blocks.slice(block.id, underHeading(page, block).end));
}

/** For each block that an entry selects, how many steps out from the block the selection is made. */
type Reach = Map<BlockId, number>;

const BY_TEXT = -2;
const BY_SECTION = -1;
const insideByReading = new WeakMap<LiveMap, Map<Element, [BlockId, number][]>>();

function blocksInside(page: Page, live: LiveMap): Map<Element, [BlockId, number][]> {
  const known = insideByReading.get(live);
  if (known) return known;
  const inside = new Map<Element, [BlockId, number][]>();
  for (const { id } of page.blocks) {
    let element: Element | undefined = anchorOf(live, id);
    for (let steps = 0; element; element = outerElement(element), steps++)
      inside.get(element)?.push([id, steps]) ?? inside.set(element, [[id, steps]]);
  }
  insideByReading.set(live, inside);
  return inside;
}

/** Throws if the entry's selector is not valid. */
function select(page: Page, live: LiveMap, { kind, target, page: only, ifFurniture }: Entry): Reach {
  if (only && !isPageAt(only, location.href)) return new Map();
  const holds = (id: BlockId): boolean => !ifFurniture || Boolean(furnitureOf(page)[id]);
  if (kind === 'text')
    return new Map(
      quotedBlocks(page, target)
        .filter(holds)
        .map((id) => [id, BY_TEXT]),
    );
  if (kind === 'section') {
    const sections = sectionsHeaded(page, target).filter(
      (blocks) => isLinkList(blocks) || blocks.every(({ id }) => holds(id)),
    );
    return new Map(sections.flat().map(({ id }) => [id, BY_SECTION]));
  }
  // Elements come in page order, so the innermost is the last to name a block.
  const selected = selectAll(live, target).flatMap((element) => blocksInside(page, live).get(element) ?? []);
  return new Map(selected.filter(([id]) => holds(id)));
}

export interface RuleMatch {
  corrections: Map<BlockId, boolean>;
  invalid: string[];
}

/** A quote decides first, then a section, then the innermost selected element. What both lists select is kept. */
export function matchRule(page: Page, live: LiveMap, { keep, drop }: Pick<Rule, 'keep' | 'drop'>): RuleMatch {
  const match: RuleMatch = { corrections: new Map(), invalid: [] };
  const nearest: Reach = new Map();
  for (const lines of [drop, keep]) {
    for (const line of lines) {
      try {
        for (const [id, steps] of select(page, live, readEntry(line))) {
          if (steps > (nearest.get(id) ?? Infinity)) continue;
          nearest.set(id, steps);
          match.corrections.set(id, lines === keep);
        }
      } catch {
        match.invalid.push(line);
      }
    }
  }
  return match;
}
