import { t } from '../../../platform/i18n.ts';
import type { CallResult } from '../../../platform/messaging/protocol.ts';
import type { RateRequest } from './calls.ts';

/** The thread ends, and frees its memory, after this long without a search. */
export const IDLE_MS = 120_000;

let thread: { worker: Worker; ended: Promise<CallResult>; end(outcome: CallResult): void } | undefined;
let idleTimer: ReturnType<typeof setTimeout> | undefined;

const stopped = (): CallResult => ({ problem: { code: 'model-unavailable', message: t('localStopped') } });

function start(): NonNullable<typeof thread> {
  const worker = new Worker('/local-model/thread.js', { type: 'module' });
  let end!: (outcome: CallResult) => void;
  const ended = new Promise<CallResult>((resolve) => {
    end = resolve;
  });
  worker.onerror = () => stop(stopped());
  return { worker, ended, end };
}

function stop(outcome: CallResult): void {
  thread?.worker.terminate();
  thread?.end(outcome);
  thread = undefined;
}

/** Runs in Firefox's background page and Chromium's offscreen page. After a failure, the next request starts afresh. */
export async function rateInThread(request: RateRequest): Promise<CallResult> {
  clearTimeout(idleTimer);
  idleTimer = setTimeout(() => stop(stopped()), IDLE_MS);
  thread ??= start();
  const { port1, port2 } = new MessageChannel();
  const answered = new Promise<CallResult>((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
  });
  thread.worker.postMessage(request, [port2]);
  const outcome = await Promise.race([answered, thread.ended]);
  port1.close();
  if ('problem' in outcome) stop(outcome);
  return outcome;
}
