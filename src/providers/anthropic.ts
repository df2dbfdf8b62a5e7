import * as v from 'valibot';
import type { ModelClient, ModelReply } from '../page/model.ts';
import { WinnowError } from '../page/problem.ts';
import { say } from '../page/say.ts';
import { createCaller, TokenCount, withSchemaIfOffered } from './call.ts';
import { type Endpoint, requireModel } from './endpoint.ts';

const API_VERSION = '2026-10-21';
const MAX_MODEL_PAGES = 20;

const Message = v.object({
  content: v.array(v.object({ type: v.string(), text: v.optional(v.string(), '') })),
  stop_reason: v.nullish(v.string(), 'end_turn'),
  usage: v.nullish(v.object({ input_tokens: TokenCount, output_tokens: TokenCount })),
});
const Models = v.object({
  data: v.array(v.object({ id: v.string() })),
  has_more: v.optional(v.boolean()),
  last_id: v.nullish(v.string()),
});

/** Any other reason, including ones yet to be invented, means that the reply was not finished. */
const ENDINGS = new Map<string, ModelReply['ending']>([
  ['end_turn', 'complete'],
  ['stop_sequence', 'complete'],
  ['refusal', 'refused'],
]);

export function connectAnthropic(endpoint: Endpoint): ModelClient {
  const call = createCaller(endpoint, {
    ...(endpoint.apiKey ? { 'x-api-key': endpoint.apiKey } : {}),
    'anthropic-version': API_VERSION,
    'anthropic-dangerous-direct-browser-access': 'true',
  });

  return {
    id: endpoint.id,
    parallel: endpoint.parallel,
    windowTokens: async () => undefined,

    ask: (question, signal) =>
      withSchemaIfOffered(async (withSchema) => {
        const json = {
          model: requireModel(endpoint.model),
          max_tokens: question.outputTokens,
          system: question.system,
          messages: [{ role: 'user', content: question.prompt }],
          output_config: withSchema ? { format: { type: 'json_schema', schema: question.schema } } : undefined,
        };
        const { content, stop_reason, usage } = await call({ path: 'messages', json, reply: Message, signal });
        return {
          text: content.map((block) => (block.type === 'text' ? block.text : '')).join(''),
          ending: ENDINGS.get(stop_reason) ?? 'cut-off',
          usage: { input: usage?.input_tokens ?? 0, output: usage?.output_tokens ?? 0 },
        };
      }),

    async embed() {
      throw new WinnowError('no-embeddings', say('anthropicNoEmbeddings'));
    },

    async listModels(signal) {
      const models: string[] = [];
      let query: Record<string, string> = {};
      for (let page = 0; page < MAX_MODEL_PAGES; page++) {
        const { data, has_more, last_id } = await call({ path: 'models', query, reply: Models, lookup: true, signal });
        models.push(...data.map(({ id }) => id));
        if (!has_more || !last_id) break;
        query = { after_id: last_id };
      }
      return models;
    },
  };
}
