import { WEIGHT_SCALE } from '../../src/filters/auto/linear.ts';
import { seeded } from './random.ts';

const RUNS = 3;

/** Hashed weights that learn by AdaGrad, a page at a time. */
export class Weights {
  readonly values: Float32Array;
  private readonly squares: Float32Array;
  private readonly gradients: Float32Array;
  private touched: number[] = [];

  constructor(slots: number, damping: number) {
    this.values = new Float32Array(slots);
    this.gradients = new Float32Array(slots);
    this.squares = new Float32Array(slots).fill(damping);
  }

  blame(slot: number, error: number): void {
    if (this.gradients[slot] === 0) this.touched.push(slot);
    (this.gradients[slot] as number) += error;
  }

  step(rate: number): void {
    for (const slot of this.touched) {
      const gradient = this.gradients[slot] as number;
      (this.squares[slot] as number) += gradient * gradient;
      (this.values[slot] as number) -= (WEIGHT_SCALE * rate * gradient) / Math.sqrt(this.squares[slot] as number);
      this.gradients[slot] = 0;
    }
    this.touched = [];
  }
}

/** One run depends on the order of the pages, so the weights are the mean of several. */
export function averaged(run: (random: () => number) => Weights): Float32Array {
  const runs = Array.from({ length: RUNS }, (_, index) => run(seeded(index + 1)).values);
  return Float32Array.from(runs[0] as Float32Array, (_, slot) => {
    const sum = runs.reduce((total, values) => total + (values[slot] as number), 0);
    return sum / RUNS;
  });
}

/** The nearest byte that is ASCII. */
export const asciiByte = (value: number): number => Math.max(0, Math.min(Math.round(value), 127));
