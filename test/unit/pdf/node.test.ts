import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { afterAll, expect, test } from 'vitest';
import { parseArguments } from '../../../src/cli/arguments.ts';
import { clip } from '../../../src/library/clip.ts';
import { loadPage } from '../../../src/library/node/load.ts';
import { readPage } from '../../../src/library/node/reader.ts';
import { makePdf, text } from '../../support/make-pdf.ts';
import { servePages } from '../../support/server.ts';

const PAGES = ['Barley is ground on Mondays.', 'Rye goes to the baker.'].map((line) => text(72, 200, line));
const info = '/Title(The mill)';
const pdf = makePdf(PAGES, { info });
const MARKDOWN = '# The mill\n\nBarley is ground on Mondays.\n\nRye goes to the baker.\n';

const folder = mkdtempSync(join(tmpdir(), 'winnow-pdf-'));
const file = join(folder, 'mill.html');
writeFileSync(file, pdf);
const server = await servePages({
  '/mill': { headers: { 'content-type': 'application/pdf' }, body: pdf },
  '/download': { headers: { 'content-type': 'application/octet-stream' }, body: pdf },
});

afterAll(async () => {
  await server.close();
  rmSync(folder, { recursive: true });
});

test('a PDF is known by its bytes, in a file, at an address or in a stream', async () => {
  for (const source of [file, server.url('/mill'), server.url('/download'), Readable.from([pdf])])
    expect(await readPage(source)).toMatchObject({ markdown: MARKDOWN, problems: [] });
});

test.each(['auto', 'article'] as const)('a loaded PDF loses nothing to the %s filter', async (type) => {
  expect(await clip(await loadPage(file), { filters: [{ type }] })).toMatchObject({ markdown: MARKDOWN, problems: [] });
});

test('a PDF may be larger than a page', async () => {
  const padded = Readable.from([pdf, Buffer.alloc(51e6)]);
  expect((await readPage(padded)).markdown).toBe(MARKDOWN);
});

test('the password is asked for until it is right', async () => {
  const asked: string[] = [];
  const askPassword = async (message: string) => ['oats', 'barley'][asked.push(message) - 1];
  const locked = Readable.from([makePdf(PAGES, { info, password: 'barley' })]);
  expect((await readPage(locked, { askPassword })).markdown).toBe(MARKDOWN);
  expect(asked).toEqual([expect.stringContaining('needs a password'), expect.stringContaining('does not open')]);
});

test('--pages and --password reach the reader, and a bad range is refused at once', async () => {
  const { load } = parseArguments(['-', '--pages', '2', '--password', 'barley']);
  const locked = Readable.from([makePdf(PAGES, { info, password: 'barley' })]);
  expect(await readPage(locked, load)).toMatchObject({
    markdown: '# The mill\n\nRye goes to the baker.\n',
    missing: 'page 2 of 2',
  });
  expect(() => parseArguments(['--pages', 'two'])).toThrow('not a range');
});
