import { type ChildProcess, spawn } from 'node:child_process';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { choose } from '../../../../src/filters/llm/choose.ts';
import { REPLY_SCHEMA, SYSTEM_PROMPT, writePrompt } from '../../../../src/filters/llm/prompt.ts';
import { connect } from '../../../../src/providers/connect.ts';
import { until } from '../../../support/host.ts';
import { servePages } from '../../../support/server.ts';

// Optional: set WINNOW_LLAMA_MODEL to a chat model's GGUF file, with llama-server on the PATH.
// It checks the exchange, not the model's judgement, so the smallest model will do.
const model = process.env.WINNOW_LLAMA_MODEL;
const KEY = 'test-key';
const WINDOW = 1024;

const passages = [
  'Knead the dough for ten minutes.',
  'Our special offer ends on Friday.',
  'Bake the loaf until it sounds hollow.',
  'Subscribe to our newsletter.',
  'Let it cool on a rack.',
].map((text) => ({ kind: 'paragraph' as const, text, headings: [] }));

describe.runIf(model)('a real llama-server', { timeout: 600_000 }, () => {
  let server: ChildProcess;
  let baseUrl: string;
  const client = (more = {}) => connect({ kind: 'openai', preset: 'llama-cpp', baseUrl, apiKey: KEY, ...more });

  beforeAll(async () => {
    const free = await servePages();
    baseUrl = free.url('');
    await free.close();
    const options = { model, host: '127.0.0.1', port: new URL(baseUrl).port, 'api-key': KEY, 'ctx-size': WINDOW };
    const flags = Object.entries(options).flatMap(([name, value]) => [`--${name}`, String(value)]);
    server = spawn('llama-server', [...flags, '--threads', '1', '--parallel', '1', '--seed', '1'], { stdio: 'ignore' });
    await until('llama-server', async () => (await fetch(`${baseUrl}/health`)).ok, 250);
  }, 150_000);
  afterAll(() => void server?.kill());

  test('tells its model and its window', async () => {
    expect(await client().listModels()).toHaveLength(1);
    expect(await client().windowTokens()).toBe(WINDOW);
  });

  test('holds its reply to the schema, and counts the tokens', async () => {
    const question = { system: SYSTEM_PROMPT, prompt: writePrompt('Keep the recipe', passages), outputTokens: 256 };
    const { text, ending, usage } = await client().ask({ ...question, schema: REPLY_SCHEMA });
    expect([ending, Object.keys(JSON.parse(text))]).toEqual(['complete', ['keep']]);
    expect(usage.input).toBeGreaterThan(100);
  });

  test.each(['Keep the recipe', 'Drop the advertisements'])(
    'its answer to "%s" is used whole, or refused with all the text kept',
    async (instruction) => {
      const { verdicts, problems } = await choose(client(), passages, { instruction });
      expect(['malformed-reply', 'cut-off', undefined]).toContain(problems[0]?.code);
      const expected = problems.length > 0 ? { why: 'unjudged', keep: true } : { why: 'model' };
      expect(verdicts).toMatchObject(passages.map(() => expected));
    },
  );

  test('each of its refusals is named', async () => {
    const question = { system: '', prompt: 'bread '.repeat(2 * WINDOW), schema: REPLY_SCHEMA, outputTokens: 10 };
    await expect(client().ask(question)).rejects.toMatchObject({ code: 'context-overflow' });
    await expect(client({ apiKey: 'wrong' }).ask(question)).rejects.toMatchObject({ code: 'bad-key' });
    await expect(client().embed(['bread'])).rejects.toMatchObject({ code: 'no-embeddings' });
  });
});
