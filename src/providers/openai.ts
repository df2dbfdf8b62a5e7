import * as v from 'valibot';
import { parseJson } from '../http/request.ts';
import type { ModelClient, ModelQuestion, ModelReply } from '../page/model.ts';
import type { PresetId } from '../page/options.ts';
import { WinnowError } from '../page/problem.ts';
import { say } from '../page/say.ts';
import { bearer, type Caller, createCaller, TokenCount, Vector, withSchemaIfOffered } from './call.ts';
import { type Endpoint, requireModel } from './endpoint.ts';

/** What LM Studio gives a model that it loads on demand. */
const LM_STUDIO_DEFAULT_WINDOW = 4096;

// Mistral's reasoning models send their thinking and their answer as parts.
const Parts = v.pipe(
  v.array(v.object({ type: v.string(), text: v.nullish(v.string(), '') })),
  v.transform((parts) => parts.map(({ type, text }) => (type === 'text' ? text : '')).join('')),
);
const Message = v.object({
  content: v.nullish(v.union([v.string(), Parts]), ''),
  reasoning_content: v.fallback(v.string(), ''),
  refusal: v.nullish(v.string()),
});
const Completion = v.object({
  choices: v.array(
    v.object({
      finish_reason: v.nullish(v.string()),
      message: v.nullish(Message),
    }),
  ),
  usage: v.nullish(v.object({ prompt_tokens: TokenCount, completion_tokens: TokenCount })),
});
// Gemini leaves out an index of zero.
const Embeddings = v.object({ data: v.array(v.object({ index: v.nullish(v.number(), 0), embedding: Vector })) });
const Models = v.object({ data: v.array(v.object({ id: v.string(), loaded_context_length: v.nullish(v.number()) })) });
const LlamaProps = v.object({ default_generation_settings: v.object({ n_ctx: v.number() }) });

interface Dialect {
  /** Fields beyond the ones that every compatible server takes. Gemini rejects any that it does not know. */
  fields?(question: ModelQuestion): object;
  windowTokens?(call: Caller, model: string, signal?: AbortSignal): Promise<number>;
  /** The server answers with whichever model it has loaded. */
  modelOptional?: true;
}

const DIALECTS: Partial<Record<PresetId, Dialect>> = {
  openai: { fields: () => ({ store: false }) },
  openrouter: {
    fields: ({ outputTokens }) => ({
      max_tokens: outputTokens,
      provider: { require_parameters: true },
      // Compression would drop the middle of a long prompt without a word.
      plugins: [{ id: 'context-compression', enabled: false }],
    }),
  },
  'lm-studio': {
    fields: ({ outputTokens }) => ({ max_tokens: outputTokens }),
    async windowTokens(call, model, signal) {
      const { data } = await call({ path: '/api/v0/models', reply: Models, lookup: true, signal });
      return data.find(({ id }) => id === model)?.loaded_context_length ?? LM_STUDIO_DEFAULT_WINDOW;
    },
  },
  'llama-cpp': {
    fields: ({ outputTokens }) => ({ max_tokens: outputTokens }),
    async windowTokens(call, _model, signal) {
      const props = await call({ path: '/props', reply: LlamaProps, lookup: true, signal });
      return props.default_generation_settings.n_ctx;
    },
    modelOptional: true,
  },
  custom: { modelOptional: true },
};

export function connectOpenAi(endpoint: Endpoint): ModelClient {
  const call = createCaller(endpoint, bearer(endpoint));
  const dialect = DIALECTS[endpoint.preset] ?? {};
  const named = (model: string): string | undefined =>
    dialect.modelOptional ? model || undefined : requireModel(model);

  return {
    id: endpoint.id,
    parallel: endpoint.parallel,
    windowTokens: async (signal) => dialect.windowTokens?.(call, endpoint.model, signal),

    ask: (question, signal) =>
      withSchemaIfOffered(async (withSchema) => {
        const format = { type: 'json_schema', json_schema: { name: 'answer', strict: true, schema: question.schema } };
        const json = {
          model: named(endpoint.model),
          messages: [
            { role: 'system', content: question.system },
            { role: 'user', content: question.prompt },
          ],
          response_format: withSchema ? format : undefined,
          ...dialect.fields?.(question),
        };
        const completion = await call({ path: 'chat/completions', json, reply: Completion, signal });
        const reply = toReply(completion);
        const reasoning = completion.choices[0]?.message?.reasoning_content;
        if (!withSchema || !reasoning || reply.text.trim() || reply.ending !== 'complete') return reply;
        // LM Studio holds a reasoning model's thinking to the schema, so the answer lands there.
        if (parseJson(reasoning)) return { ...reply, text: reasoning };
        throw new WinnowError('no-structured-output', say('modelOnlyThinks'));
      }),

    async embed(input, signal) {
      const json = { model: named(endpoint.embeddingModel), input };
      const { data } = await call({ path: 'embeddings', json, reply: Embeddings, signal });
      return data.toSorted((a, b) => a.index - b.index).map(({ embedding }) => embedding);
    },

    async listModels(signal) {
      const { data } = await call({ path: 'models', reply: Models, lookup: true, signal });
      return data.map(({ id }) => id);
    },
  };
}

function toReply({ choices: [choice], usage }: v.InferOutput<typeof Completion>): ModelReply {
  const finish = choice?.finish_reason ?? 'stop';
  const refused = Boolean(choice?.message?.refusal) || finish.startsWith('content_filter');
  return {
    text: choice?.message?.content ?? '',
    ending: refused ? 'refused' : finish === 'length' || finish === 'error' ? 'cut-off' : 'complete',
    usage: { input: usage?.prompt_tokens ?? 0, output: usage?.completion_tokens ?? 0 },
  };
}
