import * as v from 'valibot';
import { DEFAULT_CHUNK_TOKENS, DEFAULT_SEMANTIC_THRESHOLD } from '../../../page/model.ts';
import { PRESET_IDS } from '../../../providers/presets.ts';
import { t } from '../../platform/i18n.ts';
import { defineSection } from '../../platform/settings/section.ts';

export const MIN_CHUNK_TOKENS = 200;

/** `chat` serves the llm filter, and `embeddings` the semantic one. */
export const ROLES = ['chat', 'embeddings'] as const;
export type Role = (typeof ROLES)[number];

const connectionSchema = v.pipe(
  v.object({ preset: v.picklist(PRESET_IDS), baseUrl: v.string(), model: v.string() }),
  v.check(
    ({ preset, baseUrl }) => preset === 'browser' || /^https?:$/.test(URL.parse(baseUrl)?.protocol ?? ''),
    () => t('addressNotHttp'),
  ),
);

/** A model and its address. Its key is kept apart: see platform/secrets.ts. */
export type Connection = v.InferOutput<typeof connectionSchema>;

export const modelsSettings = defineSection('models', {
  chat: v.optional(v.nullable(connectionSchema), null),
  embeddings: v.optional(v.nullable(connectionSchema), null),
  chunkTokens: v.optional(v.pipe(v.number(), v.integer(), v.minValue(MIN_CHUNK_TOKENS)), DEFAULT_CHUNK_TOKENS),
  /** Null leaves it to the kind of address. */
  timeoutSeconds: v.optional(v.nullable(v.pipe(v.number(), v.minValue(1))), null),
  threshold: v.optional(v.pipe(v.number(), v.gtValue(0), v.maxValue(1)), DEFAULT_SEMANTIC_THRESHOLD),
  /** Null until the user changes the ones that Winnow comes with. */
  instructions: v.optional(v.nullable(v.array(v.string())), null),
});

export type ModelsSettings = typeof modelsSettings.defaults;
