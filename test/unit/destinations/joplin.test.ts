// Pairing needs the desktop app's dialog, so it is tested against a stand-in. The end-to-end tests use a real Joplin.
import { expect, onTestFinished, test } from 'vitest';
import { findJoplin, joplinDestination, pairWithJoplin } from '../../../src/destinations/joplin.ts';
import { startLoopback } from '../../stand-ins/loopback.ts';
import { freshAttempt, sampleNote } from '../../support/notes/samples.ts';

async function serve(answer: Parameters<typeof startLoopback>[0]) {
  const server = await startLoopback(answer);
  onTestFinished(server.close);
  return server;
}

const pairing = (...checks: object[]) =>
  serve(({ path, query }) => {
    if (path === '/auth') return { body: { auth_token: 'ticket' } };
    return query.get('auth_token') === 'ticket' ? { body: checks.shift() } : { status: 500 };
  });

test('pairing waits for the user to agree', async () => {
  const { url } = await pairing({ status: 'waiting' }, { status: 'accepted', token: 'granted' });
  expect(await pairWithJoplin(url)).toBe('granted');
});

test('pairing says when the user refuses', async () => {
  const { url } = await pairing({ status: 'rejected' });
  await expect(pairWithJoplin(url)).rejects.toThrow('rejected in Joplin');
});

test('another program on the port is passed over, and never sees the token', async () => {
  const other = await serve(() => ({ body: 'hello' }));
  const joplin = await serve(() => ({ body: 'JoplinClipperServer' }));
  expect(await findJoplin([other.url, `${joplin.url}/`])).toBe(joplin.url);
  const send = joplinDestination({ address: other.url, secret: 'token' }, { notebookId: '' });
  await expect(send(sampleNote(), freshAttempt())).rejects.toThrow('Joplin did not answer');
  expect(other.received.map(({ path, query }) => path + query)).toEqual(['/ping', '/ping']);
});
