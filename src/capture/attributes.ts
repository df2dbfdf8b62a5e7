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
export const TEX = 4096;
export const NOTE = 8192;
export const GRID_INDEX = 16384;
const OTHER = 32768;
export const RELATION = 65536;

/** Those by which one element is usually styled apart from others of its tag. */
export const STYLED = CLASS | ID | STYLE | OTHER;
/** Those that call for a handler. */
export const HANDLED = EDITABLE | SPEAKER | TEX | NOTE | GRID_INDEX;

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

export const TEX_NAMES = ['data-latex', 'data-tex', 'data-math', 'data-formula', 'data-equation', 'data-expr'];
/** Where scripts keep the text of a tooltip. */
export const NOTE_TEXT_NAMES = ['data-tippy-content', 'data-bs-content', 'data-tooltip', 'data-footnote', 'data-note'];
export const NOTE_TARGET_NAMES = ['aria-describedby', 'aria-details', 'popovertarget'];

const BITS = new Map<string, number>([
  ['class', CLASS],
  ['id', ID],
  ['role', ROLE],
  ['href', HREF],
  ['style', STYLE],
  ['aria-hidden', ARIA_HIDDEN],
  ['itemprop', ITEM_PROPERTY],
  ['itemtype', ITEM_TYPE],
  ['rel', RELATION | OTHER],
  ['accesskey', RELATION | OTHER],
  ['contenteditable', EDITABLE],
  ...SPEAKER_NAMES.map((name) => [name, SPEAKER] as const),
  ['aria-rowindex', GRID_INDEX],
  ['aria-colindex', GRID_INDEX],
  ...TEX_NAMES.map((name) => [name, TEX] as const),
  ...[...NOTE_TEXT_NAMES, ...NOTE_TARGET_NAMES].map((name) => [name, NOTE] as const),
  ...SOURCE_SET_NAMES.map((name) => [name, SOURCE_SET] as const),
  ...LAZY_SOURCE_NAMES.map((name) => [name, LAZY_SOURCE] as const),
]);

export function of(element: Element): number {
  const names = element.getAttributeNames();
  let bits = 0;
  for (let index = names.length - 1; index >= 0; index--) bits |= BITS.get(names[index] as string) ?? OTHER;
  return bits;
}
