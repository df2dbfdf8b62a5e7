import { Readable } from 'node:stream';
import { expect, test } from 'vitest';
import { readPage } from '../../../src/library/node/index.ts';
import { prose } from '../../support/parsed-page.ts';

const SCRIPT = '<script src="app.js"></script>';
const read = (body) => readPage(Readable.from([Buffer.from(`<!doctype html><title>Kiln</title><body>${body}`)]));

test.each([
  '<div id="root"></div>',
  '<div id="x">Loading…</div>',
  '<app-root></app-root><noscript>You need to enable JavaScript to run this app.</noscript>',
  '<nav><a href="/">Home</a> <a href="/docs">Documentation</a></nav><div id="__next"></div><footer>© Kiln</footer>',
])('%s is a shell', async (body) => {
  await expect(read(body + SCRIPT)).rejects.toMatchObject({
    code: 'needs-browser',
    message: expect.stringContaining('--browser'),
  });
});

test('a shell with a few words around it is partial', async () => {
  expect((await read(`<div id="app"></div>${prose('kiln')}${SCRIPT}`)).missing).toBe('what its scripts draw');
});

test.each([
  `<p>Back at noon.</p>${SCRIPT}`,
  '<div id="root"></div><p>No script.</p>',
  `<div id="root"></div>${prose('a')}${prose('b')}${SCRIPT}`,
])('page %# is whole', async (body) => expect((await read(body)).problems).toEqual([]));
