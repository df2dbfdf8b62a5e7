// Which attributes an element has, as bits. One call lists them, and only those that are there are read.

export const CLASS = 1;
export const ID = 2;
export const ROLE = 4;
export const HREF = 8;
export const STYLE = 16;
export const ARIA_HIDDEN = 32;
export const ITEM_PROPERTY = 64;
export const EDITABLE = 128;
export const SPEAKER = 256;
export const SOURCE_SET = 512;
export const LAZY_SOURCE = 1024;
export const ITEM_TYPE = 2048;
const OTHER = 4096;

export const SPEAKER_NAMES = [
  'data-message-author-role',
  'data-message-role',
  'data-author-role',
  'data-role',
  'data-author',
  'data-sender',
  'data-turn',
];
export const SOURCE_SET_NAMES = ['data-srcset', 'data-lazy-srcset', 'srcset'];
export const LAZY_SOURCE_NAMES = [
  'data-src',
  'data-lazy-src',
  'data-original',
  'data-lazy',
  'data-url',
  'data-actualsrc',
];

const BITS = new Map<string, number>([
  ['class', CLASS],
  ['id', ID],
  ['role', ROLE],
  ['href', HREF],
  ['style', STYLE],
  ['aria-hidden', ARIA_HIDDEN],
  ['itemprop', ITEM_PROPERTY],
  ['itemtype', ITEM_TYPE],
  ['contenteditable', EDITABLE],
  ...SPEAKER_NAMES.map((name) => [name, SPEAKER] as const),
  ...SOURCE_SET_NAMES.map((name) => [name, SOURCE_SET] as const),
  ...LAZY_SOURCE_NAMES.map((name) => [name, LAZY_SOURCE] as const),
]);

export function of(element: Element): number {
  const names = element.getAttributeNames();
  let bits = 0;
  for (let index = names.length - 1; index >= 0; index--) bits |= BITS.get(names[index] as string) ?? OTHER;
  return bits;
}
