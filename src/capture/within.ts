import type { BlockKind } from '../page/page.ts';

// What an element passes on to everything inside it, as bits.

/** Hidden until the reader opens it, so it has no geometry to judge by. */
export const FOLDED = 1;
/** A closed `details`, which folds all its children but the summary. */
export const CLOSED_DETAILS = 2;
/** A line of text, where a `div` separates words and not paragraphs. */
export const LINE = 4;
export const LINK = 8;
export const CONTROL = 16;
/** Navigation, or anything named as a menu. */
export const MENU = 32;
/** A navigation landmark, where names tell nothing more. */
export const NAV = 64;
/** A header, footer, sidebar or navigation landmark. */
export const FURNITURE = 128;
export const CODE = 256;
export const HEADER_CELL = 512;
export const DATA_CELL = 1024;
export const CELL = 1536;
export const HEADING = 2048;
export const TERM = 4096;
export const CAPTION = 8192;
/** Any text that is no plain paragraph. */
export const KIND = 14336;
/** An editor whose text is being read. */
export const EDITOR = 1 << 14;
/** The words laid over a canvas. */
export const TEXT_LAYER = 1 << 15;
/** A `main` or an `article`, whose headers and asides are its own. */
export const ARTICLE = 1 << 16;
/** A word or letter that stands in a box of its own. */
export const PIECE = 1 << 17;
/** What follows a canvas in the box that holds it. */
export const BY_CANVAS = 1 << 18;
/** Shown while the reader points at something, and so not judged by its place or opacity. */
export const REVEALED = 1 << 19;
/** A button that holds data, which is one line however it is divided. */
export const DATA_BUTTON = 1 << 20;
/** A link that says it leads to the next or previous page, the contents or a translation. */
export const PAGER = 1 << 21;
/** A heading's level is kept above the bits. */
const LEVEL_SHIFT = 22;

/** `within`, with the blocks that start there made of another kind. */
export function ofKind(within: number, kind: number, level = 0): number {
  return (within & ((1 << LEVEL_SHIFT) - 1) & ~KIND) | kind | (level << LEVEL_SHIFT);
}

export function kindOf(within: number): BlockKind {
  return within & HEADING ? 'heading' : within & TERM ? 'term' : within & CAPTION ? 'caption' : 'paragraph';
}

export function levelOf(within: number): number {
  return within >> LEVEL_SHIFT;
}
