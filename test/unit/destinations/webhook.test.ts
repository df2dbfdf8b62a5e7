import { expect, onTestFinished, test } from 'vitest';
import { parseHeader, webhookDestination } from '../../../src/destinations/webhook.ts';
import { type Answer, startLoopback } from '../../stand-ins/loopback.ts';
import { freshAttempt, MEGABYTE, sampleNote } from '../../support/notes/samples.ts';

async function post(answers: Answer[], { note = sampleNote(), deduplicates = false } = {}) {
  const server = await startLoopback(() => answers.shift() ?? {});
  onTestFinished(server.close);
  const connection = { address: `${server.url}/hook/path-secret-123456`, secret: 'Authorization: Bearer hunter2' };
  const attempt = freshAttempt();
  const outcome = await webhookDestination(connection, { deduplicates })(note, attempt).catch((error) => error);
  return { outcome, inDoubt: attempt.progress.inDoubt ?? false, received: server.received };
}

test('a megabyte arrives whole as JSON, with the header and an idempotency key', async () => {
  const note = sampleNote({ body: MEGABYTE, tags: ['sea'], query: 'moon' });
  const { outcome, received } = await post([], { note });
  expect(outcome.confirmed).toBe(true);
  expect(received[0]?.headers).toMatchObject({ authorization: 'Bearer hunter2', 'idempotency-key': note.id });
  expect(received[0]?.json).toEqual({
    version: 1,
    id: note.id,
    title: 'Tides',
    url: 'https://example.com/tides',
    tags: ['sea'],
    query: 'moon',
    clippedAt: note.clippedAt,
    path: 'Clippings/Tides.md',
    metadata: note.metadata,
    frontMatter: note.frontMatter,
    markdown: MEGABYTE,
  });
});

test.each([
  [{ status: 413 }, 'too-large', false],
  [{ status: 401 }, 'refused', false],
  [{ status: 500 }, 'server-error', true],
  [{ status: 503 }, 'server-error', false],
  [{ drop: true }, 'unreachable', true],
  [{ status: 307, headers: { location: '/elsewhere' } }, 'redirect', true],
])('after %j it fails with %s, sends no more, and is in doubt: %s', async (answer, code, doubt) => {
  const { outcome, inDoubt, received } = await post([answer]);
  expect([outcome.code, inDoubt, received.length]).toEqual([code, doubt, 1]);
});

test('an endpoint that ignores repeats leaves no doubt', async () => {
  expect((await post([{ drop: true }], { deduplicates: true })).inDoubt).toBe(false);
});

test('it waits out a rate limit', async () => {
  const { outcome, received } = await post([{ status: 429, headers: { 'retry-after': '0' } }]);
  expect([outcome.confirmed, received.length]).toEqual([true, 2]);
});

test('secrets that the server echoes are hidden', async () => {
  const { outcome } = await post([{ status: 403, body: 'hunter2 is wrong for /hook/path-secret-123456' }]);
  expect(outcome.message).toMatch(/HTTP 403: \[hidden\] is wrong for \/hook\/\[hidden\]$/);
});

test('a header that cannot be sent is refused by name', () => {
  expect(parseHeader(' X-Key :  a:b ')).toEqual({ 'X-Key': 'a:b' });
  expect(() => parseHeader('Bearer abc')).toThrow(/Authorization: Bearer/);
  expect(() => parseHeader('Idempotency-Key: a')).toThrow(/itself/);
  expect(() => parseHeader('Cookie: a=b')).toThrow(/Cookie header/);
});
