import * as v from 'valibot';
import { request } from '../http/request.ts';
import type { ModelReply } from '../page/model.ts';
import { WinnowError } from '../page/problem.ts';
import { say } from '../page/say.ts';
import type { Endpoint } from './endpoint.ts';
import { failureIn, shouldRetry } from './failure.ts';

const LOOKUP_TIMEOUT_MS = 15_000;

export interface Call<Reply> {
  /** Under the base address, or from the root of its host if it starts with a slash. */
  path: string;
  query?: Record<string, string>;
  json?: unknown;
  /** The shape of a good reply. */
  reply: v.GenericSchema<unknown, Reply>;
  /** A question about the service, which gets one short attempt. */
  lookup?: true;
  signal?: AbortSignal | undefined;
}

export type Caller = <Reply>(call: Call<Reply>) => Promise<Reply>;

export const TokenCount = v.fallback(v.pipe(v.number(), v.safeInteger(), v.minValue(0)), 0);
export const Vector = v.pipe(v.array(v.pipe(v.number(), v.finite())), v.nonEmpty());

export function bearer({ apiKey }: Endpoint): Record<string, string> {
  return apiKey ? { authorization: `Bearer ${apiKey}` } : {};
}

/** Makes calls to the endpoint's host, and no other, and validates their replies. */
export function createCaller(endpoint: Endpoint, headers: Record<string, string>): Caller {
  return async ({ path, query = {}, json, reply: shape, lookup, signal }) => {
    const url = new URL(endpoint.base);
    url.pathname = path.startsWith('/') ? path : `${url.pathname.replace(/\/$/, '')}/${path}`;
    for (const [name, value] of Object.entries(query)) url.searchParams.set(name, value);
    const patience = lookup
      ? { attempts: 1, timeoutMs: Math.min(LOOKUP_TIMEOUT_MS, endpoint.timeoutMs) }
      : { timeoutMs: endpoint.timeoutMs };
    const reply = await request({
      url: url.href,
      headers,
      json,
      signal,
      retries: (answer) => shouldRetry(answer, endpoint),
      repeatable: true,
      ...patience,
    });
    const failure = failureIn(reply, endpoint);
    if (failure) throw failure;
    if (!reply.text.trim()) throw new WinnowError('empty-reply', say('serviceEmptyReply', url.host));
    const parsed = v.safeParse(shape, reply.json, { abortEarly: true });
    if (parsed.success) return parsed.output;
    throw new WinnowError('malformed-reply', say('serviceMalformedReply', url.host));
  };
}

/** Asks with the schema, then without it if the service has none. The prompt describes the format too. */
export async function withSchemaIfOffered(ask: (schema: boolean) => Promise<ModelReply>): Promise<ModelReply> {
  try {
    return await ask(true);
  } catch (error) {
    if (error instanceof WinnowError && error.code === 'no-structured-output') return ask(false);
    throw error;
  }
}
