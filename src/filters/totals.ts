import type { Block, Box } from '../page/page.ts';

/** Running totals of a whole-number measure over the blocks, so that any box's sum is one subtraction. */
export class Totals {
  /** `sums[id]` is the total of the blocks before `id`. */
  readonly sums: Int32Array;
  readonly all: number;

  constructor(sums: Int32Array) {
    this.sums = sums;
    this.all = sums[sums.length - 1] as number;
  }

  static of(blocks: Block[], measure: (block: Block) => number): Totals {
    const count = blocks.length;
    const sums = new Int32Array(count + 1);
    for (let id = 0, sum = 0; id < count; sums[++id] = sum) sum += measure(blocks[id] as Block);
    return new Totals(sums);
  }

  between(start: number, end: number): number {
    const { sums } = this;
    return (sums[end] as number) - (sums[start] as number);
  }

  in(box: Box): number {
    const { sums } = this;
    return (sums[box.end] as number) - (sums[box.start] as number);
  }
}
