import type { Block, Box } from '../../page/page.ts';
import type { BoxFacts, Group } from './boxes.ts';
import { hashNameWords } from './hash.ts';
import { holderOf } from './prose.ts';
import type { Survey } from './survey.ts';
import type { TextShape } from './text-shape.ts';

export const SLOT_BITS = 14;
export const SLOTS = 16384;
/** Weights and scores are whole numbers, of which this many make a log-odds of one. */
export const WEIGHT_SCALE = 40;
/** The score of a block that the model does not judge. */
export const UNJUDGED = -240;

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
  for (let at = 0; at < count; at++) {
    const key = (words[at] as number) + use;
    const slot = lexicon[key & (SLOTS - 1)] as number;
    if ((slot & 255) === ((key >> SLOT_BITS) % 85) + FIRST_CHECK) sum += (slot >> 8) - WEIGHT_ZERO;
  }
  return (sum * (NORMS[count] as number) + 128) >> 8;
}

const magnitude = (value: number): number => 32 - Math.clz32(value);

/** What needs no language, as words: a block's length, links, ending and kind, its group's, and its place in the prose. */
export function formOf(survey: Survey, block: Block): number[] {
  const { id, linkChars, text, kind, level } = block;
  const { size, ending } = survey.shapes[id] as TextShape;
  const group: Group = (survey.facts[block.box] as BoxFacts).group;
  const { scores, best } = survey.prose;
  const { start, end } = survey.page.boxes[best] as Box;
  const length = magnitude(size) << 8;
  const linked = linkChars && ((3 * linkChars) / (text.length + 1) + 0.5) | 0;
  const place =
    id < start ? Math.min(magnitude(start - id), 5) : id < end ? 0 : 5 + Math.min(magnitude(id + 1 - end), 6);
  return [
    length + linked,
    length + 8 + ending,
    length + 16 + kind.length + (level ? 12 * level : 0),
    (length & 0x1c00) + 128 + 16 * linked + place,
    0x2000 + (((8 * (scores[holderOf(survey, block)] as number)) / ((scores[best] as number) + 1)) | 0) + 16 * linked,
    0x2100 +
      (((8 * (group.size - group.linked)) / (survey.mostUnlinked + 1)) | 0) +
      16 * magnitude(group.marks / group.count),
  ];
}

export function inlineWords(names: string): number[] {
  return hashNameWords(names, 4);
}

/** A box around nearly everything tells no block from another. */
export function passesNamesOn(box: BoxFacts, root: BoxFacts): boolean {
  return 20 * box.chars < 19 * root.chars;
}

export interface LinearScores {
  /** Each block's odds of being content. */
  total: Int32Array;
  /** The parts of that which its words give, and the names around it. */
  ofWords: Int32Array;
  ofNames: Int32Array;
  /** By the index of a box's facts, the most damning single box around it. */
  worstBox: Int32Array;
  /** In thousandths, the share of blocks whose words mean something to the model. */
  familiarity: number;
}

/** A logistic model over the form and words of a block, its heading's words, and the names of the elements around it. */
export function linearScores(survey: Survey, lexicon: Lexicon, isProduct: boolean): LinearScores {
  const { page, facts, surveyed, namings, judged, shapes } = survey;
  const { blocks } = page;
  const root = facts[0] as BoxFacts;
  const weighByType = (words: number[], use: number): number =>
    weigh(lexicon, words, use) + (isProduct ? weigh(lexicon, words, use + ON_PRODUCT) : 0);
  const inherited = new Int32Array(facts.length);
  const worstBox = new Int32Array(facts.length);
  const passed: number[] = new Array(namings.length);
  for (let at = 0; at < surveyed.length; at++) {
    const index = surveyed[at] as number;
    const box = facts[index] as BoxFacts;
    const { parent, naming } = box;
    passed[naming.index] ??= weighByType(naming.words, INHERITED);
    const own = passesNamesOn(box, root) ? (passed[naming.index] as number) : 0;
    inherited[index] = (inherited[parent] as number) + own;
    worstBox[index] = Math.min(own, worstBox[parent] as number);
  }
  const total = new Int32Array(blocks.length).fill(UNJUDGED);
  const ofWords = new Int32Array(blocks.length);
  const ofNames = new Int32Array(blocks.length);
  let familiar = 0;
  let heading = -1;
  let ofHeading = 0;
  let larger = -1;
  let ofLarger = 0;
  for (let at = 0; at < judged.length; at++) {
    const id = judged[at] as number;
    const block = blocks[id] as Block;
    const box = facts[block.box] as BoxFacts;
    if (block.heading !== heading) {
      heading = block.heading;
      ofHeading = heading < 0 ? 0 : weighByType((shapes[heading] as TextShape).words, HEADING);
    }
    if (box.larger !== larger) {
      larger = box.larger;
      ofLarger = weigh(lexicon, (facts[larger] as BoxFacts).naming.words, PARENT);
    }
    const ofOwnWords = weigh(lexicon, (shapes[id] as TextShape).words, WORD);
    const ofInline = block.names ? weigh(lexicon, inlineWords(block.names), INLINE) : 0;
    const names = ofInline + ofLarger + weigh(lexicon, box.naming.words, OWN) + (inherited[box.index] as number);
    if (ofOwnWords !== 0) familiar++;
    ofWords[id] = ofOwnWords + ofHeading;
    ofNames[id] = names;
    total[id] = ofOwnWords + ofHeading + names + weighByType(formOf(survey, block), FORM);
  }
  return { total, ofWords, ofNames, worstBox, familiarity: ((1000 * familiar) / (judged.length + 1)) | 0 };
}
