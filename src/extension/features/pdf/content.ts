import * as v from 'valibot';
import type { Capture, LiveMap } from '../../../capture/capture.ts';
import type { Page } from '../../../page/page.ts';
import { WinnowError } from '../../../page/problem.ts';
import { parsePageRanges } from '../../../pdf/page-range.ts';
import type { ContentModule, Host } from '../../content/host.ts';
import type { Snapshot } from '../../content/snapshot.ts';
import { currentAddress } from '../../content/visit.ts';
import { t } from '../../platform/i18n.ts';
import { noInput } from '../../platform/messaging/protocol.ts';
import { pageAddress, readsPdf, standInAt } from '../../platform/stand-in.ts';
import { closeMode } from '../reader/mode.ts';
import { type PdfChoices, type PdfStatus, type PdfTabCalls, pdfWorker } from './calls.ts';
import { fetchPdf } from './fetch-pdf.ts';

/** The viewer draws the text in a frame of its own, so no block has nodes. */
const NO_NODES: LiveMap = {
  textSpans: () => [],
  element: () => document.documentElement,
  boxElement: () => document.documentElement,
  scrollToUndrawn: () => false,
  roots: [],
};

/** A tab's PDF, in place of its DOM. It is fetched once, and read again only for another range of pages. */
export class PdfSource implements ContentModule<PdfTabCalls> {
  readonly #host: Host;
  #choices: PdfChoices = { pages: '', password: '' };
  #bytes: Uint8Array | undefined;
  #page: Page | undefined;
  #progress: PdfStatus['progress'];
  #stop = new AbortController();

  readonly calls: ContentModule<PdfTabCalls>['calls'] = {
    status: { input: noInput, run: () => this.status() },
    choose: {
      input: v.partial(v.object({ pages: v.string(), password: v.string() })),
      run: (change) => this.choose(change),
    },
    cancel: { input: noInput, run: () => this.cancel() },
  };

  constructor(host: Host) {
    this.#host = host;
  }

  status(): PdfStatus | undefined {
    return readsPdf() ? { pages: this.#choices.pages, progress: this.#progress } : undefined;
  }

  cancel(): void {
    this.#stop.abort();
  }

  /** `bytes` are those of a file that the user has picked. */
  choose(change: Partial<PdfChoices>, bytes = this.#bytes): void {
    parsePageRanges(change.pages ?? '');
    const wasRead = !!this.#page;
    this.#choices = { ...this.#choices, ...change };
    this.#bytes = bytes;
    this.#page = undefined;
    this.cancel();
    if (!wasRead) return;
    // The reader view holds on to the reading that it shows.
    closeMode();
    this.#host.session.view({ fresh: true }).catch(() => undefined);
  }

  async snapshot(signal: AbortSignal): Promise<Snapshot> {
    const startedAt = performance.now();
    const page = this.#page ?? (await this.#readAsChosen(signal));
    const tookMs = performance.now() - startedAt;
    return { page, live: NO_NODES, address: currentAddress(), tookMs, isOutdated: () => page !== this.#page };
  }

  /** Starts no reading, which the user may just have cancelled. */
  glance(): Capture {
    if (!this.#page) throw new WinnowError('pdf-unread', t('pdfTabUnread'));
    return { page: this.#page, live: NO_NODES, wasScrolled: false, hasFrames: false };
  }

  /** A hidden stand-in has no screen, so a tab of our own takes over, with the choices made so far. */
  async openInTab(): Promise<void> {
    const recipe = this.#page ? (await this.#host.session.view()).recipe : {};
    this.cancel();
    await pdfWorker.open({ handover: { choices: this.#choices, recipe } });
  }

  async #readAsChosen(signal: AbortSignal): Promise<Page> {
    for (;;) {
      const choices = this.#choices;
      this.#stop = new AbortController();
      try {
        const page = await this.#read(choices, AbortSignal.any([signal, this.#stop.signal]));
        if (choices !== this.#choices) continue;
        this.#page = page;
        return page;
      } catch (error) {
        if (choices === this.#choices) throw error;
      } finally {
        this.#setProgress(undefined);
      }
    }
  }

  #read(choices: PdfChoices, stop: AbortSignal): Promise<Page> {
    return this.#host.withProgress(
      () => t('pdfTabOpening'),
      async (progress) => {
        const signal = AbortSignal.any([stop, progress.signal]);
        const url = pageAddress().split('#')[0] as string;
        this.#setProgress({ done: 0, total: 0 });
        const [bytes, { readPdf }] = await Promise.all([
          this.#bytes ?? fetchPdf(url, signal),
          this.#host.load('pdfjs'),
        ]);
        signal.throwIfAborted();
        this.#bytes = bytes;
        const onProgress = (done: number, total: number): void => {
          this.#setProgress({ done, total });
          progress.report(() => t('pdfTabReading', done, total));
        };
        return readPdf(bytes, { url, ...choices, signal, onProgress });
      },
    );
  }

  #setProgress(progress: PdfStatus['progress']): void {
    const percentOf = (each: PdfStatus['progress']): number | null =>
      each ? Math.floor((100 * each.done) / (each.total || 1)) : null;
    const isNews = percentOf(progress) !== percentOf(this.#progress);
    this.#progress = progress;
    if (isNews && standInAt()?.tabId !== undefined) pdfWorker.showProgress(percentOf(progress)).catch(() => undefined);
  }
}
