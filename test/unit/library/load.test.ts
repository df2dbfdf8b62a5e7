import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { Readable } from 'node:stream';
import { pathToFileURL } from 'node:url';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { clip } from '../../../src/library/index.ts';
import { withoutPasswords } from '../../../src/library/node/address.ts';
import { loadPage, parseHtml } from '../../../src/library/node/index.ts';
import { type PageServer, servePages } from '../../support/server.ts';

const folder = mkdtempSync(join(tmpdir(), 'winnow-load-'));
const WHOLE = { filters: [{ type: 'none' as const }] };
const BODY = '<body><p>Shown words.</p><p class="a">Secret words.</p>';
const HIDE = '.a{display:none}';
const LONG = `<body>${Array.from({ length: 3000 }, (_, at) => `<p>Line ${at}.</p>`).join('')}`;

function file(name, content) {
  const path = join(folder, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}
const fileUrl = (name) => pathToFileURL(join(folder, name)).href;
const read = async (source, options = {}) => clip(await loadPage(source, options), WHOLE);
const stream = (content) => Readable.from([Buffer.from(content)]);
const linking = (address) => `<!doctype html><link rel="stylesheet" href="${address}">${BODY}`;
const css = (body) => ({ headers: { 'content-type': 'text/css' }, body });
const packed = (coding, bytes) => (_, response) =>
  void response.writeHead(200, { 'content-type': 'text/html', 'content-encoding': coding }).end(bytes);
const missingSheet = (cause) => [{ code: 'missing-style-sheet', message: expect.stringContaining(cause) }];

let server: PageServer;
let timesAsked = 0;

beforeAll(async () => {
  file('hide.css', HIDE);
  server = await servePages({
    '/page': linking('moved.css'),
    '/moved.css': { status: 302, headers: { location: '/css/main.css' }, body: '' },
    '/css/main.css': css('@import "hide.css" layer(a) screen; @import "print.css" print;'),
    '/css/hide.css': css(`@import "main.css"; ${HIDE}`),
    '/lost': linking('gone.css'),
    '/prying': linking(fileUrl('hide.css')),
    '/detour': linking('to-disk.css'),
    '/to-disk.css': { status: 302, headers: { location: fileUrl('hide.css') }, body: '' },
    '/counted.css': (_, response) => void response.end(String(timesAsked++)),
    '/frames': '<frameset><frame src="/page"></frameset>',
    '/gzip': packed('gzip', gzipSync(LONG)),
    '/br': packed('br', brotliCompressSync(LONG)),
    '/cut-gzip': packed('gzip', gzipSync(LONG).subarray(0, 3000)),
    '/cut-br': packed('br', brotliCompressSync(LONG).subarray(0, 1000)),
    '/loop': { status: 302, headers: { location: '/loop' }, body: '' },
  });
});

afterAll(async () => {
  await server?.close();
  rmSync(folder, { recursive: true, force: true });
});

describe('linked style sheets', () => {
  const clean = { markdown: expect.not.stringContaining('Secret'), problems: [] };

  test('come from the web for a web page, through redirects and imports', async () => {
    expect(await read(server.url('/page'))).toMatchObject(clean);
  });

  test('come from the disk for a file, whatever address it is given', async () => {
    const page = file('pages/a.html', linking('../hide.css?v=2'));
    expect(await read(page, { url: 'https://example.com/a' })).toMatchObject(clean);
  });

  test('may be in their own address', async () => {
    expect(await read(stream(linking(`data:text/css,${HIDE}`)))).toMatchObject(clean);
  });

  test('are named when they do not load', async () => {
    expect((await read(server.url('/lost'))).problems).toEqual(missingSheet('gone.css: The server answered 404'));
    expect((await read(file('b.html', linking('gone.css')))).problems).toEqual(missingSheet('no such file'));
    expect((await clip(parseHtml(linking('a.css')))).problems).toEqual(missingSheet('a.css'));
  });

  test('are never downloaded for a file or a stream', async () => {
    const html = linking(server.url('/counted.css'));
    expect((await read(file('c.html', html))).problems).toEqual(missingSheet('Nothing is downloaded'));
    expect((await read(stream(html), { url: server.url('/') })).problems).toEqual(missingSheet('stream'));
    expect(timesAsked).toBe(0);
  });

  test.each(['/prying', '/detour'])('are never read from the disk for the web page %s', async (path) => {
    expect(await read(server.url(path))).toMatchObject({
      markdown: expect.stringContaining('Secret'),
      problems: missingSheet('web address'),
    });
  });
});

describe('a download', () => {
  test.each(['gzip', 'br'])('in %s is read whole or not at all', async (coding) => {
    expect((await read(server.url(`/${coding}`))).markdown).toContain('Line 2999.');
    await expect(loadPage(server.url(`/cut-${coding}`))).rejects.toMatchObject({ code: 'cut-short' });
  });

  test('stops at a loop of redirects', async () => {
    await expect(loadPage(server.url('/loop'))).rejects.toThrow('more than 20 times');
  });

  test.each([
    ['https://ann:hunter2@example.com/a@b', 'https://example.com/a@b'],
    ['https://ann:hun/ter#2@example.com/', 'https://example.com/'],
    ['ann:hunter2@example.com/', 'example.com/'],
    ['http://example.com:8080/@ann', 'http://example.com:8080/@ann'],
    ['logo@2x.html', 'logo@2x.html'],
  ])('of %s is named as %s', (address, shown) => expect(withoutPasswords(address)).toBe(shown));
});

describe('formats', () => {
  test('XHTML keeps its CDATA and what follows a self-closed tag', async () => {
    const xhtml = `<html xmlns="http://www.w3.org/1999/xhtml"><head><title/><style><![CDATA[${HIDE}]]></style></head>
      <body><script src="a>b.js" /><textarea/><p>One<br/>two</p><pre><![CDATA[a < b && <c/>]]></pre><p class="a">Secret</p>`;
    for (const document of [parseHtml(xhtml), await loadPage(stream(xhtml))])
      expect((await clip(document, WHOLE)).markdown).toMatch(/^One *\\?\ntwo\n\n```\na < b && <c\/>\n```\n$/);
  });

  test.each([
    ['<?xml version="1.0" encoding="Shift_JIS"?><html><body><p>\x8c\x8e', '月'],
    [`<html><!--${'x'.repeat(5000)}--><meta charset="cp1251"><p>\xcc\xb8\xe4`, 'Мёд'],
  ])('the encoding of page %# is found', async (page, text) => {
    expect((await read(stream(Buffer.from(page, 'latin1')))).markdown).toContain(text);
  });

  test('Markdown comes out whole under the default filter, with or without its name', async () => {
    const rest =
      '# Title\n\n- [One](https://a.example/)\n- [Two](https://b.example/)\n\n```js\nlet a: Array<string>;\n```\n\nShare this\n';
    const markdown = `<p align="center"><b>Logo</b></p>\n\n${rest}`;
    for (const source of [file('readme.md', markdown), stream(markdown)])
      expect((await clip(await loadPage(source))).markdown).toContain(rest.replace('# Title\n\n', ''));
  });

  test('plain text keeps its lines, its columns and what looks like tags', async () => {
    const { text } = await clip(
      await loadPage(file('a.txt', 'Write to <ann@example.com>\r\nor <b>call.\r\n\r\nTea    2\r\nCake   3\r\n')),
    );
    expect(text).toContain('Write to <ann@example.com>\nor <b>call.\n\nTea    2\nCake   3');
  });

  const ARCHIVE = [
    'MIME-Version: 1.0\nContent-Type: multipart/related;\n\tboundary="--b"\n',
    '----b\nContent-Type: text/html; charset=windows-1252\nContent-Transfer-Encoding: quoted-printable\nContent-Location: https://example.com/a/b\n',
    '<link rel=3Dstylesheet href=3D"s.css"><body><p>Caf=E9 <a href=3D"c">me=\nnu</a><p class=3Da>Secret</p><iframe src=3D"cid:f@x"></iframe>',
    `----b\nContent-Type: text/css\nContent-Transfer-Encoding: base64\nContent-Location: https://example.com/a/s.css\n\n${btoa(HIDE)}`,
    '----b\nContent-Type: text/html\nContent-ID: <f@x>\n\n<body><p>Framed</p>\n----b--\n',
  ].join('\n');

  test.each(['\n', '\r\n'])('MHTML with %j is read with its address, sheets and frames', async (end) => {
    const { markdown, problems } = await read(stream(ARCHIVE.replaceAll('\n', end)));
    expect(markdown).toMatch(/Café \[menu\]\(https:\/\/example.com\/a\/c\)\n\nFramed\n$/);
    expect(problems).toEqual([]);
  });

  test('MHTML may have one part, and may not be cut short', async () => {
    const single =
      'MIME-Version: 1.0\nContent-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n\n<p>Caf=C3=A9';
    expect((await read(file('a.mht', single))).markdown).toContain('Café');
    await expect(loadPage(stream(ARCHIVE.slice(0, -20)))).rejects.toThrow('cut short');
  });

  test('a saved page links to its site, and shows the pictures beside it', async () => {
    const saved = `<!-- saved from url=(0025)https://example.com/guide -->\n<html><link rel=stylesheet href="hide.css">${BODY}
      <p><a href="/moon">Moon</a></p><img src="./Guide_files/a.png" alt="Chart" width="500" height="300">`;
    const { markdown, metadata } = await read(file('saved.html', saved));
    expect(markdown).toContain(
      `Shown words.\n\n[Moon](https://example.com/moon)\n\n![Chart](${fileUrl('Guide_files/a.png')})`,
    );
    expect(metadata.url).toBe('https://example.com/guide');
  });

  test('a frameset gives its frames, and names those that it may not read', async () => {
    file('outside.html', '<p>Secret');
    file('set/one.html', '<p>First frame');
    const { markdown, missing } = await read(
      file('set/index.html', '<html><frameset><frame src="one.html"><frame src="../outside.html"></frameset>'),
    );
    expect([markdown.match(/First frame|Secret|Video/g), missing]).toEqual([
      ['First frame'],
      'a frame from another file',
    ]);
    await expect(loadPage(file('lost.html', '<html><frameset><frame src=gone.html>'))).rejects.toThrow(
      'gone.html: There is no such file',
    );
    expect((await read(server.url('/frames'))).markdown).toMatch(/Shown words.\n$/);
  });
});

describe('large pages', () => {
  test('a long shadow root is read to its end', async () => {
    const html = `<div><template shadowrootmode="open">${'<p>Some words.</p>'.repeat(20_000)}</template></div>`;
    expect((await clip(parseHtml(html), WHOLE)).blocks).toHaveLength(20_000);
  }, 60_000);

  test('a run of a million spaces in code is kept', async () => {
    const code = `a${' '.repeat(1_000_000)}b`;
    expect((await clip(parseHtml(`<pre>${code}</pre>`))).markdown.includes(code)).toBe(true);
  }, 60_000);

  const unclosed = (tag) => Array.from({ length: 2500 }, (_, at) => `<p><${tag}="#${100_000 + at}">Word`).join('');

  test('unclosed font tags make a page of linear size', () => {
    const document = parseHtml(unclosed('font color'));
    expect(document.querySelectorAll('p')).toHaveLength(2500);
    expect(document.querySelectorAll('font').length).toBeLessThan(25_000);
  });

  test('unclosed tags that cannot be merged are refused, and so is endless nesting', () => {
    expect(() => parseHtml(unclosed('b id'))).toThrow('never closed');
    expect(() => parseHtml('<span>'.repeat(500_000))).toThrow('levels of nesting');
  }, 60_000);
});

test('a parsed document answers selectors as a browser does, after a change too', () => {
  const document = parseHtml('<ul id="list"><li CLASS="a">1<ul><li>2</li></ul></li></ul><p data-x="Y">3</p>');
  const texts = (root, selector) => [...root.querySelectorAll(selector)].map((each) => each.firstChild.textContent);
  expect(texts(document, '[data-x="y" i], :is(li, dt)')).toEqual(['1', '2', '3']);
  expect(texts(document.getElementById('list'), ':scope > li')).toEqual(['1']);
  expect(document.querySelector('li')?.getAttribute('Class')).toBe('a');
  document.querySelector('li li')?.remove();
  document.querySelector('p')?.setAttribute('class', 'a');
  expect([texts(document, 'li'), texts(document, '.a')]).toEqual([['1'], ['1', '3']]);
});
