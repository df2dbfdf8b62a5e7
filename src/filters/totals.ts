import type { Span } from '../page/page.ts';

/** Running totals of a whole-number measure over the blocks, so that any box's sum is one subtraction. */
export class Totals {
  /** `sums[id]` is the total of the blocks before `id`. */
  private readonly sums: Int32Array;
  private count = 0;
  all = 0;

  /** The measures of so many blocks are then added in page order. */
  constructor(blocks: number) {
    this.sums = new Int32Array(blocks + 1);
  }

  static of<Item>(items: Item[], measure: (item: Item) => number): Totals {
    const totals = new Totals(items.length);
    for (const item of items) totals.add(measure(item));
    return totals;
  }

  add(measure: number): void {
    this.all += measure;
    this.sums[++this.count] = this.all;
  }

  /** The run may begin before the page does, and end after it. */
  between(start: number, end: number): number {
    const { sums, count } = this;
    return (end < count ? (sums[end] ?? 0) : this.all) - (start > 0 ? (sums[start] ?? 0) : 0);
  }

  in({ start, end }: Span): number {
    return this.between(start, end);
  }
}
