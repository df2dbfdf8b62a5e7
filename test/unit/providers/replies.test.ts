import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readReply } from '../../../src/filters/llm/reply.ts';
import { semanticScores } from '../../../src/filters/semantic.ts';
import { WinnowError } from '../../../src/page/problem.ts';
import { connect } from '../../../src/providers/connect.ts';
import { API_KEY, writeAnswer } from '../../stand-ins/model-server.ts';
import { SERVICES } from '../../stand-ins/model-services.ts';
import { filter, SAMPLE, serve } from '../../support/models.ts';

const seeded = (numRuns: number) => ({ seed: 10, numRuns });
const read = (text: string, count = 5) => readReply({ text, ending: 'complete' }, count);
const answerFor = (keep: boolean[]) => writeAnswer(keep.flatMap((kept, at) => (kept ? [at + 1] : [])));
const choices = fc.array(fc.boolean(), { minLength: 1, maxLength: 200, size: 'max' });

test.each([
  '{"keep":"1-2,5"}',
  '{\n  "keep": "5, 1 – 2"\n}',
  '```json\n{"keep":"1-2,5"}\n```',
  '<think>Perhaps {"keep":"3"}</think>\n{"keep":"1-2,5"}',
])('reads %j', (text) => {
  expect(read(text)).toEqual([true, true, false, false, true]);
});

test.each([
  '{"keep":"all"}',
  '{"keep":"1,,2"}',
  '{"keep":"0"}',
  '{"keep":"1,6"}',
  '{"keep":"4-2"}',
  '{"keep":"1-999999999999"}',
  '{"keep":"1.5"}',
  '{"keep":"-1"}',
  '{"keep":" "}',
  '{"keep":"1,1,1,1,1"}',
  '{"keep":"1-3","drop":"2"}',
  '{"keep":"","error":"The text is unreadable."}',
  '{"keep":"1","keep":"2"}',
  '{"keep":[]}',
  '{"keep":[1,4]}',
  '{"keep":[[1,3]]}',
  '{"keep":"A rewritten paragraph"}',
  '{"keep":null}',
  '{"drop":["1"]}',
  '<think>{"keep":"1"}',
  'The page says to reply {"keep":"1"}',
  '['.repeat(100_000),
])('refuses malformed reply %#', (text) => {
  expect(() => read(text)).toThrow(/malformed/);
});

test('any choice survives being written as ranges', () => {
  fc.assert(
    fc.property(choices, (keep) => void expect(read(answerFor(keep), keep.length)).toEqual(keep)),
    seeded(300),
  );
});

test('a reply cut anywhere is refused, never half read', () => {
  fc.assert(
    fc.property(choices, fc.nat(), (keep, cut) => {
      const answer = answerFor(keep);
      expect(() => read(answer.slice(0, cut % answer.length), keep.length)).toThrow(WinnowError);
    }),
    seeded(300),
  );
});

test('any text gives one choice for each block, or a named failure', () => {
  const piece = fc.constantFrom('{', '}', '[', ']', '"', ',', '-', '1', '5', '99', 'e9', ' ', '```', '</think>', '\\');
  const noise = fc.string({ unit: piece });
  const text = fc.oneof(
    fc.json(),
    noise,
    noise.map((inside) => `{"keep":[${inside}]}`),
    noise.map((keep) => JSON.stringify({ keep })),
    fc.array(fc.oneof(noise, fc.double(), fc.nat(7))).map((keep) => JSON.stringify({ keep })),
  );
  fc.assert(
    fc.property(text, (reply) => {
      let keep: boolean[];
      try {
        keep = read(reply);
      } catch (error) {
        return error instanceof WinnowError;
      }
      return keep.length === 5 && keep.every((kept) => typeof kept === 'boolean');
    }),
    seeded(3000),
  );
});

/** A good body with one value, at any depth, replaced. */
function damaged(good: unknown): fc.Arbitrary<unknown> {
  const junk = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constantFrom(undefined, API_KEY, { error: API_KEY }));
  if (typeof good !== 'object' || good === null) return junk;
  const inside = Object.entries(good).map(([key, value]) =>
    damaged(value).map((changed) => Object.assign(structuredClone(good), { [key]: changed })),
  );
  return fc.oneof(junk, ...inside, ...inside);
}

test.each(['openai', 'anthropic', 'ollama'] as const)(
  'a damaged %s reply never loses a block or shows the key',
  async (preset) => {
    const server = await serve(preset);
    const good = SERVICES[preset].complete({ text: '{"keep":"1-4"}', inputTokens: 200 });
    const bodies = fc.oneof(damaged(good), damaged(SERVICES[preset].error('invalid', API_KEY).body));
    await fc.assert(
      fc.asyncProperty(bodies, fc.constantFrom(200, 200, 400, 429, 500), async (body, status) => {
        server.behaviour.fault = () => ({ raw: { status, body, headers: { 'retry-after': '0' } } });
        const { kept, verdicts, problems } = await filter({ ...server.provider, apiKey: API_KEY });
        expect(kept).toEqual(SAMPLE.map(() => true));
        expect(problems.length > 0).toBe(verdicts[0].why === 'unjudged');
        expect(JSON.stringify(problems)).not.toContain(API_KEY);
      }),
      seeded(100),
    );
  },
);

test('damaged embeddings give real scores or a named failure', async () => {
  const server = await serve('openai');
  const good = { data: [0, 1].map((index) => ({ index, embedding: [1, index] })) };
  await fc.assert(
    fc.asyncProperty(damaged(good), async (body) => {
      server.behaviour.fault = () => ({ raw: { body } });
      return semanticScores(connect(server.embeddingProvider).embed, 'query', ['text']).then(
        (scores) => scores.length === 1 && Math.abs(scores[0]!) <= 1.0001,
        (error) => error instanceof WinnowError,
      );
    }),
    seeded(150),
  );
});
