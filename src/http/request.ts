import { WinnowError } from '../page/problem.ts';
import { say, sayCount } from '../page/say.ts';
import { parseAddress } from './address.ts';
import { backoffMs, isTemporaryStatus, pause, retryAfterMs } from './retry.ts';

const DEFAULT_TIMEOUT_MS = 30_000;
const DEFAULT_ATTEMPTS = 3;
/** A server that asks for a longer wait gets no retry, and the caller sees its reply. */
const MAX_RETRY_WAIT_MS = 60_000;

export interface HttpRequest {
  url: string;
  /** POST when there is `json` or a `body`, else GET. */
  method?: string;
  headers?: Record<string, string>;
  json?: unknown;
  /** JSON that is already written, sent as it is. */
  body?: string;
  signal?: AbortSignal | undefined;
  /** For each attempt, up to the last byte of the reply. */
  timeoutMs?: number | undefined;
  attempts?: number | undefined;
  /** Whether to try again: true, false, or a wait for servers that name it outside `Retry-After`. */
  retries?(reply: HttpReply): boolean | { waitMs: number };
  /** Also try again when the connection fails. Only for requests that are harmless to repeat. */
  repeatable?: boolean;
}

export interface HttpReply {
  status: number;
  ok: boolean;
  headers: Headers;
  text: string;
  /** Undefined when the body is not JSON. */
  json: unknown;
}

/**
 * Sends a request without cookies or referrer and returns the last reply, whatever its status.
 * Redirects are never followed, so a key or a page's text reaches only the address given.
 * Throws the signal's reason, or a WinnowError: `bad-address`, `bad-header`, `unreachable`, `timeout`, `redirect`.
 */
export async function request(options: HttpRequest): Promise<HttpReply> {
  const { attempts = DEFAULT_ATTEMPTS, retries = (reply) => isTemporaryStatus(reply.status), signal } = options;
  for (let attempt = 1; ; attempt++) {
    let waitMs = backoffMs(attempt);
    try {
      const reply = await attemptOnce(options);
      const retry = attempt < attempts && retries(reply);
      if (!retry) return reply;
      waitMs = retryAfterMs(reply.headers) ?? (retry === true ? waitMs : retry.waitMs);
      if (waitMs > MAX_RETRY_WAIT_MS) return reply;
    } catch (error) {
      const lostConnection = error instanceof WinnowError && error.code === 'unreachable';
      if (!(lostConnection && options.repeatable && attempt < attempts)) throw error;
    }
    await pause(waitMs, signal);
  }
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

async function attemptOnce(options: HttpRequest): Promise<HttpReply> {
  const { signal, timeoutMs = DEFAULT_TIMEOUT_MS } = options;
  const url = parseAddress(options.url);
  const body = options.body ?? (options.json === undefined ? null : JSON.stringify(options.json));
  const headers = buildHeaders(options.headers, body !== null);
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(), timeoutMs);
  let response: Response;
  let text: string;
  try {
    response = await fetch(url, {
      method: options.method ?? (body === null ? 'GET' : 'POST'),
      headers,
      body,
      signal: signal ? AbortSignal.any([signal, deadline.signal]) : deadline.signal,
      redirect: 'manual',
      credentials: 'omit',
      referrerPolicy: 'no-referrer',
      cache: 'no-store',
    });
    text = await response.text();
  } catch {
    signal?.throwIfAborted();
    throw deadline.signal.aborted
      ? new WinnowError('timeout', sayCount('hostTimedOut', timeoutMs / 1000, url.host))
      : new WinnowError('unreachable', say('hostUnreachable', url.host));
  } finally {
    clearTimeout(timer);
  }
  if (response.type === 'opaqueredirect' || (response.status >= 300 && response.status < 400)) {
    throw new WinnowError('redirect', say('hostRedirected', url.host));
  }
  return { status: response.status, ok: response.ok, headers: response.headers, text, json: parseJson(text) };
}

function buildHeaders(headers: HttpRequest['headers'], hasBody: boolean): Headers {
  try {
    const built = new Headers(headers);
    if (hasBody && !built.has('content-type')) built.set('content-type', 'application/json');
    return built;
  } catch {
    // The platform's own message repeats the value.
    throw new WinnowError('bad-header', say('headerUnsendable'));
  }
}
