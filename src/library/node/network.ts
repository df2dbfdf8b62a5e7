import { WinnowError } from '../../page/problem.ts';

/** Whether an IP address may be connected to. */
export type AllowAddress = (address: string) => boolean;

/** What every request of a run obeys, be it for a page or for something that the page names. */
export interface Network {
  /** For the whole of a download, less the time that it waits for its turn. */
  timeoutMs: number;
  signal: AbortSignal | undefined;
  allowAddress: AllowAddress | undefined;
  /** Sends a request when its host is ready for one, and may send it again. */
  inTurn<Answer>(url: URL, send: () => Promise<Answer>): Promise<Answer>;
}

export interface NetworkOptions {
  /** For the whole of a download. Default 30,000. */
  timeoutMs?: number | undefined;
  signal?: AbortSignal | undefined;
  /** Is asked about each IP address before it is connected to. With it, no file is read. */
  allowAddress?: AllowAddress | undefined;
}

/** Throws for an address that a redirect may not lead to. */
export type CheckRedirect = (url: URL) => void | Promise<void>;

export function networkOf({ timeoutMs = 30_000, signal, allowAddress }: NetworkOptions): Network {
  return { timeoutMs, signal, allowAddress, inTurn: (_, send) => send() };
}

export class HttpError extends WinnowError {
  readonly status: number;
  readonly retryAfter: string | undefined;

  constructor(status: number, statusText: string, retryAfter: string | undefined) {
    super('http-error', `The server answered ${`${status} ${statusText}`.trim()}.`);
    this.status = status;
    this.retryAfter = retryAfter;
  }
}

export const timedOut = (timeoutMs: number): WinnowError =>
  new WinnowError('timeout', `Timed out after ${timeoutMs / 1000} s.`);
