import type { ModelClient } from '../page/model.ts';
import type { Provider } from '../page/options.ts';
import { WinnowError } from '../page/problem.ts';
import { say } from '../page/say.ts';

const TIMEOUT_MS = 280_000;
const LANGUAGES = { expectedOutputs: [{ type: 'text', languages: ['en'] }] };

export type BuiltInAvailability = 'unavailable' | 'downloadable' | 'downloading' | 'available';

/** The part of Chrome's Prompt API that we use. The `input…` names are those of its first releases. */
interface Session {
  contextWindow?: number;
  inputQuota?: number;
  contextUsage?: number;
  inputUsage?: number;
  prompt(text: string, options: { responseConstraint: object; signal: AbortSignal }): Promise<string>;
  destroy(): void;
}

interface PromptApi {
  availability(options: object): Promise<BuiltInAvailability>;
  create(options: object): Promise<Session>;
}

function promptApi(): PromptApi | undefined {
  return (globalThis as { LanguageModel?: PromptApi }).LanguageModel;
}

export async function builtInAvailability(): Promise<BuiltInAvailability> {
  return (await promptApi()?.availability(LANGUAGES)) ?? 'unavailable';
}

/** Starts the download of several gigabytes, so call it only from a click. */
export async function downloadBuiltIn(onProgress: (share: number) => void, signal: AbortSignal): Promise<void> {
  const monitor = (download: EventTarget): void =>
    download.addEventListener('downloadprogress', (event) => onProgress((event as ProgressEvent).loaded));
  (await promptApi()?.create({ ...LANGUAGES, monitor, signal }))?.destroy();
}

export function connectBuiltIn({ timeoutMs = TIMEOUT_MS }: Provider): ModelClient {
  /** A session remembers its prompts, so each question gets a new one. */
  async function inSession<Result>(
    options: object,
    cancel: AbortSignal | undefined,
    use: (session: Session, signal: AbortSignal) => Promise<Result>,
  ): Promise<Result> {
    const deadline = AbortSignal.timeout(timeoutMs);
    const signal = cancel ? AbortSignal.any([cancel, deadline]) : deadline;
    let session: Session | undefined;
    try {
      session = await (await readyApi()).create({ ...LANGUAGES, ...options, signal });
      return await use(session, signal);
    } catch (error) {
      cancel?.throwIfAborted();
      throw explain(error);
    } finally {
      session?.destroy();
    }
  }

  return {
    id: 'browser',
    parallel: 1,
    windowTokens: (cancel) => inSession({}, cancel, async (session) => session.contextWindow ?? session.inputQuota),
    ask: ({ system, prompt, schema }, cancel) =>
      inSession({ initialPrompts: [{ role: 'system', content: system }] }, cancel, async (session, signal) => {
        const text = await session.prompt(prompt, { responseConstraint: schema, signal });
        // The API gives one count for the prompt and the reply together.
        return {
          text,
          ending: 'complete',
          usage: { input: session.contextUsage ?? session.inputUsage ?? 0, output: 0 },
        };
      }),
    async embed() {
      throw new WinnowError('no-embeddings', say('builtInNoEmbeddings'));
    },
    listModels: async () => [],
  };
}

async function readyApi(): Promise<PromptApi> {
  const api = promptApi();
  const availability = await builtInAvailability();
  if (api && availability === 'available') return api;
  throw new WinnowError(
    'model-unavailable',
    availability === 'unavailable' ? say('builtInAbsent') : say('builtInNotDownloaded'),
  );
}

function explain(error: unknown): WinnowError {
  if (error instanceof WinnowError) return error;
  const name = error instanceof Error ? error.name : String(error);
  if (name === 'QuotaExceededError') return new WinnowError('context-overflow', say('builtInTooLong'));
  if (name === 'SyntaxError') return new WinnowError('malformed-reply', say('builtInMalformed'));
  if (name === 'TimeoutError') return new WinnowError('timeout', say('builtInTimeout'));
  return new WinnowError('rejected', say('builtInFailed', name));
}
