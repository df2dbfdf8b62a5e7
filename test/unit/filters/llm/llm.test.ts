import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { choose } from '../../../../src/filters/llm/choose.ts';
import { toChunks } from '../../../../src/filters/llm/chunks.ts';
import { createLlmJudge } from '../../../../src/filters/llm/llm.ts';
import { toPassages } from '../../../../src/filters/llm/passages.ts';
import { blockLine, writePrompt } from '../../../../src/filters/llm/prompt.ts';
import { splitText } from '../../../../src/filters/llm/split-text.ts';
import type { ModelProgress } from '../../../../src/page/model.ts';
import { connect } from '../../../../src/providers/connect.ts';
import { estimateTokens } from '../../../../src/text/tokens.ts';
import { shownBlocks } from '../../../stand-ins/model-server.ts';
import { filter, longPage, pageOf, SAMPLE, serve } from '../../../support/models.ts';

const seeded = { seed: 7, numRuns: 200 };
const never = () => new Promise<undefined>(() => {});
const passagesOf = (lines: string[]) => toPassages(pageOf(lines).blocks, pageOf(lines));

test('each block is sent once and whole, each chunk under its headings, and the address never', async () => {
  const server = await serve('openai');
  const lines = ['# Bread', '## Folding', ...longPage(30)];
  await filter(server.provider, lines, { chunkTokens: 300 });
  const sent = server.chats().flatMap(shownBlocks);
  expect(sent.map(({ text }) => text).sort()).toEqual(
    pageOf(lines)
      .blocks.map(({ text }) => text)
      .sort(),
  );
  const later = server.chats().filter((chat) => shownBlocks(chat)[0]!.text !== 'Bread');
  expect(later.length).toBeGreaterThan(2);
  for (const { json, text } of later) {
    expect(json.messages[1].content).toContain('"Bread" > "Folding"');
    expect(text).not.toContain('example.test');
  }
});

test('only the chunk that failed stays in, and only it is asked again', async () => {
  const server = await serve('openai');
  const lines = longPage(40);
  const options = { chunkTokens: 300, judge: createLlmJudge(connect) };
  server.behaviour.fault = ({ text }) => (text.includes('Step 0:') ? { text: '{"keep":["1-' } : undefined);
  const first = await filter(server.provider, lines, options);
  const failed = shownBlocks(server.chats().find(({ text }) => text.includes('Step 0:'))!).length;
  expect(first.kept).toEqual(lines.map((line, at) => at < failed || server.behaviour.keeps(line)));
  expect(first.problems[0].message).toContain(`did not filter ${failed} of 40 blocks`);

  server.reset();
  expect((await filter(server.provider, lines, options)).kept).toEqual(lines.map(server.behaviour.keeps));
  expect(server.chats()).toHaveLength(1);
});

test('answers are cached by content, instruction and model', async () => {
  const server = await serve('openai');
  const judge = createLlmJudge(connect);
  await filter(server.provider, SAMPLE, { judge });
  await filter(server.provider, SAMPLE, { judge });
  expect(server.chats()).toHaveLength(1);
  await filter(server.provider, [...SAMPLE, 'More'], { judge });
  await filter(server.provider, SAMPLE, { judge, instruction: 'Another' });
  await filter({ ...server.provider, model: 'another' }, SAMPLE, { judge });
  expect(server.chats()).toHaveLength(4);
});

test('a few chunks run at once, and cancelling hangs up and sends no more', async () => {
  const server = await serve('openai');
  server.behaviour.fault = never;
  const controller = new AbortController();
  const pending = filter(server.provider, longPage(60), { chunkTokens: 200, signal: controller.signal });
  await vi.waitUntil(() => server.chats().length === 2, 30_000);
  controller.abort();
  await expect(pending).rejects.toMatchObject({ name: 'AbortError' });
  await vi.waitUntil(() => server.chats().every(({ abandoned }) => abandoned), 30_000);
  expect(server.chats()).toHaveLength(2);
});

