import type { Draft } from '../draft.ts';
import type { Scope } from '../scope.ts';
import * as Trait from '../traits.ts';
import { safely } from '../unshadow.ts';

const ONLY_NUMBERS = /^\s*(?:\d[\d\s|.:]*)?$/;
/** A number, or the arrow that folds a block. */
const GUTTER_TEXT = /^[\d\s⌄›▾▸▼▶]+$/;
const CODE_CELL = /code|line|blob|src|source/i;

/** Whether an element of a code sample holds only line numbers. */
export function isGutter({ traits, element }: Pick<Scope, 'traits' | 'element'>): boolean {
  return (traits & Trait.GUTTER) !== 0 && ONLY_NUMBERS.test(element.textContent ?? '');
}

/** A number that is set beside its line, and takes no room in it. */
export function isPlacedNumber({ tag, element, style }: Scope): boolean {
  if (tag !== 'div' || !element.nextElementSibling || !/^\d+$/.test(element.textContent ?? '')) return false;
  return (
    element.getAttribute('aria-hidden') === 'true' ||
    (style.position === 'absolute' && !element.previousSibling && !element.getAttribute('style')?.includes('top'))
  );
}

/** Outside a sample, a gutter opens a line and the code follows it. Sentences, cells and samples have such names too. */
export function isGutterBeforeCode(scope: Scope, midSentence: boolean): boolean {
  const { element, tag } = scope;
  if (midSentence || tag === 'td' || tag === 'th' || !element.nextSibling || !isGutter(scope)) return false;
  const next = element.nextElementSibling;
  return tag !== 'pre' || (!!next && (next.localName === 'pre' || !!safely(next).querySelector('pre')));
}

/** Whether a table sets code beside its line numbers. */
export function opensWithGutter(table: Element): boolean {
  const cell = table.querySelector('td');
  const names = cell?.getAttribute('class');
  if (!cell || !names || !isGutter({ traits: Trait.inNames(names), element: cell })) return false;
  // One header is the sample's title.
  if (table.querySelectorAll('th').length > 1) return false;
  const last = cell.parentElement?.lastElementChild;
  if (!last || last === cell) return false;
  const isNumbered = !!cell.textContent?.trim();
  return CODE_CELL.test(last.getAttribute('class') ?? '') || (isNumbered && last === cell.nextElementSibling);
}

export function isLineNumbers(text: string): boolean {
  const numbers = ONLY_NUMBERS.test(text) ? text.split(/\s+/).filter(Boolean).map(Number) : [];
  return numbers.length > 1 && numbers.every((number, index) => number === (numbers[0] as number) + index);
}

/** How many of the latest blocks are only line numbers. An editor keeps its gutter in a box before its lines. */
export function numbersBefore({ blocks }: Draft): number {
  const last = blocks.findLastIndex(
    ({ text, kind }) => kind === 'row' || kind === 'heading' || !GUTTER_TEXT.test(text),
  );
  return blocks.length - 1 - last;
}

/** Monaco wraps a long line into rows of their own. Only the first has a number beside it. */
export function continuesLine({ element, names }: Scope): boolean {
  if (names !== 'view-line') return false;
  const numbers = [...(element.closest('.monaco-editor')?.querySelectorAll('.margin .line-numbers') ?? [])];
  const values = numbers.map(({ textContent }) => Number(textContent));
  // It can be set to number only every tenth line.
  if (numbers.length < 2 || Math.max(...values) - Math.min(...values) !== numbers.length - 1) return false;
  const { top } = element.getBoundingClientRect();
  return !numbers.some((number) => Math.abs(number.getBoundingClientRect().top - top) < 2);
}
