import { get as getPlain, type IncomingMessage } from 'node:http';
import { get as getSecure } from 'node:https';
import { pipeline, type Readable, type Transform } from 'node:stream';
import { createBrotliDecompress, createUnzip } from 'node:zlib';
import { WinnowError } from '../../page/problem.ts';
import { isOnWeb, resolve } from './address.ts';
import { guardedAgent } from './guard.ts';
import { type CheckRedirect, HttpError, type Network, timedOut } from './network.ts';
import { type Allowance, parseContentType, type Resource } from './resource.ts';

// `fetch` gives whatever it could unpack of a compressed reply that was cut short, with no error.

export interface Request extends Network {
  accept: string;
  /** Throws for a media type that is not worth downloading. */
  checkType(mediaType: string | undefined): void;
  checkRedirect?: CheckRedirect | undefined;
  allowance: Allowance;
}

const MAX_REDIRECTS = 20;
const MAX_TIMER_MS = 2 ** 31 - 1;
const UNPACKERS = new Map<string, () => Transform>([
  ['gzip', createUnzip],
  ['x-gzip', createUnzip],
  ['deflate', createUnzip],
  ['br', createBrotliDecompress],
]);

function ask(url: URL, request: Request, signal: AbortSignal): Promise<IncomingMessage> {
  const { accept, allowAddress } = request;
  const headers = { accept, 'accept-encoding': 'gzip, br', 'user-agent': 'Mozilla/5.0 (compatible; Winnow)' };
  return new Promise((answered, failed) => {
    const agent = allowAddress && guardedAgent(url, allowAddress);
    let isAnswered = false;
    const sent = (url.protocol === 'https:' ? getSecure : getPlain)(url, { headers, signal, agent }, (response) => {
      isAnswered = true;
      answered(response);
    });
    sent.on('error', (error: NodeJS.ErrnoException) => {
      // A server may close an idle connection just as it is used again.
      if (!isAnswered && sent.reusedSocket && error.code === 'ECONNRESET') answered(ask(url, request, signal));
      else failed(error);
    });
  });
}

function redirectTarget(location: string, from: URL): URL {
  // Node reads a header as Latin-1, and servers write addresses in UTF-8.
  const next = resolve(Buffer.from(location, 'latin1').toString(), from);
  if (next && isOnWeb(next)) return next;
  throw new WinnowError('unreachable', 'The server redirects to something other than a web address.');
}

function unpacked(response: IncomingMessage): Readable {
  const codings = response.headers['content-encoding']?.toLowerCase().split(/\s*,\s*/, 3) ?? [];
  return codings.reduceRight<Readable>((packed, coding) => {
    const unpacker = UNPACKERS.get(coding);
    // An error reaches whoever reads the last stream.
    return unpacker ? pipeline(packed, unpacker(), () => {}) : packed;
  }, response);
}

/** One request. It gives the reply, or the address that it redirects to. The time that it takes comes off `clock`. */
async function exchange(url: URL, request: Request, clock: { leftMs: number }): Promise<Resource | URL> {
  const { checkType, allowance, timeoutMs, signal } = request;
  signal?.throwIfAborted();
  const startedAt = performance.now();
  // `AbortSignal.any` would leave a trace of each request on a crawl's signal.
  const ending = new AbortController();
  const end = (): void => ending.abort();
  const timer = setTimeout(end, Math.min(Math.max(clock.leftMs, 0), MAX_TIMER_MS));
  signal?.addEventListener('abort', end);
  let response: IncomingMessage | undefined;
  try {
    response = await ask(url, request, ending.signal);
    const { statusCode = 0, statusMessage = '', headers } = response;
    if (statusCode >= 300 && statusCode < 400 && headers.location) return redirectTarget(headers.location, url);
    if (statusCode >= 300) throw new HttpError(statusCode, statusMessage, headers['retry-after']);
    const type = parseContentType(headers['content-type']);
    checkType(type.mediaType);
    const bytes = await allowance.read(unpacked(response));
    // A reply that ends by closing its connection looks whole when the time-out closes it.
    ending.signal.throwIfAborted();
    return { bytes, url: new URL(url.href.replace(/#.*/s, '')), ...type };
  } catch (error) {
    signal?.throwIfAborted();
    if (error instanceof WinnowError) throw error;
    if (ending.signal.aborted) throw timedOut(timeoutMs);
    const { message, code } = error as NodeJS.ErrnoException;
    if (response) throw new WinnowError('cut-short', `The reply was cut short or damaged: ${message}.`);
    throw new WinnowError('unreachable', `The request failed: ${message || code}.`);
  } finally {
    response?.destroy();
    clearTimeout(timer);
    signal?.removeEventListener('abort', end);
    clock.leftMs -= performance.now() - startedAt;
  }
}

export async function download(address: URL, request: Request): Promise<Resource> {
  const clock = { leftMs: request.timeoutMs };
  let url = address;
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    const answer = await request.inTurn(url, () => exchange(url, request, clock));
    if (!(answer instanceof URL)) return answer;
    await request.checkRedirect?.(answer);
    url = answer;
  }
  throw new WinnowError('unreachable', `The server redirects more than ${MAX_REDIRECTS} times.`);
}
