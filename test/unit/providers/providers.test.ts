import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { checkChat, checkEmbeddings } from '../../../src/filters/llm/check.ts';
import { connect } from '../../../src/providers/connect.ts';
import { resolveEndpoint } from '../../../src/providers/endpoint.ts';
import { API_KEY } from '../../stand-ins/model-server.ts';
import { CHAT_MODEL, SERVICES } from '../../stand-ins/model-services.ts';
import { filter, longPage, SAMPLE, SAMPLE_KEPT, serve } from '../../support/models.ts';

const ALL = Object.keys(SERVICES) as (keyof typeof SERVICES)[];
const HOSTED = ['openai', 'openrouter', 'gemini', 'anthropic'] as const;
const EVERYTHING = SAMPLE.map(() => true);

describe.each(ALL)('%s', (preset) => {
  test('filters, lists models and passes the check', async () => {
    const server = await serve(preset);
    expect(await filter(server.provider)).toMatchObject({ kept: SAMPLE_KEPT, problems: [] });
    expect(server.chats()).toHaveLength(1);
    expect(server.chats()[0]!.text).toContain('"additionalProperties":false');
    expect(await connect(server.provider).listModels()).toContain(CHAT_MODEL);
    expect(await checkChat(connect(server.provider))).toMatchObject({ sensible: true });
  });

  test.each([
    ['cut-off', { text: '{"keep":["1"]}', ending: 'cut-off' }, 1],
    ['empty-reply', { text: '' }, 1],
    ['empty-reply', { raw: { body: '' } }, 1],
    ['malformed-reply', { text: 'Keep the first two.' }, 1],
    ['malformed-reply', { raw: { body: '<html>Sign in to the network</html>' } }, 1],
    ['rejected', { raw: { body: { error: { message: 'Upstream said no' } } } }, 1],
    ['not-found', { error: 'no-model' }, 1],
    ['rate-limited', { error: 'rate' }, 3],
    ['server-error', { error: 'overloaded' }, 3],
  ] as const)('keeps everything and says so after %s (%#)', async (code, fault, tries) => {
    const server = await serve(preset);
    server.behaviour.fault = () => fault;
    const result = await filter(server.provider);
    expect(result).toMatchObject({ kept: EVERYTHING, codes: [code] });
    expect(result.problems[0].message).toMatch(/^The model did not filter this text/);
    expect(result.problems[0].failure).toBe('The model failed, so it filtered nothing.');
    expect(server.chats()).toHaveLength(tries);
  });

  test('stays within a small window', async () => {
    const server = await serve(preset);
    server.behaviour.windowTokens = 2048;
    const lines = longPage(150);
    expect(await filter(server.provider, lines)).toMatchObject({
      kept: lines.map(server.behaviour.keeps),
      problems: [],
    });
  });
});

describe.each(HOSTED)('%s', (preset) => {
  test('names a bad key without repeating it or trying again', async () => {
    const server = await serve(preset);
    const result = await filter({ ...server.provider, apiKey: 'sk-wrong-key' });
    expect(result).toMatchObject({ kept: EVERYTHING, codes: ['bad-key'] });
    expect(result.problems[0].message).not.toContain('wrong');
    expect(server.received).toHaveLength(1);
  });

  test.each([
    ['quota', { error: 'quota' }],
    ['refusal', { ending: 'refused' }],
  ] as const)('does not try again after a %s', async (code, fault) => {
    const server = await serve(preset);
    server.behaviour.fault = () => fault;
    expect(await filter(server.provider)).toMatchObject({ kept: EVERYTHING, codes: [code] });
    expect(server.received).toHaveLength(1);
  });
});

test.each(ALL.filter((preset) => preset !== 'anthropic'))('%s gives embeddings in order', async (preset) => {
  const server = await serve(preset);
  expect(await checkEmbeddings(connect(server.embeddingProvider))).toEqual({ sensible: true });
});

test('an OpenAI-compatible server of unknown make gets only the fields that all of them take', async () => {
  for (const preset of ['openai', 'gemini'] as const) {
    const server = await serve(preset);
    expect((await filter({ ...server.provider, preset: undefined })).kept).toEqual(SAMPLE_KEPT);
  }
});

test('OpenAI is told not to store the text, and OpenRouter not to compress it', async () => {
  const [openai, openrouter] = [await serve('openai'), await serve('openrouter')];
  await Promise.all([filter(openai.provider), filter(openrouter.provider)]);
  expect(openai.chats()[0]!.json.store).toBe(false);
  expect(openrouter.chats()[0]!.json.plugins).toEqual([{ id: 'context-compression', enabled: false }]);
});

test('Ollama gets one context size, large enough for every chunk', async () => {
  const server = await serve('ollama');
  expect((await filter(server.provider, longPage(400))).problems).toEqual([]);
  const sizes = new Set(server.chats().map(({ json }) => json.options.num_ctx));
  expect(server.chats().length).toBeGreaterThan(2);
  expect([...sizes]).toEqual([8192]);
});

