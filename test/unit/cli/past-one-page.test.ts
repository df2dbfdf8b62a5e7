import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { estimateTokens } from '../../../src/text/tokens.ts';
import { useCommand } from '../../support/command.ts';
import { makePdf, text } from '../../support/make-pdf.ts';
import { prose } from '../../support/parsed-page.ts';
import { type PageServer, servePages } from '../../support/server.ts';
import { listOf, pagedArticle, sitePage, typed } from '../../support/site.ts';

const { folder, path, winnow } = useCommand();
const note = (text) =>
  `<p>There is more to say of this, and it is best said in a note.<sup><a href="#fn1" role="doc-noteref">1</a></sup></p><section class="footnotes"><ol><li id="fn1">${text}</li></ol></section>`;
const GAUGES = Array.from({ length: 40 }, (_, at) => `gauge${at}`);
const BEST = '<p>A morning cone is the morning test: read the cone before anything else is done at the kiln.</p>';
let server: PageServer;

beforeAll(async () => {
  server = await servePages({
    '/docs/': sitePage('Home', listOf('clay', 'gone', 'glaze')),
    '/docs/clay': sitePage('Clay', note('Wet.')),
    '/docs/glaze': sitePage('Glaze', note('Shiny.')),
    '/long': sitePage('Long', GAUGES.map(prose).join('') + BEST),
    ...pagedArticle('/firing', ['clay', 'glaze', 'kiln']),
  });
});
afterAll(() => server.close());

describe('--follow', () => {
  const site = (...flags) => winnow([server.url('/docs/'), '--follow', 'site', ...flags]);

  test('prints one document, with footnotes apart, and names what it lacks', async () => {
    const { status, stdout, stderr } = await site('--quiet');
    expect(stdout.match(/^# .*|^\[\^.*/gm)).toEqual(['# Home', '# Clay', '[^1]: Wet.', '# Glaze', '[^2]: Shiny.']);
    expect(stderr).toMatch(/gone: The server answered 404.*\nwinnow: Partial: 1 page that could not be read/);
    expect(status).toBe(1);
  });

  test('says that it reached the limit', async () => {
    const { status, stdout, stderr } = await site('--max-pages', '2', '--json');
    expect(
      stdout
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line).input),
    ).toEqual([server.url('/docs/'), server.url('/docs/clay')]);
    expect([status, stderr]).toEqual([
      0,
      expect.stringContaining('Partial: at least 2 more pages. Stopped at the limit of 2 pages.'),
    ]);
  });

  test('ranks across the pages, and writes a folder', async () => {
    expect((await site('-q', 'shiny', '-m', '200')).stdout.match(/^# .*/gm)).toEqual(['# Glaze']);
    await site('--out', 'out');
    expect(readdirSync(join(folder, 'out'))).toEqual(['clay.md', 'glaze.md', 'index.md']);
    for (const name of ['one', 'two']) writeFileSync(join(folder, `${name}.html`), sitePage(name));
    await winnow(['one.html', 'two.html', '--out', 'files']);
    expect(readdirSync(join(folder, 'files'))).toEqual(['one.md', 'two.md']);
  });

  test('a start that fails is not called partial', async () => {
    const url = server.url('/nowhere/');
    expect(await winnow([url, '--follow', 'site', '--quiet'])).toEqual({
      status: 1,
      stdout: '',
      stderr: `winnow: ${url}: The server answered 404 Not Found.\n`,
    });
  });

  test('gives an article under one title', async () => {
    expect((await winnow([server.url('/firing')])).stderr).toMatch(/Partial: page 1 of .*--follow next/);
    const { stdout } = await winnow([server.url('/firing'), '--follow', 'next']);
    expect(stdout.match(/^# .*|The \w+ matters/gm)).toEqual([
      '# Firing',
      'The clay matters',
      'The glaze matters',
      'The kiln matters',
    ]);
  });

  test.each([
    [['a.html', '--max-pages', '3'], 'needs --follow'],
    [['a.html', '--follow', 'all'], 'next or site'],
    [['--follow', 'site'], 'one address'],
    [['--browser'], 'standard input'],
    [['mcp', '--browser'], 'needs --allow-private'],
  ])('%j is wrong usage', async (args, message) => {
    expect(await winnow(args)).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining(message) });
  });
});

