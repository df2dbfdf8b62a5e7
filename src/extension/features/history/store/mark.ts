import * as v from 'valibot';

const MARK_COLOURS = ['yellow', 'green', 'blue', 'pink'] as const;

/** A passage within one block, and what tells it from others. In these texts a picture is a code for its address. */
const quoteSchema = v.object({
  exact: v.string(),
  prefix: v.string(),
  suffix: v.string(),
  /** From 0 to 1 through the page's text. */
  position: v.number(),
  /** If other places were alike: the fewest edits to any of them, in each of the ways that places are compared. */
  rivals: v.optional(v.record(v.string(), v.number())),
  /** How many places had a line like this one's, itself among them. */
  alike: v.optional(v.number()),
  /** If the page repeats the passage with its context: which copy this was, and how many there were. */
  nth: v.optional(v.tuple([v.number(), v.number()])),
});

export type Quote = v.InferOutput<typeof quoteSchema>;

export const markSchema = v.object({
  id: v.string(),
  /** The marked text, with a line break between blocks and U+FFFC for a picture. */
  exact: v.string(),
  /** The addresses of those pictures. */
  images: v.optional(v.array(v.string())),
  /** From 0 to 1 through the page's text. */
  position: v.number(),
  /** One for each block, so that blocks may move apart. */
  quotes: v.array(quoteSchema),
  colour: v.picklist(MARK_COLOURS),
  comment: v.string(),
  /** ISO 8601 */
  createdAt: v.string(),
});

export type PageMark = v.InferOutput<typeof markSchema>;