test('a server that cuts a prompt silently is found out by its token count', async () => {
  const server = await serve('custom');
  Object.assign(server.behaviour, { windowTokens: 2048, truncates: true });
  const lines = longPage(90);
  expect(await filter(server.provider, lines)).toMatchObject({ kept: lines.map(server.behaviour.keeps), problems: [] });
});

test('a model without structured output is asked again without the schema', async () => {
  const server = await serve('custom');
  const refusal = { status: 400, body: { error: { message: 'This response_format type is unavailable' } } };
  server.behaviour.fault = ({ json }) => (json.response_format ? { raw: refusal } : undefined);
  expect(await filter(server.provider)).toMatchObject({ kept: SAMPLE_KEPT, problems: [] });
});

test('every page of Anthropic’s models is listed', async () => {
  expect(await connect((await serve('anthropic')).provider).listModels()).toEqual([CHAT_MODEL, 'large-chat']);
});

test.each([
  [{ status: 403 }, /OLLAMA_ORIGINS=chrome-extension/],
  [{ status: 401, body: { error: { message: 'CORS requests are not allowed' } } }, /The key itself is fine/],
  [{ status: 429, headers: { 'retry-after': '600' } }, /Try again in 600 seconds/],
  [{ status: 503, headers: { 'x-should-retry': 'false' }, body: '<html>' }, /Its status was 503/],
  [{ status: 400, body: { error: `Bad request from ${API_KEY}` } }, /Bad request from \[hidden\]/],
  [{ body: { choices: [{ error: { code: 403, message: 'Flagged' } }] } }, /refused the request\. It said: “Flagged”/],
])('explains a final failure (%#)', async (raw, message) => {
  const server = await serve('openai');
  server.behaviour.fault = () => ({ raw });
  await expect(checkChat(connect(server.provider))).rejects.toThrow(message);
  expect(server.received).toHaveLength(1);
});

test('neither key nor text follows a redirect', async () => {
  const [server, other] = [await serve('anthropic'), await serve('anthropic')];
  server.behaviour.fault = () => ({ raw: { status: 307, headers: { location: `${other.url}/v1/messages` } } });
  expect(await filter(server.provider)).toMatchObject({ kept: EVERYTHING, codes: ['redirect'] });
  expect(other.received).toEqual([]);
});

test('a key is used as it was pasted', async () => {
  const server = await serve('openai');
  expect((await filter({ ...server.provider, apiKey: ` Bearer "${API_KEY}"\u200b\n` })).problems).toEqual([]);
});

test.each([
  ['openai', 'localhost:1234', 'http://localhost:1234/v1', 'lm-studio'],
  ['openai', ' api.openai.com/v1/chat/completions ', 'https://api.openai.com/v1', 'openai'],
  ['openai', 'https://api.openai.com.example.test/v1/', 'https://api.openai.com.example.test/v1', 'custom'],
  ['openai', 'https://example.test/ai/embeddings?api-version=1', 'https://example.test/ai?api-version=1', 'custom'],
  ['ollama', '192.168.1.9:11434/v1/', 'http://192.168.1.9:11434/', 'ollama'],
  ['ollama', 'https://example.test/ollama/api/chat', 'https://example.test/ollama', 'ollama'],
  ['anthropic', 'https://example.test/anthropic', 'https://example.test/anthropic/v1', 'anthropic'],
  ['anthropic', 'https://api.anthropic.com/v1/messages', 'https://api.anthropic.com/v1', 'anthropic'],
] as const)('reads the %s address %s', (kind, baseUrl, href, preset) => {
  const endpoint = resolveEndpoint({ kind, baseUrl });
  expect([endpoint.base.href, endpoint.preset]).toEqual([href, preset]);
});

describe('the built-in model', () => {
  function install(availability: string, prompt: (text: string, options: any) => Promise<string>) {
    const destroy = vi.fn();
    const create = vi.fn(async () => ({ inputQuota: 6144, inputUsage: 90, prompt, destroy }));
    vi.stubGlobal('LanguageModel', { availability: async () => availability, create });
    onTestFinished(() => void vi.unstubAllGlobals());
    return { create, destroy };
  }

  test('filters under the schema and frees its sessions', async () => {
    const { create, destroy } = install('available', async (_, { responseConstraint }) =>
      responseConstraint ? '{"keep":"1-2,4"}' : '',
    );
    expect((await filter({ kind: 'browser' })).kept).toEqual(SAMPLE_KEPT);
    expect(destroy).toHaveBeenCalledTimes(create.mock.calls.length);
  });

  test('is never downloaded by a filter', async () => {
    const { create } = install('downloadable', async () => '');
    expect(await filter({ kind: 'browser' })).toMatchObject({ kept: EVERYTHING, codes: ['model-unavailable'] });
    expect(create).not.toHaveBeenCalled();
  });

  test('reports an unmet constraint', async () => {
    install('available', () => Promise.reject(new DOMException('', 'SyntaxError')));
    expect((await filter({ kind: 'browser' })).codes).toEqual(['malformed-reply']);
  });

  test('says when the browser has none', async () => {
    expect((await filter({ kind: 'browser' })).problems[0].message).toMatch(/has no built-in model/);
  });
});
