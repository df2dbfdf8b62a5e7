import type { LiveMap } from '../../capture/capture.ts';
import { safely, unshadow } from '../../capture/unshadow.ts';
import type { Block, BlockId, Page } from '../../page/page.ts';
import { outerElement } from '../content/ancestors.ts';
import type { Rule } from './settings.ts';

const MAX_QUOTED_CHARS = 120;

/** How a rule names a block that no CSS selector can tell from its neighbours. */
export function quoteOf({ text }: Block): string {
  const line = text.replace(/\s+/g, ' ');
  return `"${line.length > MAX_QUOTED_CHARS ? `${line.slice(0, MAX_QUOTED_CHARS).replace(/\p{Cs}$/u, '')}…` : line}"`;
}

export function isQuote(selector: string): boolean {
  return /^".+"$/s.test(selector);
}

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
      for (const name of new Set([`"${block.text}"`, quoteOf(block)]))
        byQuote.get(name)?.push(block.id) ?? byQuote.set(name, [block.id]);
    }
  }
  return byQuote.get(quote) ?? [];
}

export interface RuleMatch {
  corrections: Map<BlockId, boolean>;
  invalid: string[];
}

/** A quote decides first, then the innermost selected element. One that both lists select is kept. */
export function matchRule(page: Page, live: LiveMap, { keep, drop }: Pick<Rule, 'keep' | 'drop'>): RuleMatch {
  const match: RuleMatch = { corrections: new Map(), invalid: [] };
  const quotes = new Map<string, boolean>();
  const marks = new Map<Element | undefined, boolean | undefined>([[undefined, undefined]]);
  for (const selectors of [drop, keep]) {
    for (const selector of selectors) {
      try {
        if (isQuote(selector)) quotes.set(selector, selectors === keep);
        else for (const element of selectAll(live, selector)) marks.set(element, selectors === keep);
      } catch {
        match.invalid.push(selector);
      }
    }
  }
  for (const { id } of marks.size > 1 ? page.blocks : []) {
    const climbed: Element[] = [];
    let element: Element | undefined = anchorOf(live, id);
    for (; element && !marks.has(element); element = outerElement(element)) climbed.push(element);
    const mark = marks.get(element);
    for (const each of climbed) marks.set(each, mark);
    if (mark !== undefined) match.corrections.set(id, mark);
  }
  for (const [quote, keep] of quotes) for (const id of quotedBlocks(page, quote)) match.corrections.set(id, keep);
  return match;
}
