import type { Candidate } from './candidate.ts';
import { hashNameWords } from './hash.ts';
import type { Region } from './regions.ts';
import type { Survey } from './survey.ts';

export const SLOT_BITS = 14;
export const SLOTS = 16384;
/** Weights and scores are whole numbers, of which this many make a log-odds of one. */
export const WEIGHT_SCALE = 40;
/** The score of a block that the model does not judge. */
const UNJUDGED = -240;

// A word has a weight for each of its uses, at these distances from its hash.
export const INHERITED = 0;
export const OWN = 4099;
export const PARENT = 8209;
export const WORD = 12301;
export const HEADING = 16411;
export const FORM = 20507;
export const INLINE = 24611;
/** Inherited names, headings and forms have a second weight on a product's page, where reviews and terms look like an article. */
export const ON_PRODUCT = 100003;

/**
 * The words that the model has learned. A slot holds a weight in its high byte, and in its low byte more of the word's
 * hash, so that a word in a language that the model has not seen counts for nothing.
 */
export type Lexicon = Uint16Array;

/** The byte for no weight. */
export const WEIGHT_ZERO = 72;
/** The low bytes of the slots that hold a word are the 85 from this one on. */
export const FIRST_CHECK = 37;

export const checkOf = (key: number): number => ((key >> SLOT_BITS) % 85) + FIRST_CHECK;

/** 256 over the root of each number of words. */
const NORMS = Array.from({ length: 13 }, (_, words) => Math.round(256 / Math.sqrt(words || 1)));

/** Sums the weights of some hashed words in one of their uses, over the root of their number. */
function weigh(lexicon: Lexicon, words: number[], use: number): number {
  const count = words.length;
  let sum = 0;
  // The model's hottest loop runs before the engine has optimised anything, when an iterator would cost more than its body.
  for (let at = 0; at < count; at++) {
    const key = (words[at] as number) + use;
    const slot = lexicon[key & (SLOTS - 1)] as number;
    if ((slot & 255) === ((key >> SLOT_BITS) % 85) + FIRST_CHECK) sum += (slot >> 8) - WEIGHT_ZERO;
  }
  return (sum * (NORMS[count] as number) + 128) >> 8;
}

const magnitude = (value: number): number => 32 - Math.clz32(value);

/** What needs no language, as words: a block's length, links, ending and kind, its group's, and its place in the prose. */
export function formOf({ prose: { best }, mostUnlinked }: Survey, candidate: Candidate): number[] {
  const { id, linkChars, text, kind, level } = candidate.block;
  const { size, ending } = candidate.shape;
  const { group } = candidate.region;
  const { start, end } = best;
  const length = magnitude(size) << 8;
  const linked = linkChars && ((3 * linkChars) / (text.length + 1) + 0.5) | 0;
  const place =
    id < start ? Math.min(magnitude(start - id), 5) : id < end ? 0 : 5 + Math.min(magnitude(id + 1 - end), 6);
  return [
    length + linked,
    length + 8 + ending,
    length + 16 + kind.length + (level ? 12 * level : 0),
    (length & 0x1c00) + 128 + 16 * linked + place,
    0x2000 + (((8 * candidate.holder.prose) / (best.prose + 1)) | 0) + 16 * linked,
    0x2100 + (((8 * (group.size - group.linked)) / (mostUnlinked + 1)) | 0) + 16 * magnitude(group.marks / group.count),
  ];
}

export function inlineWords(names: string): number[] {
  return hashNameWords(names, 4);
}

/** A box around nearly everything tells no block from another. */
export function passesNamesOn(region: Region, root: Region): boolean {
  return 20 * region.chars < 19 * root.chars;
}

/**
 * Scores each block with a logistic model over its form and words, its heading's words, and the names of the elements
 * around it. Gives the share of blocks whose words mean something to the model, in thousandths.
 */
export function guessScores(survey: Survey, lexicon: Lexicon, isProduct: boolean): number {
  const { root, regions, candidates, judged } = survey;
  const weighByType = (words: number[], use: number): number =>
    weigh(lexicon, words, use) + (isProduct ? weigh(lexicon, words, use + ON_PRODUCT) : 0);
  const weightsByNaming: number[] = new Array(regions.length + 1);
  for (const region of regions) {
    const { parent = root, naming } = region;
    const weight = weightsByNaming[naming.index] ?? weighByType(naming.words, INHERITED);
    const own = passesNamesOn(region, root) ? weight : 0;
    weightsByNaming[naming.index] = weight;
    region.inherited = parent.inherited + own;
    region.worstName = Math.min(own, parent.worstName);
  }
  let familiar = 0;
  let heading: Candidate | undefined;
  let ofHeading = 0;
  let larger: Region | undefined;
  let ofLarger = 0;
  for (const candidate of candidates) {
    candidate.score = UNJUDGED;
    if (!candidate.isJudged) continue;
    const { region, block } = candidate;
    if (candidate.heading !== heading) {
      heading = candidate.heading;
      ofHeading = heading ? weighByType(heading.shape.words, HEADING) : 0;
    }
    if (region.larger !== larger) {
      larger = region.larger;
      ofLarger = weigh(lexicon, larger.naming.words, PARENT);
    }
    const ofOwnWords = weigh(lexicon, candidate.shape.words, WORD);
    const ofInline = block.names ? weigh(lexicon, inlineWords(block.names), INLINE) : 0;
    if (ofOwnWords !== 0) familiar++;
    candidate.scoreOfWords = ofOwnWords + ofHeading;
    candidate.scoreOfNames = ofInline + ofLarger + weigh(lexicon, region.naming.words, OWN) + region.inherited;
    candidate.score = candidate.scoreOfWords + candidate.scoreOfNames + weighByType(formOf(survey, candidate), FORM);
  }
  return ((1000 * familiar) / (judged.length + 1)) | 0;
}
