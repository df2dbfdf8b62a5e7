import * as v from 'valibot';
import { isLocalHost } from '../http/address.ts';
import { quoteSafely } from '../http/quote.ts';
import { type HttpReply, parseJson } from '../http/request.ts';
import { retryAfterMs } from '../http/retry.ts';
import { WinnowError } from '../page/problem.ts';
import { type MessageKey, say, sayCount } from '../page/say.ts';
import type { Endpoint } from './endpoint.ts';

/** What a service reported, whatever shape it used. */
interface Report {
  /** The HTTP status, or the one named inside a 200. */
  status: number;
  message: string;
  /** The message with its type, code and details. */
  everything: string;
  hasBody: boolean;
}

const Described = v.object({
  message: v.fallback(v.string(), ''),
  code: v.optional(v.unknown()),
  // OpenRouter's own message says only that the provider failed.
  metadata: v.fallback(v.optional(v.object({ raw: v.optional(v.unknown()) })), undefined),
});
const Wrapped = v.pipe(
  v.object({ error: v.union([v.pipe(v.string(), v.nonEmpty()), Described]) }),
  v.transform(({ error }): v.InferOutput<typeof Described> => (typeof error === 'string' ? { message: error } : error)),
);
const firstOf = v.transform(([first]: [v.InferOutput<typeof Wrapped>]) => first);
const ErrorBody = v.union([
  Wrapped,
  // Gemini wraps the error in an array, and OpenRouter can put it in the first choice.
  v.pipe(v.tuple([Wrapped]), firstOf),
  v.pipe(
    v.object({ choices: v.pipe(v.tuple([Wrapped]), firstOf) }),
    v.transform(({ choices }) => choices),
  ),
]);

const SPENT = /insufficient_quota|spend_limit|credit.balance|usage limits|PerDay/i;
const TOO_LONG =
  /context.?(length|size|window)|exceed_context|(prompt|input)( length)? (is )?too (long|large)|too large to process|input length exceeds/i;
const NO_SCHEMA = /response_?format|(json|response)_?schema|output_config|structured.outputs?|requested parameters/i;

const EXPLANATIONS = {
  'bad-key': 'serviceBadKey',
  'no-workspace': 'serviceNoWorkspace',
  'browser-calls-forbidden': 'serviceBrowserCallsForbidden',
  'origin-refused': 'serviceOriginRefused',
  forbidden: 'serviceForbidden',
  quota: 'serviceQuota',
  'rate-limited': 'serviceRateLimited',
  'context-overflow': 'serviceContextOverflow',
  'no-structured-output': 'serviceNoStructuredOutput',
  'no-embeddings': 'serviceNoEmbeddings',
  'not-found': 'serviceNotFound',
  'server-error': 'serviceServerError',
  rejected: 'serviceRejected',
} satisfies Record<string, MessageKey>;

type FailureCode = keyof typeof EXPLANATIONS;

function readReport(reply: HttpReply): Report | undefined {
  const body = v.safeParse(ErrorBody, reply.json);
  if (reply.ok && !body.success) return undefined;
  const plain = reply.text.trimStart().startsWith('<') ? '' : reply.text;
  const { message, code, metadata }: v.InferOutput<typeof Described> = body.success ? body.output : { message: plain };
  const status = reply.ok && typeof code === 'number' ? code : reply.status;
  const cause = [message, upstreamCause(metadata?.raw)].filter(Boolean).join(': ');
  return { status, message: cause, everything: plain, hasBody: reply.text.trim() !== '' };
}

/** The error that a gateway was given: as text, as JSON, or as JSON inside text. */
function upstreamCause(raw: unknown): string {
  const body = v.safeParse(ErrorBody, typeof raw === 'string' ? parseJson(raw) : raw);
  if (body.success) return body.output.message;
  return typeof raw === 'string' ? raw : raw ? JSON.stringify(raw) : '';
}

function classify({ status, message, everything, hasBody }: Report, { preset, base }: Endpoint): FailureCode {
  if (status === 401) return /CORS/.test(message) ? 'browser-calls-forbidden' : 'bad-key';
  if (status === 400 && /anthropic-workspace-id/.test(message)) return 'no-workspace';
  if (status === 400 && /API.key/i.test(message)) return 'bad-key';
  if (status === 402 || SPENT.test(everything)) return 'quota';
  const mayBeOllama = preset === 'ollama' || isLocalHost(base.hostname);
  if (status === 403) return mayBeOllama && !hasBody ? 'origin-refused' : 'forbidden';
  if (status === 429) return 'rate-limited';
  if (status === 413 || TOO_LONG.test(everything)) return 'context-overflow';
  if (NO_SCHEMA.test(message)) return 'no-structured-output';
  if (status === 501 && /embeddings/i.test(message)) return 'no-embeddings';
  if (status === 404) return 'not-found';
  return status === 408 || status === 409 || (status >= 500 && status !== 501) ? 'server-error' : 'rejected';
}

/** Gemini names its wait only in the body, rounded down, or not at all. Its limits are by the minute. */
function waitInBodyMs({ status, everything }: Report, { preset }: Endpoint): number | undefined {
  const named = /"retryDelay":\s*"(\d+(?:\.\d+)?)s"/.exec(everything)?.[1];
  if (named === undefined) return preset === 'gemini' && status === 429 ? 60_000 : undefined;
  const seconds = Number(named);
  return (seconds < 60 ? Math.floor(seconds) + 1 : seconds) * 1000;
}

export function shouldRetry(reply: HttpReply, endpoint: Endpoint): boolean | { waitMs: number } {
  const report = readReport(reply);
  if (!report) return false;
  const code = classify(report, endpoint);
  // OpenRouter's 402 is temporary when it names a wait.
  if (report.status === 402) return reply.headers.has('retry-after');
  const advice = reply.headers.get('x-should-retry');
  if (advice && code !== 'quota') return advice === 'true';
  if (code !== 'rate-limited' && code !== 'server-error') return false;
  const waitMs = waitInBodyMs(report, endpoint);
  return waitMs === undefined ? true : { waitMs };
}

/** The failure that a reply reports, by its status or inside a 200. */
export function failureIn(reply: HttpReply, endpoint: Endpoint): WinnowError | undefined {
  const report = readReport(reply);
  if (!report) return undefined;
  const code = classify(report, endpoint);
  const explanation = code === 'bad-key' && !endpoint.apiKey ? 'serviceNeedsKey' : EXPLANATIONS[code];
  const waitMs = code === 'rate-limited' ? (retryAfterMs(reply.headers) ?? waitInBodyMs(report, endpoint)) : undefined;
  // Replies about a key tend to quote part of it.
  const quote = code === 'bad-key' ? '' : quoteSafely(report.message, [endpoint.apiKey]);
  const sentences = [
    say(explanation, endpoint.base.host),
    waitMs ? sayCount('tryAgainInSeconds', Math.ceil(waitMs / 1000)) : '',
    quote ? say('serviceSaid', quote) : '',
    !quote && ['server-error', 'rejected', 'forbidden'].includes(code) ? say('serviceStatus', report.status) : '',
  ];
  return new WinnowError(code, sentences.filter(Boolean).join(' '));
}