describe('winnow mcp', () => {
  const [guarded, open] = [0, 1].map(() => new Client({ name: 'test', version: '1' }));
  const connect = (client, ...flags) =>
    client.connect(new StdioClientTransport({ command: process.execPath, args: [path, 'mcp', ...flags] }));
  beforeAll(() => Promise.all([connect(guarded), connect(open, '--allow-private')]), 120_000);
  afterAll(() => Promise.all([guarded.close(), open.close()]));

  async function call(name, input, client = open) {
    const { content, isError }: any = await client.callTool({ name, arguments: input });
    return { text: content[0].text as string, isError };
  }

  async function allReplies(name, input) {
    const replies: string[] = [];
    let cursor: string | undefined;
    do {
      replies.push((await call(name, { ...input, cursor })).text);
      cursor = /^Partial: there is more.* cursor "(.+)"/.exec(replies.at(-1)!)?.[1];
    } while (cursor);
    for (const reply of replies) expect(estimateTokens(reply)).toBeLessThanOrEqual(input.max_tokens);
    return replies;
  }

  test('lists its tools', async () => {
    expect((await guarded.listTools()).tools).toMatchObject([
      {
        name: 'read_page',
        inputSchema: { required: ['url'], properties: { query: { type: 'string' }, max_tokens: { type: 'integer' } } },
      },
      { name: 'read_site', annotations: { readOnlyHint: true } },
    ]);
  });

  test('refuses loopback and files unless they are allowed', async () => {
    const file = join(folder, 'own.html');
    writeFileSync(file, sitePage('Own'));
    server.requests.length = 0;
    for (const name of ['read_page', 'read_site'])
      for (const url of [
        server.url('/long'),
        server.url('/long').replace('127.0.0.1', 'localhost'),
        file,
        pathToFileURL(file).href,
      ])
        expect(await call(name, { url }, guarded)).toEqual({
          isError: true,
          text: expect.stringContaining('--allow-private'),
        });
    expect(server.requests).toEqual([]);
    expect((await call('read_page', { url: file })).text).toMatch(/^# Own/);
  });

  test('reads the chosen pages of a PDF', async () => {
    const pages = ['The first firing is slow.', 'The second firing is hot.'].map((words) => ({
      content: text(72, 100, words),
    }));
    server.routes['/paper'] = typed('application/pdf', makePdf(pages));
    const reply = await call('read_page', { url: server.url('/paper'), pages: '2' });
    expect(reply.text.match(/\w+ firing is/g)?.at(-1)).toBe('second firing is');
    expect(reply.text).not.toContain('is slow');
  });

  test('a long page is continued, with nothing lost or read again', async () => {
    server.requests.length = 0;
    const replies = await allReplies('read_page', { url: server.url('/long'), max_tokens: 400 });
    expect(replies.join().match(/gauge\d+/g)).toEqual(GAUGES);
    expect(server.requests).toEqual(['/long']);
    expect(await call('read_page', { url: '', cursor: 'gone-1' })).toMatchObject({ isError: true });
  });

  test('the best passages come first, and the other matches after', async () => {
    server.routes['/long'] = sitePage(
      'Long',
      GAUGES.map((gauge, at) => `<h2>Part ${at}</h2>${prose(at % 2 ? `${gauge} cone` : 'vent')}`).join('') +
        `<h2>Last</h2>${BEST}`,
    );
    const input = { url: server.url('/long'), query: 'cone' };
    const replies = await allReplies('read_page', { ...input, max_tokens: 250 });
    expect([replies.length > 1, replies[0]]).toEqual([true, expect.stringContaining('A morning cone')]);
    const gauges = (text) => text.match(/gauge\d+/g).sort();
    expect(gauges(replies.join())).toEqual(gauges((await call('read_page', input)).text));
  });

  test('a site and an article say first what they lack', async () => {
    const { text } = await call('read_site', { url: server.url('/docs/'), query: 'shiny' });
    expect(text).toMatch(/^Partial: 1 page that could not be read.*\n.*gone: The server answered 404.*\n\n# Glaze/);
    expect((await call('read_page', { url: server.url('/firing') })).text).toMatch(/^Partial: page 1 of .*read_site/);
    expect((await call('read_site', { url: server.url('/firing'), follow: 'next' })).text).toMatch(/^# Firing.*kiln/s);
  });
});
