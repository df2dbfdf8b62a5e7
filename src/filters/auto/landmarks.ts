import { anyName, COMMENT_NAMES, PROMOTION_NAMES, TRIMMING_NAMES } from '../../text/site-words.ts';

// The kinds of region that a box can lie in, as bits.

export const NAV = 1;
export const FOOTER = 2;
export const ASIDE = 4;
export const MAIN = 8;
export const FORM = 16;
export const ITEM = 32;
export const DIALOG = 64;
/** It is named as reader comments. */
export const COMMENTS = 128;
/** Its class or tag names it as a site's furniture, such as a share bar. */
export const FURNITURE = 256;
export const QUOTE = 512;
/** A callout or a footnote. */
export const NOTE = 1024;
export const ARTICLE = 2048;
/** The description in a definition list. */
export const DEFINITION = 4096;
/** It is named as a signature, which in a manual is a function's and in a post its writer's. */
export const SIGNATURE = 8192;

/** What sets a box apart from the text around it. */
export const APART = NAV | FOOTER | ASIDE | FORM | DIALOG | COMMENTS | FURNITURE;

const BY_TAG_OR_ROLE = new Map<string | undefined, number>([
  ['nav', NAV],
  ['footer', FOOTER],
  ['aside', ASIDE],
  ['main', MAIN],
  ['article', ARTICLE],
  ['form', FORM],
  ['li', ITEM],
  ['dialog', DIALOG],
  ['blockquote', QUOTE],
  ['callout', NOTE],
  ['footnote', NOTE],
  ['dd', DEFINITION],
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
]);
/** The foot of a table, a quote or a card is part of it. */
const NAMED = new RegExp(
  [...BY_NAME.keys()]
    .join('|')
    .replace('main', 'main(?=$| #)')
    .replace('footer', '(?<!(?:table|figure|quote|card)[-_]*)footer'),
  'g',
);
const NAMED_COMMENTS = anyName(COMMENT_NAMES);
const NAMED_SIGNATURE = /signature|(?:^|[^a-z])sig(?![a-z])/;
const NAMED_FURNITURE = anyName(PROMOTION_NAMES, TRIMMING_NAMES);
/** An article says in its own class whether it takes comments. */
const TAKES_COMMENTS = /(?:has|no|with|allow)[-_]comments|comments[-_](?:open|closed|enabled)/;

export function ofTagOrRole(name: string | undefined): number {
  return BY_TAG_OR_ROLE.get(name) ?? 0;
}

/** An id is often a heading's own words, so only a class can name furniture. */
export function namesFurniture(names: string): boolean {
  const id = names.indexOf('#');
  return id !== 0 && NAMED_FURNITURE.test((id < 0 ? names : names.slice(0, id)).toLowerCase());
}

export function inNames(names: string): number {
  const lower = names.toLowerCase();
  const found = lower.match(NAMED);
  if (lower.includes('footnote')) return NOTE;
  let landmarks = namesFurniture(lower) ? FURNITURE : 0;
  if (NAMED_SIGNATURE.test(lower)) landmarks |= SIGNATURE;
  if (NAMED_COMMENTS.test(lower) && !TAKES_COMMENTS.test(lower)) landmarks |= COMMENTS;
  if (found) for (const name of found) landmarks |= BY_NAME.get(name) ?? 0;
  return landmarks;
}
