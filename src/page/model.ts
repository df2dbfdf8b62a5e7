import type { Provider } from './options.ts';

export const DEFAULT_CHUNK_TOKENS = 4096;
export const DEFAULT_SEMANTIC_THRESHOLD = 0.3;

export interface ModelQuestion {
  system: string;
  prompt: string;
  /** JSON Schema of the reply. */
  schema: object;
  /** The most that any question of this job needs. It stays the same, since Ollama reloads a model to resize it. */
  inputTokens: number;
  /** The room left for thinking and the reply. */
  outputTokens: number;
}

/** As the service counted them; zero where it does not say. */
export interface Usage {
  input: number;
  output: number;
}

export interface ModelReply {
  text: string;
  /** Any ending but `complete` makes the text unusable, though its tokens were spent. */
  ending: 'complete' | 'cut-off' | 'refused';
  usage: Usage;
}

/** Gives one vector for each text, in order. */
export type Embed = (texts: string[], signal?: AbortSignal) => Promise<number[][]>;

/** How well a text answers a query. */
export interface Rating {
  /** A logit: about -11 for not at all, and over 0 for well. */
  relevance: number;
  /** The same, as fitted for the passages of a research paper. Only differences between passages mean anything. */
  evidence: number;
}

export type Rate = (query: string, texts: string[], signal?: AbortSignal) => Promise<Rating[]>;

/** One model at one address. Failures are WinnowErrors whose messages never hold the key. */
export interface ModelClient {
  /** Names the model and its address, for cache keys. */
  id: string;
  /** How many questions it can work on at once. */
  parallel: number;
  /** The context window, for services that tell it. */
  windowTokens(signal?: AbortSignal): Promise<number | undefined>;
  ask(question: ModelQuestion, signal?: AbortSignal): Promise<ModelReply>;
  embed: Embed;
  listModels(signal?: AbortSignal): Promise<string[]>;
}

export type Connect = (provider: Provider) => ModelClient;

export interface ModelProgress {
  /** Requests settled, of `total`. */
  done: number;
  total: number;
  /** Of `done`, those answered from the cache. */
  cached: number;
  usage: Usage;
}
