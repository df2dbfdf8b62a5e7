import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, posix } from 'node:path';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { afterAll, afterEach, describe, expect, test } from 'vitest';
import { FileNames } from '../../../src/crawl/file-names.ts';
import { parseSitemap } from '../../../src/crawl/listings.ts';
import { byKeywords } from '../../../src/library/index.ts';
import { crawl, writeFolder } from '../../../src/library/node/index.ts';
import { type PageServer, servePages } from '../../support/server.ts';
import { listOf, pagedArticle, redirect, sitePage, typed } from '../../support/site.ts';

const scratch = mkdtempSync(join(tmpdir(), 'winnow-crawl-'));
let server: PageServer;

afterEach(() => server?.close());
afterAll(() => rmSync(scratch, { recursive: true }));

async function collect(start, options = {}) {
  const pages = crawl(start, options);
  const results: any[] = [];
  for await (const result of pages) results.push(result);
  const kept = results.filter(({ status }) => status === 'kept');
  return { results, kept, titles: kept.map(({ clip }) => clip.metadata.title), missing: pages.missing };
}

async function read(routes, options = {}, start = '/docs/') {
  server = await servePages(routes);
  return collect(server.url(start), options);
}

const numbered = (count) => Array.from({ length: count }, (_, at) => `/docs/p${at}`);
const flatSite = (count, route: (path: string) => any = sitePage) => ({
  '/docs/': sitePage('Home', listOf(...numbered(count))),
  ...Object.fromEntries(numbered(count).map((path) => [path, route(path)])),
});
const sitemap =
  (...paths) =>
  (_, response) =>
    void response.end(`<urlset>${paths.map((path) => `<url><loc>${server.url(path)}</loc></url>`).join('')}</urlset>`);
const answer = (response, html) => response.writeHead(200, { 'content-type': 'text/html' }).end(html);

