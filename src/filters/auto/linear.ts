import type { Block } from '../../page/page.ts';
import type { BoxFacts } from './boxes.ts';
import { hashNameWords } from './hash.ts';
import type { Survey } from './survey.ts';
import type { TextShape } from './text-shape.ts';

export const LINEAR_SLOTS = 32768;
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

/** 256 over the root of each number of words. */
const NORMS = Array.from({ length: 9 }, (_, words) => Math.round(256 / Math.sqrt(words || 1)));

/** Sums the weights of some hashed words in one of their uses, over the root of their number. */
function weigh(weights: ArrayLike<number>, words: number[], use: number): number {
  const count = words.length;
  let sum = 0;
  for (let at = 0; at < count; at++) sum += weights[((words[at] as number) + use) & (LINEAR_SLOTS - 1)] as number;
  return (sum * (NORMS[count] as number) + 128) >> 8;
}

/** A block's length together with its links, its ending and its kind, as three words. */
export function formOf({ linkChars, text, kind, level }: Block, { size, ending }: TextShape): number[] {
  const length = (32 - Math.clz32(size)) << 7;
  const linked = linkChars && ((3 * linkChars) / (text.length + 1) + 0.5) | 0;
  return [length + linked, length + 8 + ending, length + 16 + kind.length + (level ? 12 * level : 0)];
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
  /** The part that its text gives. */
  text: Int32Array;
  /** By the index of a box's facts, the most damning single box around it. */
  worstBox: Int32Array;
}

/** A logistic model over the words of a block, of its heading, and of the names of the elements around it. */
export function linearScores(
  { page, facts, surveyed, namings, judged, shapes }: Survey,
  weights: ArrayLike<number>,
): LinearScores {
  const { blocks } = page;
  const root = facts[0] as BoxFacts;
  const inherited = new Int32Array(facts.length);
  const worstBox = new Int32Array(facts.length);
  const passed: number[] = new Array(namings.length);
  for (let at = 0; at < surveyed.length; at++) {
    const index = surveyed[at] as number;
    const box = facts[index] as BoxFacts;
    const { parent, naming } = box;
    passed[naming.index] ??= weigh(weights, naming.words, INHERITED);
    const own = passesNamesOn(box, root) ? (passed[naming.index] as number) : 0;
    const worst = worstBox[parent] as number;
    inherited[index] = (inherited[parent] as number) + own;
    worstBox[index] = Math.min(own, worst);
  }
  const total = new Int32Array(blocks.length).fill(UNJUDGED);
  const text = new Int32Array(blocks.length);
  let heading = -1;
  let ofHeading = 0;
  let larger = -1;
  let ofLarger = 0;
  for (let at = 0; at < judged.length; at++) {
    const id = judged[at] as number;
    const block = blocks[id] as Block;
    const shape = shapes[id] as TextShape;
    const box = facts[block.box] as BoxFacts;
    if (block.heading !== heading) {
      heading = block.heading;
      ofHeading = heading < 0 ? 0 : weigh(weights, (shapes[heading] as TextShape).words, HEADING);
    }
    if (box.larger !== larger) {
      larger = box.larger;
      ofLarger = weigh(weights, (facts[larger] as BoxFacts).naming.words, PARENT);
    }
    const ofText = weigh(weights, shape.words, WORD) + weigh(weights, formOf(block, shape), FORM) + ofHeading;
    const ofInline = block.names ? weigh(weights, inlineWords(block.names), INLINE) : 0;
    text[id] = ofText;
    total[id] = ofText + ofInline + ofLarger + weigh(weights, box.naming.words, OWN) + (inherited[box.index] as number);
  }
  return { total, text, worstBox };
}
