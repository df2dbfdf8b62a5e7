import type { Block, Box, PageType } from '../../page/page.ts';
import type { Reason } from '../../page/verdict.ts';
import type { Survey } from './survey.ts';

const MAX_SIMPLE_BLOCKS = 70;

/** The model's verdicts while the structural rules mend them. */
export class Decision {
  readonly survey: Survey;
  readonly blocks: Block[];
  readonly boxes: Box[];
  readonly chances: Float32Array;
  readonly cutOff: number;
  readonly kept: Uint8Array;
  /** Set where a rule has had the last word. */
  readonly settled: (Reason | undefined)[];
  /** A page of few blocks gives the model little to go on, so its structure counts for more. */
  readonly isSimple: boolean;
  type: PageType;

  constructor(survey: Survey, chances: Float32Array, cutOff: number, type: PageType) {
    this.survey = survey;
    this.blocks = survey.page.blocks;
    this.boxes = survey.page.boxes;
    this.chances = chances;
    this.cutOff = cutOff;
    this.type = type;
    this.isSimple = this.blocks.length <= MAX_SIMPLE_BLOCKS;
    const kept = new Uint8Array(chances.length);
    this.kept = kept;
    this.settled = new Array(chances.length).fill(undefined);
    for (let at = 0, { judged } = survey; at < judged.length; at++) {
      const id = judged[at] as number;
      if ((chances[id] as number) >= cutOff) kept[id] = 1;
    }
  }

  /** Keeps or drops a run of blocks, other than those that are settled. With a reason, it settles them. */
  set(start: number, end: number, keep: boolean, why?: Reason): void {
    for (let id = start; id < end; id++) {
      if (this.settled[id]) continue;
      this.kept[id] = keep ? 1 : 0;
      this.settled[id] = why;
    }
  }

  /** The mean chance of a run of blocks, by their size. */
  chanceIn(start: number, end: number): number {
    let sum = 0;
    for (let id = start; id < end; id++) sum += (this.chances[id] as number) * (this.survey.sizes[id] as number);
    return sum / (this.survey.size.between(start, end) || 1);
  }

  keptSize(start: number, end: number): number {
    const { kept, survey } = this;
    let sum = 0;
    for (let id = start; id < end; id++) if (kept[id]) sum += survey.sizes[id] as number;
    return sum;
  }
}
