import type { Problem, Shortfall } from './problem.ts';

/** A block's index in `Page.blocks`. */
export type BlockId = number;

/** Everything that capture read, as plain data that survives JSON. */
export interface Page {
  metadata: Metadata;
  /** In page order. */
  blocks: Block[];
  /** The elements around the blocks. Box 0 is the root, and a parent comes before its children. */
  boxes: Box[];
  /** The schema.org types, Open Graph type and generator that the page declares, lower-cased. */
  declaredTypes: string[];
  /** The likeliest run of posts, which may be a discussion or the comments under an article. */
  thread?: Thread | undefined;
  /** What is said in the video or podcast that the page is about. */
  transcript?: Span | undefined;
  /** Whether the page is only the user's selection. */
  isSelection: boolean;
  /** What the source has that could not be read. A whole page has none. */
  shortfalls: Shortfall[];
  /** These two spare most pages a search through all their inline content. */
  hasFootnotes?: boolean;
  hasMathml?: boolean;
  /** Remarks that leave the page whole. */
  problems: Problem[];
}

export interface Metadata {
  title: string;
  url: string;
  author?: string;
  /** ISO 8601 */
  published?: string;
  /** ISO 8601 */
  modified?: string;
  site?: string;
  /** BCP 47 */
  language?: string;
  direction?: 'rtl';
  description?: string;
  canonicalUrl?: string;
  image?: string;
}

/** The blocks from `start` up to, but not including, `end`. */
export interface Span {
  start: BlockId;
  end: BlockId;
}

/** A message with all that is set around it. */
export interface Post extends Span {
  /** What the author wrote. */
  body: Span;
  /** The block that names the author, where that is beyond doubt. */
  author?: BlockId | undefined;
  /** Blocks that a reader could take for the author: an editor's name, a rank, an avatar's initials. */
  lookalikes: BlockId[];
}

export interface Thread {
  /** In page order. None overlaps another. */
  posts: Post[];
  /** The replies of a comment tree, each spanning the replies to it. */
  replies: Post[];
  /** 1 where every byline is marked as one, and 0.5 where they only look it. */
  certainty: number;
  /** Whether the markup declares the posts as the turns of a chat. */
  isChat: boolean;
}

export type PageType = 'article' | 'docs' | 'thread' | 'product' | 'collection' | 'listing' | 'landing';

export type BlockKind = 'heading' | 'paragraph' | 'term' | 'caption' | 'code' | 'math' | 'row' | 'image' | 'rule';

/** The unit that filters keep or drop. */
export interface Block {
  id: BlockId;
  kind: BlockKind;
  /** What a reader sees. Code is exact and math is TeX. Rules and pictures have none; a player, whose kind is `image`, has its title. */
  text: string;
  /** Empty for code, rows and rules. */
  content: Inline[];
  /** The innermost box. */
  box: number;
  /** The heading that this block stands under, or -1. A heading's own is its parent heading. */
  heading: BlockId;
  /** The class names of the inline element that the text starts in. Never output. */
  names?: string;
  /** Characters of `text` inside links. */
  linkChars: number;
  /** Characters of `text` inside buttons and form labels. */
  controlChars: number;
  /** Holds a link that says it leads to the next or previous page, the contents or a translation. */
  hasPagerLink?: boolean;
  /** Hidden until the reader opens or scrolls to it. */
  folded: boolean;
  /** Absent where nothing lays the page out, and for what is not drawn. */
  layout?: Layout;
  /** Headings: 1 to 6. */
  level?: number;
  /** Code: the language, where the page names it. */
  language?: string;
  /** In a PDF, the page that the block starts on, counted from 1. */
  page?: number;
  /** The page that it ends on, if that is a later one. */
  lastPage?: number;
  /** Rows. */
  cells?: Cell[];
  /** Shows one of the user's marks, so no output may leave it out as a repeated title or an empty section. */
  isMarked?: boolean;
}

/** Where across the window a block is drawn, and how large its type is, in whole CSS pixels. */
export interface Layout {
  left: number;
  width: number;
  fontPx: number;
}

export interface Cell {
  content: Inline[];
  header: boolean;
  columns: number;
  rows: number;
  align?: 'center' | 'right';
}

export type Mark = 'strong' | 'em' | 'del' | 'sub' | 'sup' | 'mark';

export type Inline =
  | string
  | { type: Mark; content: Inline[] }
  | { type: 'link'; url: string; content: Inline[] }
  | { type: 'code'; text: string }
  | { type: 'image'; url: string; alt: string }
  | { type: 'math'; tex: string; mathml?: string }
  | { type: 'footnote'; box: number }
  | { type: 'break' };

export type BoxRole = 'list' | 'item' | 'quote' | 'callout' | 'table' | 'figure' | 'footnote' | 'speaker';

export type CalloutKind = 'NOTE' | 'TIP' | 'IMPORTANT' | 'WARNING' | 'CAUTION';

export interface Box {
  /** -1 for the root. */
  parent: number;
  tag: string;
  /** The element's class, id, ARIA role and item property, as written. Never output. */
  names: string;
  /** The box holds blocks `start` up to, but not including, `end`. */
  start: BlockId;
  end: BlockId;
  /** Elements inside, a measure of how much markup carries the text. */
  elements: number;
  /** Boxes without a role are plain wrappers, which no output shows. */
  role?: BoxRole;
  /** Items of ordered lists. */
  number?: number;
  /** Task items. */
  checked?: boolean;
  callout?: CalloutKind;
  /** Fixed to the window, as banners and bars are. */
  pinned?: boolean;
  /** Holds an e-mail field, or lies just around a box that does. */
  asksForEmail?: boolean;
}
