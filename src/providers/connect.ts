import type { Connect, ModelClient } from '../page/model.ts';
import type { Provider } from '../page/options.ts';
import { WinnowError } from '../page/problem.ts';
import { say } from '../page/say.ts';
import { connectAnthropic } from './anthropic.ts';
import { connectBuiltIn } from './browser.ts';
import { resolveEndpoint } from './endpoint.ts';
import { connectOllama } from './ollama.ts';
import { connectOpenAi } from './openai.ts';

const ADAPTERS: Record<Provider['kind'], Connect> = {
  openai: (provider) => connectOpenAi(resolveEndpoint(provider)),
  anthropic: (provider) => connectAnthropic(resolveEndpoint(provider)),
  ollama: (provider) => connectOllama(resolveEndpoint(provider)),
  browser: connectBuiltIn,
  local: () => {
    throw new WinnowError('bad-option', say('modelOnlyRanks'));
  },
};

/** Sends nothing until the client is used. */
export function connect(provider: Provider): ModelClient {
  if (!Object.hasOwn(ADAPTERS, provider?.kind)) {
    throw new WinnowError('bad-option', `The filter needs a provider of kind ${Object.keys(ADAPTERS).join(', ')}.`);
  }
  return ADAPTERS[provider.kind](provider);
}