describe('a site', () => {
  test('comes in reading order, and only from under its path', async () => {
    const mention = '<p>A long sentence that happens to mention the <a href="b1">other</a> section in passing.</p>';
    const { titles, missing } = await read({
      '/docs/': sitePage('Home', listOf('a', 'b', '/blog/x', '/docs-old/y', 'logout', 'kit.zip', 'a.rst.txt')),
      '/docs/a': sitePage('A', mention + listOf('a1', 'a2')),
      '/docs/b': sitePage('B', listOf('b1')),
      ...Object.fromEntries(['a1', 'a2', 'b1'].map((name) => [`/docs/${name}`, sitePage(name)])),
    });
    expect([titles, missing]).toEqual([['Home', 'A', 'a1', 'a2', 'B', 'b1'], undefined]);
    expect(server.requests.filter((path) => !/robots|sitemap|llms/.test(path))).toHaveLength(6);
  });

  test('gives each page once, under whatever address, and loads a shared sheet once', async () => {
    const head = '<link rel="stylesheet" href="/site.css">';
    const a = sitePage('A', '<p class="x">Planted.</p>', head);
    const links = ['a', 'a#x', 'a/', 'a?utm_source=x', 'a?print=1', 'a.md', 'old', 'signpost', 'index.html'];
    const { titles, kept } = await read({
      '/docs/': sitePage('Home', listOf(...links), head),
      '/docs/a': a,
      '/docs/a.md': typed('text/markdown', '# A\n\nThe same page.'),
      '/docs/old': redirect('a'),
      '/docs/signpost': '<meta http-equiv="Refresh" content="0; url=a"><p>Redirecting…</p>',
      '/site.css': typed('text/css', '.x{display:none}'),
    });
    expect(titles).toEqual(['Home', 'A']);
    expect(kept[1].clip.markdown).not.toContain('Planted');
    expect(server.requests.filter((path) => path === '/site.css')).toHaveLength(1);
  });

  test('gives every page that links reach exactly once, in any web of links', async () => {
    server = await servePages();
    const webs = fc.array(fc.array(fc.nat(11), { maxLength: 4 }), { minLength: 12, maxLength: 12 });
    const holds = fc.asyncProperty(webs, fc.integer({ min: 1, max: 14 }), async (web, maxPages) => {
      for (const [at, links] of web.entries())
        server.routes[`/docs/p${at}`] = sitePage(`P${at}`, listOf(...links.map((to) => `p${to}`)));
      const reached = new Set([0]);
      for (const at of reached) for (const to of web[at]) reached.add(to);
      server.requests.length = 0;
      const { titles, missing } = await collect(server.url('/docs/p0'), { maxPages });
      const count = Math.min(maxPages, reached.size);
      expect([titles.length, new Set(titles).size, !!missing]).toEqual([count, count, reached.size > maxPages]);
      expect(server.requests.filter((path) => path.startsWith('/docs/p'))).toHaveLength(count);
    });
    await fc.assert(holds, { seed: 7, numRuns: 15 });
  });

  test('takes pages from sitemaps and llms.txt too', async () => {
    const { titles } = await read({
      '/robots.txt': (_, response) => void response.end(`Sitemap: ${server.url('/maps.xml.gz')}`),
      '/maps.xml.gz': (_, response) =>
        void response.end(
          gzipSync(`<sitemapindex><sitemap><loc>${server.url('/m1.xml')}</loc></sitemap></sitemapindex>`),
        ),
      '/m1.xml': sitemap('/docs/', '/docs/orphan', '/blog/x', '/docs/x?action=logout', '/docs/a.png'),
      '/sitemap.xml': sitePage('Not found'),
      '/llms.txt': typed(
        'text/plain',
        '# Docs\n\n- [Home](/docs/index.md)\n- [O](/docs/orphan.md)\n- [N](/docs/notes.md): more',
      ),
      '/docs/': sitePage('Home'),
      '/docs/orphan': sitePage('Orphan'),
      '/docs/notes.md': typed('text/markdown', '# Notes\n\nOnly listed.'),
    });
    expect(titles).toEqual(['Home', 'Orphan', 'Notes']);
    expect(server.requests.join()).not.toMatch(/blog|logout|png|orphan\.md|index\.md/);
  });

  test('names a link that may act, and reads it only if the site lists it as a page', async () => {
    const { results, titles } = await read({
      '/docs/': sitePage('Home', listOf('api/delete', 'account/delete')),
      '/docs/api/delete': sitePage('Delete'),
      '/sitemap.xml': sitemap('/docs/api/delete'),
    });
    expect(titles).toEqual(['Home', 'Delete']);
    expect(results.slice(2)).toMatchObject([
      { status: 'skipped', why: 'acts', url: server.url('/docs/account/delete') },
    ]);
    expect(server.requests).not.toContain('/docs/account/delete');
  });

  test('can start from its sitemap', async () => {
    const routes = { '/docs/sitemap.xml': sitemap('/docs/a'), '/docs/a': sitePage('A') };
    expect((await read(routes, {}, '/docs/sitemap.xml')).titles).toEqual(['A']);
  });

  test('a sitemap need not be well formed', () => {
    const xml = `\n<?xml version="1.0"?><urlset><url><loc> http://a.test/?x=1&y=2&amp;z </loc><image:image><image:loc>http://a.test/i</image:loc></image:image></url>
      <url><loc><![CDATA[http://a.test/b]]></loc></url>`;
    expect(parseSitemap(xml).pages).toEqual(['http://a.test/?x=1&y=2&z', 'http://a.test/b']);
  });

  test('names a page that fails, and goes on', async () => {
    const { results, missing } = await read({
      ...flatSite(3),
      '/docs/p0': { status: 500, body: '' },
      '/docs/p1': typed('image/png', 'x'),
    });
    expect(results.map(({ status }) => status)).toEqual(['kept', 'failed', 'skipped', 'kept']);
    expect(results[1]).toMatchObject({
      url: server.url('/docs/p0'),
      problem: { message: expect.stringContaining('500') },
    });
    expect(missing).toBe('1 page that could not be read');
  });

  test('a page that a filter drops still leads on, and a match in a menu is none', async () => {
    const routes = { '/docs/': `${sitePage('Home')}<nav>${listOf('glaze')}</nav>`, '/docs/glaze': sitePage('glaze') };
    const filters = [{ type: 'auto' }, { type: 'bm25', query: 'glaze' }];
    expect((await read(routes, { pageFilter: byKeywords(['glaze']) })).titles).toEqual(['glaze']);
    expect((await collect(server.url('/docs/'), { filters })).titles).toEqual(['glaze']);
  });

  test('a login goes with every page, and into no result', async () => {
    const guarded = (html) => (request, response) =>
      void (request.headers.authorization ? answer(response, html) : response.writeHead(401).end());
    server = await servePages({ '/docs/': guarded(sitePage('Home', listOf('a'))), '/docs/a': guarded(sitePage('A')) });
    const { titles, results } = await collect(server.url('/docs/').replace('//', '//ann:hunter2@'));
    expect(titles).toEqual(['Home', 'A']);
    expect(JSON.stringify(results)).not.toContain('hunter2');
  });

  test('may be a folder on disk, and then no other file is read', async () => {
    mkdirSync(join(scratch, 'manual/part'), { recursive: true });
    const files = {
      'manual/index.html': sitePage('Home', listOf('part/', '../outside.html', 'secret.env')),
      'manual/part/index.html': sitePage('Part'),
      'manual/secret.env': sitePage('Secret'),
      'outside.html': sitePage('Outside'),
    };
    for (const [name, html] of Object.entries(files)) writeFileSync(join(scratch, name), html);
    expect((await collect(join(scratch, 'manual'))).titles).toEqual(['Home', 'Part']);
  });
});

