import type browser from 'webextension-polyfill';
import type { ModelProgress } from '../../../page/model.ts';
import type { Host } from '../../content/host.ts';
import { t } from '../../platform/i18n.ts';
import type { Notice } from '../../platform/notice.ts';
import type { JobStatus, Task } from './calls.ts';
import { describeUsage, describeWaiting } from './wording.ts';

/** The tab's half of a job: it holds the session, shows progress with Cancel, and ends with the worker's port. */
export class TabJob {
  status: JobStatus | undefined;
  /** Takes back what the job has changed, if it is cancelled. */
  undo: (() => Promise<unknown>) | undefined;
  readonly #host: Host;
  readonly #port: browser.Runtime.Port;
  readonly #onChange: () => void;
  readonly #open = new AbortController();
  #closeToast: (() => void) | undefined;

  constructor(host: Host, port: browser.Runtime.Port, onChange: () => void) {
    this.#host = host;
    this.#port = port;
    this.#onChange = onChange;
    host.session.hold(this.signal);
    host.session.visit.addEventListener('abort', () => this.#stop({ tone: 'info', message: t('modelsPageLeft') }), {
      signal: this.signal,
    });
    port.onMessage.addListener((progress) => this.showProgress(progress as ModelProgress));
    port.onDisconnect.addListener(() => this.#stop({ tone: 'error', message: t('modelsInterrupted') }));
  }

  get name(): string {
    return this.#port.name;
  }

  /** Aborts when the job ends, however it does. */
  get signal(): AbortSignal {
    return this.#open.signal;
  }

  begin(task: Task, destination: string): void {
    this.status = { task, destination, running: true };
    this.showProgress(undefined);
  }

  cancel(): void {
    if (!this.signal.aborted) this.undo?.().catch(() => undefined);
    this.#stop({ tone: 'info', message: t('cancelled') });
  }

  end(notice: Notice | undefined): void {
    if (this.signal.aborted) return;
    this.#open.abort();
    this.#closeToast?.();
    this.#port.disconnect();
    if (this.status) this.status = { ...this.status, running: false, notice };
    this.#onChange();
  }

  #stop(notice: Notice): void {
    if (this.signal.aborted) return;
    this.end(notice);
    this.#host.toast(notice);
  }

  showProgress(progress: ModelProgress | undefined): void {
    if (!this.status || this.signal.aborted) return;
    this.status = { ...this.status, progress };
    this.#closeToast = this.#host.toast({
      tone: 'progress',
      message: describeWaiting(this.status.destination, progress),
      details: [describeUsage(progress)].filter(Boolean),
      action: { label: t('cancel'), run: () => this.cancel() },
    });
    this.#onChange();
  }
}
