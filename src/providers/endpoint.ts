import { isLocalHost, parseTypedAddress } from '../http/address.ts';
import type { PresetId, Provider } from '../page/options.ts';
import { WinnowError } from '../page/problem.ts';
import { say } from '../page/say.ts';
import { PRESET_IDS, PRESETS } from './presets.ts';

const HOSTED_TIMEOUT_MS = 120_000;
/** A model on modest hardware may need minutes to load and read a chunk. */
const LOCAL_TIMEOUT_MS = 280_000;

/** A provider with its defaults filled in and its address tidied. */
export interface Endpoint {
  id: string;
  preset: PresetId;
  base: URL;
  model: string;
  embeddingModel: string;
  apiKey: string;
  timeoutMs: number;
  parallel: number;
}

export function resolveEndpoint(provider: Provider): Endpoint {
  const typed = provider.baseUrl?.trim() || PRESETS[provider.preset ?? (provider.kind as PresetId)].baseUrl || '';
  const base = baseAddress(typed, provider.kind);
  const preset = provider.preset ?? presetAt(base, provider.kind);
  const model = provider.model?.trim() ?? '';
  const local = isLocalHost(base.hostname);
  return {
    id: `${provider.kind} ${base.origin}${base.pathname} ${model}`,
    preset,
    base,
    model,
    embeddingModel: model || (PRESETS[preset].embeddingModel ?? ''),
    apiKey: tidyKey(provider.apiKey ?? ''),
    timeoutMs: provider.timeoutMs ?? (local ? LOCAL_TIMEOUT_MS : HOSTED_TIMEOUT_MS),
    parallel: local ? 2 : 4,
  };
}

/** Accepts an address as people paste it: without a scheme, without `/v1`, or with the whole path of a call. */
export function baseAddress(typed: string, kind: Provider['kind']): URL {
  const url = parseTypedAddress(typed);
  const path = url.pathname.replace(/\/(chat\/completions|embeddings|messages|models|chat|embed)?\/*$/, '');
  if (kind === 'ollama') url.pathname = path.replace(/\/(v1|api)$/, '');
  else if (kind === 'anthropic') url.pathname = path.replace(/(\/v1)?$/, '/v1');
  else url.pathname = path || '/v1';
  url.hash = '';
  return url;
}

export function tidyKey(typed: string): string {
  return typed.replace(/^\s*Bearer\s/i, '').replace(/^[\s"'\p{Cf}]+|[\s"'\p{Cf}]+$/gu, '');
}

export function requireModel(model: string): string {
  if (!model) throw new WinnowError('no-model', say('modelNotChosen'));
  return model;
}

function presetAt(base: URL, kind: Provider['kind']): PresetId {
  if (kind === 'anthropic' || kind === 'ollama') return kind;
  const origin = base.origin.replace('//127.0.0.1:', '//localhost:');
  const known = PRESET_IDS.find((id) => PRESETS[id].kind === kind && PRESETS[id].baseUrl?.startsWith(`${origin}/`));
  return known ?? 'custom';
}
