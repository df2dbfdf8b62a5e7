import { isOverlay } from './overlay.ts';

function isOurs({ type, addedNodes, removedNodes }: MutationRecord): boolean {
  return type === 'childList' && [...addedNodes, ...removedNodes].every(isOverlay);
}

/** Reports the next mutation that is not one of our overlays coming or going, and then rests until told to watch again. */
export class ChangeWatch {
  readonly #observer = new MutationObserver((records) => this.#note(records));
  readonly #onChange: () => void;
  readonly #signal: AbortSignal;

  constructor(onChange: () => void, signal: AbortSignal) {
    this.#onChange = onChange;
    this.#signal = signal;
    signal.addEventListener('abort', () => this.stop());
  }

  watch(root: Node): void {
    if (!this.#signal.aborted)
      this.#observer.observe(root, { subtree: true, childList: true, characterData: true, attributes: true });
  }

  /** Reports now a change that the browser has yet to deliver. */
  catchUp(): void {
    this.#note(this.#observer.takeRecords());
  }

  stop(): void {
    this.#observer.disconnect();
  }

  #note(records: MutationRecord[]): void {
    if (records.every(isOurs)) return;
    this.stop();
    this.#onChange();
  }
}
