import type { Pace } from '../page/pace.ts';
import { MAX_PAGE_OPERATORS } from './limits.ts';

interface Message {
  /** Both are set when the stream of a page's operators fails. */
  streamId?: number;
  reason?: unknown;
  chunk?: { fnArray: number[]; argsArray: unknown[]; lastChunk: boolean };
}

/** Joins pdf.js's two halves in one thread. Its own port would make a deep copy of every glyph on every page. */
export class Port extends EventTarget {
  private readonly pace: Pace;
  private delivery = Promise.resolve();
  private isAborted = false;
  private operators = 0;
  /** Whether the page that is being read has failed, or was broken off. pdf.js gives what it has, and does not say. */
  isPageBroken = false;

  constructor(pace: Pace) {
    super();
    this.pace = pace;
  }

  startPage(): void {
    this.operators = 0;
    this.isPageBroken = false;
  }

  postMessage(message: Message): void {
    const { chunk } = message;
    if (!chunk) {
      this.isPageBroken ||= !!(message.streamId && message.reason);
      this.deliver(structuredClone(message));
      return;
    }
    // Drawings that repeat one another can make a small file endless.
    const isStopped = this.operators > MAX_PAGE_OPERATORS || this.isAborted;
    const length = isStopped ? 0 : chunk.fnArray.length;
    this.operators += length;
    this.isPageBroken ||= isStopped;
    // The sender empties these two arrays for its next chunk, and leaves their items alone.
    const [fnArray, argsArray] = [chunk.fnArray.slice(0, length), chunk.argsArray.slice(0, length)];
    this.deliver({ ...message, chunk: { ...chunk, fnArray, argsArray, length } });
    if (isStopped && !chunk.lastChunk) throw new Error('The page was broken off.');
  }

  /** pdf.js waits for each chunk to be taken, so a pause here lets the user cancel in the middle of a page. */
  private deliver(data: unknown): void {
    this.delivery = this.delivery.then(async () => {
      if (this.pace.isDue() && !this.isAborted) await this.pace.pause().catch(() => (this.isAborted = true));
      this.dispatchEvent(new MessageEvent('message', { data }));
    });
  }
}
