import type { Block, Box } from '../../page/page.ts';
import type { Reason } from '../../page/verdict.ts';
import type { Region } from './regions.ts';
import { type TextShape, UNREAD } from './text-shape.ts';

/** A block, with all that is found out about it on the way to its verdict. */
export class Candidate {
  readonly block: Block;
  readonly id: number;
  /** The block's innermost box, which inside a menu is not its region's. */
  readonly box: Box;
  readonly region: Region;
  readonly previous: Candidate | undefined;
  next: Candidate | undefined = undefined;
  heading: Candidate | undefined = undefined;

  // From the survey.
  /** The model judges all but pictures, rules, banners and the links of menus. */
  isJudged = false;
  shape: TextShape = UNREAD;
  size = 0;
  /** The part of `size` that is in links. */
  linked = 0;
  /** The first candidate with the same text. Only that one counts the `copies`. */
  original: Candidate = this;
  copies = 0;

  // From the first guess.
  /** Its odds of being content, and the parts of that which its words give, and the names around it. */
  score = 0;
  scoreOfWords = 0;
  scoreOfNames = 0;
  /** Its size times its chance of being content, in sixteenths. */
  likely = 0;
  /** By how many characters content outweighs clutter in the best run that ends just before it, and starts just after. */
  runBefore = 0;
  runAfter = 0;
  /** Where the best run from the title up to it ends. */
  peak = 0;

  // From the trees and the invariants.
  chance = 0;
  isKept = false;
  /** Set where an invariant has spoken. The first to speak has the last word. */
  reason: Reason | undefined = undefined;

  constructor(block: Block, box: Box, region: Region, previous: Candidate | undefined) {
    this.block = block;
    this.id = block.id;
    this.box = box;
    this.region = region;
    this.previous = previous;
    if (previous) previous.next = this;
  }

  /** The nearest region that holds it together with other blocks. */
  get holder(): Region {
    const { region } = this;
    return region.end - region.start > 1 ? region : region.larger;
  }

  /** A block that the model had not kept is kept as `context`, unless another reason is given. */
  keep(why: Reason = 'context'): void {
    if (this.reason) return;
    this.reason = this.isKept ? 'content' : why;
    this.isKept = true;
  }

  drop(why: Reason): void {
    if (this.reason) return;
    this.reason = why;
    this.isKept = false;
  }

  /** Whether it lies in any of these landmarks. */
  isIn(landmarks: number): boolean {
    return (this.region.landmarks & landmarks) !== 0;
  }

  /** Whether something sets it apart on the way out to `outer`. */
  isApartIn(outer: Region): boolean {
    const { apart } = this.region;
    return !!apart && apart.index > outer.index;
  }
}
