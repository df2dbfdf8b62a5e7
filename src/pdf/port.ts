import type { Pace } from '../page/pace.ts';
import { MAX_PAGE_OPERATORS } from './limits.ts';

interface Message {
  streamId?: number;
  chunk?: { fnArray?: number[]; argsArray: unknown[]; lastChunk: boolean };
}

/** Joins pdf.js's two halves in one thread. Its own port would make a deep copy of every glyph on every page. */
export class Port extends EventTarget {
  /** The operators of the page that is being read. */
  private page = { streamId: -1, operators: 0 };
  private delivery = Promise.resolve();
  private readonly pace: Pace;
  private isAborted = false;

  constructor(pace: Pace) {
    super();
    this.pace = pace;
  }

  /** Whether the last page was broken off. Drawings that repeat one another can make a small file endless. */
  get isOverrun(): boolean {
    return this.page.operators > MAX_PAGE_OPERATORS;
  }

  postMessage(message: Message): void {
    const data = this.copyOf(message);
    // pdf.js waits for each chunk to be taken, so a pause here lets the user cancel in the middle of a page.
    this.delivery = this.delivery.then(async () => {
      if (this.pace.isDue() && !this.isAborted) await this.pace.pause().catch(() => (this.isAborted = true));
      this.dispatchEvent(new MessageEvent('message', { data }));
    });
  }

  private copyOf(message: Message): Message {
    const { chunk, streamId = -1 } = message;
    if (!chunk?.fnArray) return structuredClone(message);
    if (streamId !== this.page.streamId) this.page = { streamId, operators: 0 };
    if (!chunk.lastChunk && (this.isOverrun || this.isAborted)) throw new Error('The page was broken off.');
    this.page.operators += chunk.fnArray.length;
    // The sender empties these two arrays for its next chunk, and leaves their items alone.
    return { ...message, chunk: { ...chunk, fnArray: [...chunk.fnArray], argsArray: [...chunk.argsArray] } };
  }
}
