import { expect, test } from 'vitest';
import { createSemanticJudge } from '../../../src/filters/semantic.ts';
import type { Provider } from '../../../src/page/options.ts';
import { connect } from '../../../src/providers/connect.ts';
import { filter, longPage, serve } from '../../support/models.ts';

const LINES = ['Knead the dough.', 'A discount on every price.', '', 'The weather was fine.', 'Heat the oven.'];

const match = (provider: Provider, lines: string[], options = {}) =>
  filter(provider, lines, { type: 'semantic', query: 'baking', judge: createSemanticJudge(connect), ...options });

test.each(['ollama', 'openai'] as const)('%s: keeps blocks that share no word with the query', async (preset) => {
  const { verdicts, problems } = await match((await serve(preset)).embeddingProvider, LINES);
  expect(verdicts.map(({ why }: any) => why)).toEqual(['matched', 'no-match', 'no-match', 'no-match', 'matched']);
  expect(verdicts[3].score).toBeCloseTo(0.2 / Math.hypot(1, 0.2));
  expect(problems).toEqual([]);
});

test('a matching heading brings its section', async () => {
  const lines = ['## Bread', 'Wait an hour.', '## Weather', 'It was fine.'];
  const { verdicts } = await match((await serve('ollama')).embeddingProvider, lines);
  expect(verdicts.map(({ why }: any) => why)).toEqual(['matched', 'context', 'no-match', 'no-match']);
});

test('Ollama defaults to all-minilm, and the threshold moves the cut', async () => {
  const { provider } = await serve('ollama');
  const { kept } = await match({ ...provider, model: undefined }, LINES, { threshold: 0.1 });
  expect(kept).toEqual([true, false, false, true, true]);
});

test('blocks go in batches, once; a second query sends only itself', async () => {
  const server = await serve('gemini');
  const [lines, judge] = [longPage(150), createSemanticJudge(connect)];
  await match(server.embeddingProvider, [...lines, ...lines], { judge });
  expect([server.received.length, server.embedded().length]).toEqual([4, 151]);
  server.reset();
  await match(server.embeddingProvider, lines, { judge, query: 'cost' });
  expect(server.embedded()).toEqual(['cost']);
});

test.each([256, 100])('the end of a long block counts, with a window of %i', async (windowTokens) => {
  const server = await serve('ollama');
  server.behaviour.windowTokens = windowTokens;
  const result = await match(server.embeddingProvider, [
    `${'The price went up. '.repeat(200)}${'Bake it. '.repeat(90)}`,
  ]);
  expect(result).toMatchObject({ kept: [true], problems: [] });
});

test.each([
  ['quota', { error: 'quota' }],
  ['malformed-reply', { raw: { body: { data: [{ embedding: [1] }] } } }],
] as const)('keeps everything and says so after %s', async (code, fault) => {
  const server = await serve('openai');
  server.behaviour.fault = () => fault;
  expect(await match(server.embeddingProvider, LINES)).toMatchObject({ kept: LINES.map(() => true), codes: [code] });
});

test('a query without words sends nothing and matches nothing', async () => {
  const server = await serve('openai');
  expect((await match(server.embeddingProvider, LINES, { query: ' ?! ', threshold: 0 })).kept).not.toContain(true);
  expect(server.received).toEqual([]);
});

test('Anthropic is said to have no embeddings', async () => {
  expect((await match((await serve('anthropic')).provider, LINES)).codes).toEqual(['no-embeddings']);
});
