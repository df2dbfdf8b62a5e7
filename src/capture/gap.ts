// The separator owed before a line's next text. A stronger one replaces a weaker.

export const NONE = 0;
/** A newline in the source. */
export const WRAP = 1;
export const SPACE = 2;
export const LINE = 3;
