/** In points, from the top left corner. */
export interface Rect {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export interface Font {
  isBold: boolean;
  isItalic: boolean;
  /** Settled as more of its glyphs are seen, so it is read only after the last page. */
  isMono: boolean;
}

/** The element of a tagged PDF that some text belongs to. */
export interface Tag {
  /** The same for all the text of one paragraph, heading or cell. */
  id: string;
  /** Such as `P`, `H2` or `Code`. */
  role: string;
  cell?: { table: number; row: number; column: number; isHeader: boolean };
}

/** Glyphs of one style that follow each other on a baseline, with no gap wider than a space. */
export interface Run {
  text: string;
  left: number;
  right: number;
  /** The baseline. */
  y: number;
  size: number;
  font: Font;
  /** Its place in the order of drawing. */
  order: number;
  /** Whether a space comes before it. */
  isSpaced: boolean;
  /** The direction of writing, in degrees clockwise. The place is measured on a page turned to match. */
  angle: number;
  url?: string | undefined;
  tag?: Tag | undefined;
  /** The file marks it as no part of the content. */
  isArtifact?: boolean;
  /** Raised or lowered in its line. */
  script?: 'sup' | 'sub' | undefined;
  /** The footnote that it refers to. */
  note?: number;
}

/** What one page of a PDF shows, turned so that most of its text is upright. */
export interface Sheet {
  number: number;
  width: number;
  height: number;
  runs: Run[];
  /** Text in other directions, such as a stamp in the margin: one list for each. */
  turned: Run[][];
  /** Level and upright lines. */
  rules: Rect[];
  /** Whether it has a picture or a drawing, which could hold words. */
  hasPicture: boolean;
  /** The text is a scan's recognised layer, whose sizes and fonts are guesses. */
  isRecognised: boolean;
  /** Set when text on it could not be read. */
  fault?: 'damaged' | 'unmapped' | undefined;
}

/** An entry of the outline, which viewers show as bookmarks. */
export interface Bookmark {
  title: string;
  /** From 0. */
  depth: number;
  page: number;
}
