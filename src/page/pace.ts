const SLICE_MS = 50;
const ITEMS_BETWEEN_CLOCK_READS = 16;

/** A message, unlike a timer, is not throttled in a background tab. */
function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

/** Lets the page run, and the user cancel, in the middle of long work. Short work never pauses. */
export class Pace {
  private sliceStart = performance.now();
  private readonly signal: AbortSignal | undefined;

  constructor(signal?: AbortSignal) {
    this.signal = signal;
  }

  isDue(): boolean {
    return performance.now() - this.sliceStart >= SLICE_MS;
  }

  async pause(): Promise<void> {
    await nextTask();
    this.signal?.throwIfAborted();
    this.sliceStart = performance.now();
  }

  /** As an array's `map`, with pauses. */
  async map<Item, Result>(items: readonly Item[], convert: (item: Item, index: number) => Result): Promise<Result[]> {
    const results: Result[] = [];
    for (let index = 0; index < items.length; index++) {
      if (index % ITEMS_BETWEEN_CLOCK_READS === 0 && this.isDue()) await this.pause();
      results.push(convert(items[index] as Item, index));
    }
    return results;
  }
}
