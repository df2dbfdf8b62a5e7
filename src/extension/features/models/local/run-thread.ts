import { t } from '../../../platform/i18n.ts';
import type { Outcome } from '../../../platform/messaging/protocol.ts';
import type { RateRequest } from './calls.ts';

/** The thread ends, and frees its memory, after this long without a search. */
export const IDLE_MS = 120_000;

let thread: { worker: Worker; ended: Promise<Outcome>; end(outcome: Outcome): void } | undefined;
let idleTimer: ReturnType<typeof setTimeout> | undefined;

const stopped = (): Outcome => ({ problem: { code: 'model-unavailable', message: t('localStopped') } });

function start(): NonNullable<typeof thread> {
  const worker = new Worker('/local-model/thread.js', { type: 'module' });
  let end!: (outcome: Outcome) => void;
  const ended = new Promise<Outcome>((resolve) => {
    end = resolve;
  });
  worker.onerror = () => stop(stopped());
  return { worker, ended, end };
}

function stop(outcome: Outcome): void {
  thread?.worker.terminate();
  thread?.end(outcome);
  thread = undefined;
}

/** Runs in Firefox's background page and Chromium's offscreen page. After a failure, the next request starts afresh. */
export async function rateInThread(request: RateRequest): Promise<Outcome> {
  clearTimeout(idleTimer);
  idleTimer = setTimeout(() => stop(stopped()), IDLE_MS);
  thread ??= start();
  const { port1, port2 } = new MessageChannel();
  const answered = new Promise<Outcome>((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
  });
  thread.worker.postMessage(request, [port2]);
  const outcome = await Promise.race([answered, thread.ended]);
  port1.close();
  if ('problem' in outcome) stop(outcome);
  return outcome;
}