describe('manners', () => {
  test('robots.txt holds for links and for redirects, which stay in the section', async () => {
    const { titles, missing } = await read({
      '/robots.txt': typed(
        'text/plain',
        'User-agent: *\nDisallow: /\n\nUser-agent: winnow\nDisallow: /docs/private\nAllow: /docs/private/ok',
      ),
      '/docs/': sitePage('Home', listOf('private/a', 'private/ok', 'in', 'out', 'bye')),
      '/docs/private/ok': sitePage('Ok'),
      '/docs/in': redirect('private/b'),
      '/docs/out': redirect('/elsewhere'),
      '/docs/bye': redirect('/docs/logout'),
    });
    expect([titles, missing]).toEqual([['Home', 'Ok'], '2 pages that robots.txt forbids']);
    expect(server.requests.join()).not.toMatch(/private\/[ab]|elsewhere|logout/);
  });

  test('a robots.txt that fails forbids everything', async () => {
    const { results } = await read({ ...flatSite(1), '/robots.txt': { status: 500, body: '' } });
    expect(results).toMatchObject([{ status: 'failed', problem: { code: 'robots-unreadable' } }]);
    expect(server.requests).toEqual(['/robots.txt']);
  });

  test('Retry-After holds back the whole host', async () => {
    const times: number[] = [];
    const route = (path) => (_, response) =>
      void (times.push(Date.now()) === 1
        ? response.writeHead(429, { 'retry-after': '1' }).end()
        : answer(response, sitePage(path)));
    expect((await read(flatSite(2, route), { concurrency: 1 })).titles).toHaveLength(3);
    expect(times[1] - times[0]).toBeGreaterThanOrEqual(990);
  });

  test('a wait of hours ends the crawl, and says so', async () => {
    const { missing } = await read(flatSite(40, () => ({ status: 503, headers: { 'retry-after': '7200' }, body: '' })));
    expect(missing).toMatch(/^at least \d+ more pages/);
    expect(server.requests.length).toBeLessThanOrEqual(6);
  });

  test('Crawl-delay spaces out the requests', async () => {
    const start = Date.now();
    await read({ ...flatSite(3), '/robots.txt': typed('text/plain', 'User-agent: *\nCrawl-delay: 0.1') });
    expect(Date.now() - start).toBeGreaterThanOrEqual(100 * (server.requests.length - 1));
  });

  test('a host has four requests at most', async () => {
    let [open, most] = [0, 0];
    const route = (path) => (_, response) => {
      most = Math.max(most, ++open);
      setTimeout(() => {
        open--;
        answer(response, sitePage(path));
      }, 150);
    };
    await read(flatSite(12, route));
    expect(most).toBeGreaterThan(1);
    expect(most).toBeLessThanOrEqual(4);
  });

  test('results come while later pages hang, and leaving the loop ends those', async () => {
    let hanging = 0;
    server = await servePages({ ...flatSite(2), '/docs/p1': (request) => void request.on('close', () => hanging--) });
    for await (const { url } of crawl(server.url('/docs/'))) {
      if (!url.endsWith('p0')) continue;
      await expect.poll(() => server.requests).toContain('/docs/p1');
      hanging++;
      break;
    }
    await expect.poll(() => hanging).toBe(0);
  });
});