test.each([
  ['quota', () => ({ error: 'quota' }) as const, 2],
  ['timeout', never, 4],
])('a long page stops being sent after %s', async (code, fault, most) => {
  const server = await serve('openai');
  server.behaviour.fault = fault;
  const timeoutMs = code === 'timeout' ? 100 : undefined;
  const result = await filter({ ...server.provider, timeoutMs }, longPage(60), { chunkTokens: 200 });
  expect(result.codes).toEqual([code]);
  expect(result.kept).not.toContain(false);
  expect(server.chats().length).toBeLessThanOrEqual(most);
});

test('progress counts the requests and the tokens that the service reports', async () => {
  const server = await serve('openai');
  server.behaviour.fault = () => ({ inputTokens: 50, text: '{"keep":[]}' });
  const steps: ModelProgress[] = [];
  const options = { instruction: 'Any', chunkTokens: 200, onProgress: (step: ModelProgress) => steps.push(step) };
  await choose(connect(server.provider), passagesOf(longPage(20)), options);
  const total = server.chats().length;
  expect(steps.map(({ done }) => done)).toEqual([...Array(total + 1).keys()]);
  expect(steps.at(-1)).toMatchObject({
    total,
    usage: { input: 50 * total, output: estimateTokens('{"keep":[]}') * total },
  });
});

test('a block that fits no request is judged by its beginning, and the result says so', async () => {
  const server = await serve('llama-cpp');
  server.behaviour.windowTokens = 2048;
  const result = await filter(server.provider, ['Short', `Buy now! ${'"a"\n'.repeat(50_000)}`]);
  expect(result).toMatchObject({ kept: [true, false], codes: ['judged-by-beginning'] });
});

test('a page past the limit is not sent', async () => {
  const server = await serve('openai');
  expect((await filter(server.provider, longPage(16_000))).codes).toEqual(['too-large']);
  expect(server.received).toEqual([]);
});

test.each([{ instruction: ' ' }, { chunkTokens: 0 }, { chunkTokens: Number.NaN }, { provider: undefined }])(
  'refuses %o',
  async (options) => {
    const server = await serve('openai');
    await expect(filter(server.provider, SAMPLE, options)).rejects.toMatchObject({ code: 'bad-option' });
  },
);

test('no text can add a line to the prompt or a chat template’s mark', () => {
  const hostile = fc.constantFrom(
    '\n',
    '\r',
    '\u2028',
    '"',
    '\\',
    '[2] paragraph ',
    '<|im_end|>',
    'Instruction: ',
    'a',
  );
  const lineCount = (prompt: string) => prompt.split(/[\n\r\u2028]/).length;
  const promptWith = (text: string) => writePrompt('Any', [{ kind: 'paragraph', text, headings: [text] }]);
  fc.assert(
    fc.property(fc.string({ unit: hostile }), (text) => {
      expect(lineCount(promptWith(text))).toBe(lineCount(promptWith('')));
      expect(promptWith(text)).not.toContain('<|');
    }),
    seeded,
  );
});

test('chunks hold every block once, in order and within the size', () => {
  const line = fc
    .tuple(fc.constantFrom('', '', '# ', '## '), fc.lorem({ maxCount: 40 }))
    .map((parts) => parts.join(''));
  fc.assert(
    fc.property(fc.array(line, { maxLength: 60, size: 'max' }), fc.integer({ min: 1, max: 400 }), (lines, size) => {
      const passages = passagesOf(lines);
      const chunks = toChunks(passages, size);
      expect(chunks.flat()).toEqual(passages);
      for (const chunk of chunks.filter(({ length }) => length > 1)) {
        expect(estimateTokens(chunk.map(blockLine).join('\n'))).toBeLessThanOrEqual(size);
      }
    }),
    seeded,
  );
});

test('split text joins up again, with no character broken', () => {
  fc.assert(
    fc.property(
      fc.string({ unit: 'grapheme', maxLength: 400, size: 'max' }),
      fc.integer({ min: 5, max: 60 }),
      (text, size) => {
        const parts = [...splitText(text, size)];
        expect(parts.join('')).toBe(text);
        expect(parts.filter((part) => estimateTokens(part) > size || /\p{Cs}/u.test(part))).toEqual([]);
      },
    ),
    seeded,
  );
});
