import { t } from '../platform/i18n.ts';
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
      return await work(progress);
    } finally {
      if (--progress.#workers === 0) progress.#finish();
    }
  }

  readonly #cancel = new AbortController();
  #workers = 0;
  #message = (): string => '';
  #timer = setTimeout(() => this.#show(), quietMs);
  #closeToast: (() => void) | undefined;

  get signal(): AbortSignal {
    return this.#cancel.signal;
  }

  report(message: () => string): void {
    this.#message = message;
  }

  #show(): void {
    if (this.signal.aborted) return;
    this.#timer = setTimeout(() => this.#show(), updateEveryMs);
    window.addEventListener('keydown', this.#onKey, true);
    const action = { label: t('cancel'), run: () => this.#cancel.abort() };
    this.#closeToast = showToast({ tone: 'progress', message: this.#message(), action });
  }

  #finish(): void {
    clearTimeout(this.#timer);
    this.#closeToast?.();
    window.removeEventListener('keydown', this.#onKey, true);
    if (Progress.#current === this) Progress.#current = undefined;
  }

  readonly #onKey = ({ key }: KeyboardEvent): void => {
    if (key === 'Escape') this.#cancel.abort();
  };
}