describe('following the next page', () => {
  const ARTICLE = pagedArticle('/firing', ['clay', 'glaze', 'kiln']);
  const next = (routes, options = {}, start = '/firing') => read(routes, { follow: 'next', ...options }, start);

  test('gives an article as one, from any of its pages', async () => {
    const { kept } = await next(ARTICLE, {}, '/firing/page/2');
    expect(kept).toHaveLength(1);
    const { markdown } = kept[0].clip;
    expect(markdown.match(/# Firing|The \w+ matters/g)).toEqual([
      '# Firing',
      'The clay matters',
      'The glaze matters',
      'The kiln matters',
    ]);
    expect(markdown).toContain('[^3]: A note on the kiln.');
    expect(server.requests).not.toContain('/other');
  });

  test('searches the whole article', async () => {
    const { kept } = await next(ARTICLE, { filters: [{ type: 'auto' }, { type: 'bm25', query: 'kiln' }] });
    expect(kept[0].clip.markdown.match(/The \w+ matters/g)).toEqual(['The kiln matters']);
  });

  test('says which pages the article lacks', async () => {
    const { kept } = await next({ ...ARTICLE, '/firing/page/2': { status: 404, body: '' } });
    expect(kept[0].clip).toMatchObject({ missing: 'page 2', markdown: expect.stringContaining('kiln') });
    expect((await collect(server.url('/firing'), { follow: 'next', maxPages: 1 })).kept[0].clip.missing).toBe(
      'at least 2 more pages',
    );
  });

  test('goes from chapter to chapter, and not round again', async () => {
    const chapter = (title, to) => sitePage(title, `<a rel="next" href="${to}">Next</a>`);
    const routes = { '/clay': chapter('Clay', 'glaze'), '/glaze': chapter('Glaze', 'clay') };
    expect(await next(routes, {}, '/clay')).toMatchObject({ titles: ['Clay', 'Glaze'], missing: undefined });
  });
});

describe('a folder', () => {
  test('has files whose links point at each other, and at the site for pages that it lacks', async () => {
    server = await servePages({
      '/docs/': sitePage(
        'Home',
        `<p>Read <a href="part/caf%C3%A9 a.html#top">this</a>, <a href="old">that</a> and <a href="gone">the rest</a> before you start.</p>`,
      ),
      '/docs/part/caf%C3%A9%20a.html': sitePage(
        'A',
        '<p>When you have read all of this, go <a href="../index.html">home</a> again.</p>',
      ),
      '/docs/old': redirect('part/caf%C3%A9%20a.html'),
    });
    const folder = join(scratch, 'out');
    expect(await writeFolder(crawl(server.url('/docs/')), folder)).toEqual(['index.md', 'part/café-a.md']);
    expect(readFileSync(join(folder, 'index.md'), 'utf8')).toContain(
      `[this](part/caf%C3%A9-a.md#top), [that](part/caf%C3%A9-a.md) and [the rest](${server.url('/docs/gone')})`,
    );
    expect(readFileSync(join(folder, 'part/café-a.md'), 'utf8')).toContain('[home](../index.md)');
    await expect(writeFolder([], folder)).rejects.toThrow('not empty');
    expect(readdirSync(folder)).toEqual(['index.md', 'part']);
  });

  test('no address names a file outside it, or one that another has', () => {
    const piece = fc.oneof(
      fc.constantFrom('..%2F', '%2e%2e', '%5C', '%00', 'A', 'a', 'CON', '.md', '?', '/', '%', 'é'.repeat(200)),
      fc.string(),
    );
    const holds = fc.property(fc.array(fc.array(piece, { maxLength: 5 })), (addresses) => {
      const names = new FileNames();
      const paths = addresses.map((pieces) =>
        names.claim(`https://a.test/docs/${pieces.join('')}`, 'https://a.test/docs/'),
      );
      expect(new Set(paths.map((path) => path.toLowerCase())).size).toBe(paths.length);
      for (const path of paths) {
        expect(posix.join('/out', path)).toBe(`/out/${path}`);
        expect(path).not.toMatch(/[\p{C}\\:?]|\.md\/|(?:^|\/)(?:\.|con[./])|[^/]{200}/iu);
      }
    });
    fc.assert(holds, { seed: 7 });
  });
});
