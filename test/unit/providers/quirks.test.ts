// Where a service departs from the usual format, by its own documentation or its users' reports.
import { expect, test, vi } from 'vitest';
import { checkChat } from '../../../src/filters/llm/check.ts';
import { createSemanticJudge } from '../../../src/filters/semantic.ts';
import { connect } from '../../../src/providers/connect.ts';
import { resolveEndpoint } from '../../../src/providers/endpoint.ts';
import { failureIn } from '../../../src/providers/failure.ts';
import { startLoopback } from '../../stand-ins/loopback.ts';
import { filter, longPage, SAMPLE, SAMPLE_KEPT, serve } from '../../support/models.ts';

/** Waits pass at once, on a clock of their own. */
const clock = vi.hoisted(() => ({ ms: 0 }));
vi.mock('../../../src/http/retry.ts', async (original) => ({
  ...(await original<object>()),
  pause: async (waitMs: number) => {
    clock.ms += waitMs;
  },
}));

const ANSWER = '{"keep":"1-2,4"}';
const FILTERED = { kept: SAMPLE_KEPT, problems: [] };
const saying = (message: object) => ({ raw: { body: { choices: [{ finish_reason: 'stop', message }] } } });

test.each([
  ['gpt-oss:20b', undefined, 'low'],
  ['my-own-name', 'gptoss', 'low'],
  ['qwen3', 'qwen3', false],
])('Ollama’s %s is told how much to think', async (model, architecture, think) => {
  const server = await startLoopback(({ path, json }) => {
    if (path === '/api/show') return { body: { model_info: { 'general.architecture': architecture } } };
    return { body: { message: { content: json.think === think ? ANSWER : '' } } };
  });
  expect(await filter({ kind: 'ollama', baseUrl: server.url, model }).finally(server.close)).toMatchObject(FILTERED);
});

test.each([
  [ANSWER, 1],
  [`Perhaps {"keep":"3"}`, 2],
])('LM Studio is understood when a schema leaves only the reasoning %s', async (reasoning_content, requests) => {
  const server = await serve('lm-studio');
  server.behaviour.fault = ({ json }) => json.response_format && saying({ content: '', reasoning_content });
  expect(await filter(server.provider)).toMatchObject(FILTERED);
  expect(server.chats()).toHaveLength(requests);
});

test('reasoning that was not held to the schema is never the answer', async () => {
  const server = await serve('lm-studio');
  server.behaviour.fault = ({ json }) => saying({ reasoning_content: json.response_format ? 'Well…' : ANSWER });
  expect(await filter(server.provider)).toMatchObject({ kept: SAMPLE.map(() => true), codes: ['empty-reply'] });
});

test('of Mistral’s parts, only the text is the answer', async () => {
  const server = await serve('custom');
  const thinking = { type: 'thinking', thinking: [{ type: 'text', text: '{"keep":"3"}' }] };
  server.behaviour.fault = () => saying({ content: [thinking, { type: 'text', text: ANSWER }] });
  expect(await filter(server.provider)).toMatchObject(FILTERED);
});

test('an Anthropic key without a workspace is not called a bad key', async () => {
  const server = await serve('anthropic');
  const message = 'anthropic-workspace-id is required when authenticating with an identity-linked API key';
  server.behaviour.fault = () => ({ raw: { status: 400, body: { type: 'error', error: { message } } } });
  await expect(checkChat(connect(server.provider))).rejects.toThrow(/inside a workspace.*anthropic-workspace-id/);
});

test.each([
  ['http://localhost:11434', '', 'origin-refused'],
  ['http://localhost:11434', '<html>Blocked by the proxy</html>', 'forbidden'],
  ['https://example.test', '', 'forbidden'],
])('a 403 from %s with the body %j is %s', (baseUrl, text, code) => {
  const reply = { status: 403, ok: false, headers: new Headers(), text, json: undefined };
  expect(failureIn(reply, resolveEndpoint({ kind: 'openai', baseUrl }))?.code).toBe(code);
});

const upstream = (raw: unknown) => ({
  raw: { status: 400, body: { error: { code: 400, message: 'Provider returned error', metadata: { raw } } } },
});

test.each(['Region closed', '{"error":{"message":"Region closed"}}', { error: { message: 'Region closed' } }])(
  'OpenRouter’s upstream cause %j is told',
  async (raw) => {
    const server = await serve('openrouter');
    server.behaviour.fault = () => upstream(raw);
    await expect(checkChat(connect(server.provider))).rejects.toThrow('“Provider returned error: Region closed”');
  },
);

test('a schema refused behind OpenRouter is left out', async () => {
  const server = await serve('openrouter');
  server.behaviour.fault = ({ json }) => json.response_format && upstream('{"error":"json_schema is not supported"}');
  expect(await filter(server.provider)).toMatchObject(FILTERED);
});

test.each([true, false])('a long page is embedded at Gemini’s 100 inputs a minute (wait named: %s)', async (named) => {
  const server = await serve('gemini');
  const used: number[] = [];
  clock.ms = 0;
  server.behaviour.fault = ({ json }) => {
    clock.ms += 300;
    const minute = Math.floor(clock.ms / 60_000);
    const wanted = (used[minute] ?? 0) + json.input.length;
    if (wanted <= 100) {
      used[minute] = wanted;
      return undefined;
    }
    const details = named ? [{ retryDelay: `${Math.floor(60 - (clock.ms % 60_000) / 1000)}s` }] : [];
    return { raw: { status: 429, body: [{ error: { code: 429, message: 'Resource exhausted', details } }] } };
  };
  const semantic = { type: 'semantic', query: 'baking', judge: createSemanticJudge(connect) };
  expect((await filter(server.embeddingProvider, longPage(249), semantic)).problems).toEqual([]);
  expect(used).toEqual([100, 100, 50]);
});
