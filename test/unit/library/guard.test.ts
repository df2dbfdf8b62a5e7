import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { crawl, isPublicAddress, readPage } from '../../../src/library/node/index.ts';
import { type PageServer, servePages } from '../../support/server.ts';
import { listOf, redirect, sitePage, typed } from '../../support/site.ts';

// The addresses in this part are only ever text: nothing is sent to them.
describe('a public address', () => {
  const others =
    `0.0.0.0 10.1.2.3 100.64.0.1 100.100.100.200 127.0.0.1 127.9.9.9 168.63.129.16 169.254.169.254 172.16.0.1
    172.31.255.255 192.0.0.192 192.168.1.1 198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255 :: ::1 ::7f00:1 fe80::1 fe80::1%eth0
    fec0::1 fc00::1 fd00:ec2::254 ff02::1 2002:7f00:1:: 2001::1 64:ff9b:1::1 localhost`.split(/\s+/);

  test.each(others)('is not %s', (address) => expect(isPublicAddress(address)).toBe(false));

  test.each(['93.184.215.14', '172.32.0.1', '2606:4700::1111'])('is %s', (address) =>
    expect(isPublicAddress(address)).toBe(true),
  );

  test('is the same inside an IPv6 address', () => {
    const holds = fc.property(fc.ipV4(), fc.constantFrom('::ffff:', '64:ff9b::'), (address, prefix) => {
      expect(isPublicAddress(prefix + address)).toBe(isPublicAddress(address));
    });
    fc.assert(holds, { seed: 7, numRuns: 500 });
  });
});

// Two servers of our own on loopback: the first plays a public site, and the second a private one.
describe('the guard', () => {
  const allowAddress = (address) => address === '127.0.0.1';
  const inner = createServer((_, response) => void response.end('Secret')).on('connection', () => connections++);
  let connections = 0;
  let site: PageServer;
  let closed: string;

  beforeAll(async () => {
    await new Promise<void>((listening) => inner.listen(0, '127.0.0.2', listening));
    closed = `http://127.0.0.2:${(inner.address() as AddressInfo).port}/x`;
    site = await servePages({
      '/page': sitePage('Open'),
      '/hop': redirect('/away'),
      '/away': redirect(closed),
      '/sheets': sitePage(
        'Sheets',
        '',
        `<link rel=stylesheet href="${closed}"><link rel=stylesheet href="/away"><style>@import "${closed}.css";</style>`,
      ),
      '/frames': '<frameset><frame src="/page"><frame src="/away"></frameset>',
      '/docs/': sitePage('Home', listOf('moved')),
      '/docs/moved': redirect(closed),
      '/signpost': `<meta http-equiv="refresh" content="0;url=${closed}">`,
      '/llms.txt': redirect(closed),
      '/sitemap.xml': typed('text/xml', `<sitemapindex><sitemap><loc>${closed}.xml</loc></sitemap></sitemapindex>`),
    });
  });

  afterAll(async () => {
    inner.close();
    await site.close();
  });

  const statuses = async (path) => {
    const seen: string[] = [];
    for await (const { status } of crawl(site.url(path), { allowAddress })) seen.push(status);
    return seen;
  };

  test('refuses an address in any spelling, at once or after redirects', async () => {
    const spellings = ['2130706434', '0x7f.0.0.2', '127.2', '[::ffff:127.0.0.2]'].map((host) =>
      closed.replace('127.0.0.2', host),
    );
    for (const address of [closed, ...spellings, site.url('/hop')])
      await expect(readPage(address, { allowAddress })).rejects.toMatchObject({ code: 'private-address' });
    expect(connections).toBe(0);
  });

  test('judges a name by what it resolves to, and takes no socket that an unguarded request left open', async () => {
    const named = site.url('/page').replace('127.0.0.1', 'localhost');
    await readPage(named);
    expect((await readPage(named, { allowAddress: () => true })).markdown).toContain('Open');
    site.requests.length = 0;
    await expect(readPage(named, { allowAddress: isPublicAddress })).rejects.toMatchObject({ code: 'private-address' });
    expect(site.requests).toEqual([]);
  });

  test('holds for style sheets and frames', async () => {
    expect((await readPage(site.url('/sheets'), { allowAddress })).problems[0].message).toMatch(/^3 style sheets/);
    expect((await readPage(site.url('/frames'), { allowAddress })).missing).toContain('a frame');
    expect(connections).toBe(0);
  });

  test('holds for caption tracks', async () => {
    site.routes['/talk'] =
      '<title>Talk</title><main><h1>Talk</h1><video controls src="a.mp4"><track kind="captions" src="/hop"></video></main>';
    site.requests.length = 0;
    expect((await readPage(site.url('/talk'), { allowAddress })).missing).toBeDefined();
    expect([site.requests, connections]).toEqual([['/talk', '/hop', '/away'], 0]);
  });

  test('holds for all that a crawl asks for', async () => {
    site.routes['/robots.txt'] = typed('text/plain', `Sitemap: ${closed}`);
    expect(await statuses('/docs/')).toEqual(['kept', 'skipped']);
    expect(await statuses('/signpost')).toEqual(['failed']);
    site.routes['/robots.txt'] = redirect(closed);
    expect(await statuses('/docs/')).toEqual(['failed']);
    expect(connections).toBe(0);
  });

  test('lets no file be read, and no browser be started', async () => {
    await expect(readPage('package.json', { allowAddress })).rejects.toThrow('Files are not read');
    expect(() => crawl('docs', { allowAddress })).toThrow('Files are not read');
    await expect(readPage(site.url('/page'), { allowAddress, browser: true })).rejects.toMatchObject({
      code: 'bad-option',
    });
  });
});
