import { t } from '../platform/i18n.ts';
import { onEscape } from './layers.ts';
import { canShowOverlays } from './overlay.ts';
import { showToast } from './toast.ts';

const quietMs = 500;
const updateEveryMs = 200;

/** Work that takes long says so on the page, where Cancel or Escape stops it. Quick work shows nothing. */
export class Progress {
  static #current: Progress | undefined;

  /** Work that overlaps shares one toast. It can only show, and be cancelled, while the work pauses. */
  static async during<Result>(message: () => string, work: (progress: Progress) => Promise<Result>): Promise<Result> {
    const running = Progress.#current;
    const progress = running && !running.signal.aborted ? running : new Progress();
    Progress.#current = progress;
    progress.#workers++;
    progress.report(message);
    try {
      // A step that follows a long one first lets the page draw, and a waiting Cancel take effect.
      if (progress.#closeToast && !document.hidden) await new Promise((resolve) => setTimeout(resolve));
      progress.signal.throwIfAborted();
      return await work(progress);
    } finally {
      if (--progress.#workers === 0) progress.#finish();
    }
  }

  /** While this is set, Cancel aborts it, and the rest of the work goes on. */
  cancelsOnly: AbortController | undefined;
  readonly #cancel = new AbortController();
  readonly #finished = new AbortController();
  #workers = 0;
  #message = (): string => '';
  #showAt = performance.now() + quietMs;
  readonly #timer = setInterval(() => this.#showIfDue(), updateEveryMs);
  #closeToast: (() => void) | undefined;

  get signal(): AbortSignal {
    return this.#cancel.signal;
  }

  report(message: () => string): void {
    this.#message = message;
    this.#showIfDue();
  }

  #showIfDue(): void {
    // Tabs that are read many at once are slow for that reason, and nobody would see their toasts.
    if (performance.now() < this.#showAt || this.signal.aborted || document.hidden) return;
    this.#showAt = performance.now() + updateEveryMs;
    if (!this.#closeToast) onEscape('progress', this.#stop, this.#finished.signal);
    if (!canShowOverlays()) return;
    const action = { label: t('cancel'), run: this.#stop };
    this.#closeToast = showToast({ tone: 'progress', message: this.#message(), action });
  }

  #finish(): void {
    clearInterval(this.#timer);
    this.#closeToast?.();
    this.#finished.abort();
    if (Progress.#current === this) Progress.#current = undefined;
  }

  readonly #stop = (): void => {
    const { cancelsOnly: part } = this;
    (part && !part.signal.aborted ? part : this.#cancel).abort();
  };
}
