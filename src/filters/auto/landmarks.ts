// The kinds of region that a box can lie in, as bits.

export const NAV = 1;
export const FOOTER = 2;
export const ASIDE = 4;
export const MAIN = 8;
export const FORM = 16;
export const ITEM = 32;
export const DIALOG = 64;
/** Its names hint at reader comments. */
export const COMMENTS = 128;

const BY_TAG = new Map<string, number>([
  ['nav', NAV],
  ['footer', FOOTER],
  ['aside', ASIDE],
  ['main', MAIN],
  ['form', FORM],
  ['li', ITEM],
  ['dialog', DIALOG],
]);
const BY_NAME = new Map<string, number>([
  ['navigation', NAV],
  ['contentinfo', FOOTER],
  ['footer', FOOTER],
  ['complementary', ASIDE],
  ['sidebar', ASIDE],
  ['dialog', DIALOG],
  ['modal', DIALOG],
  ['main', MAIN],
  ...['comment', 'kommentar', 'disqus', 'replies', 'discussion', 'responses'].map((name) => [name, COMMENTS] as const),
]);
const NAMED = new RegExp([...BY_NAME.keys()].join('|').replace('main', 'main(?=$| #)'), 'g');

export function ofTag(tag: string): number {
  return BY_TAG.get(tag) ?? 0;
}

export function inNames(names: string): number {
  const found = names.toLowerCase().match(NAMED);
  let landmarks = 0;
  for (let index = 0; found && index < found.length; index++)
    landmarks |= BY_NAME.get(found[index] as string) as number;
  return landmarks;
}
