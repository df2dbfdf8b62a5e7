import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { findNextChapter } from '../../../src/follow/chapter.ts';
import { shortfallOf } from '../../../src/follow/goes-on.ts';
import { mayGoOn } from '../../../src/follow/hint.ts';
import { pagesInOrder } from '../../../src/follow/in-order.ts';
import { findPager } from '../../../src/follow/pager.ts';
import { originOf } from '../../../src/library/clip-page.ts';
import { clip } from '../../../src/library/index.ts';
import { parseHtml } from '../../../src/library/node/index.ts';
import { prose } from '../../support/parsed-page.ts';

const SITE = 'https://post.example';
const a = (href, text, more = '') => `<a href="${href}" ${more}>${text}</a> `;
const article = (links) => `<article><h1>Kilns</h1>${prose('heat')}${prose('glaze')}<div>${links}</div></article>`;
const pagerAt = (path, html) => findPager(parseHtml(html), SITE + path);

/** The address of each page, counted from 1. */
const ADDRESSES: Record<string, (page: number) => string> = {
  folder: (page) => (page > 1 ? `/kilns/${page}/` : '/kilns/'),
  named: (page) => (page > 1 ? `/t/kilns.77/page-${page}` : '/t/kilns.77/'),
  parameter: (page) => `/read.php?id=9${page > 1 ? `&seite=${page}` : ''}`,
  'numbered from the first': (page) => `/kilns?page=${page}`,
  'from zero': (page) => `/kilns${page > 1 ? `?page=${page - 1}` : ''}`,
  offset: (page) => `/viewtopic.php?t=5${page > 1 ? `&start=${(page - 1) * 15}` : ''}`,
  'offset after a dot': (page) => `/index.php?topic=123.${(page - 1) * 20}`,
  suffix: (page) => `/2012/638219${page > 1 ? `_${page}` : ''}.shtml`,
  'inside the name': (page) => `/Topic-k15${page > 1 ? `-o${(page - 1) * 10}` : ''}-Kilns.html`,
  'path in the query': (page) => `/index.php?/topic/20-kilns/${page > 1 ? `page/${page}/` : ''}`,
  'unknown word': (page) => (page > 1 ? `/kilns/ukurasa-${page}` : '/kilns'),
};
const NAMES = ['intro', 'tests', 'verdict', 'another-review'];
const WORDED = ['folder', 'named', 'parameter', 'numbered from the first', 'from zero', 'offset', 'suffix'];
const numbers = (from, to) => Array.from({ length: to - from + 1 }, (_, index) => from + index);

const PAGERS = {
  numbers: (address, page, count) =>
    numbers(1, count)
      .map((n) => (n === page ? `${n} ` : a(address(n), n)))
      .join(''),
  window: (address, page, count) =>
    numbers(Math.max(1, page - 1), Math.min(count, page + 1))
      .map((n) => (n === page ? `${n} ` : a(address(n), n)))
      .join(''),
  words: (address, page, count) =>
    (page > 1 ? a(address(page - 1), 'Vorherige Seite') : '') +
    (page < count ? a(address(page + 1), 'Nächste Seite') : ''),
};

test('from any page, under any kind of address and pager, every page comes once and in order', async () => {
  const kinds = Object.keys(ADDRESSES).flatMap((address) =>
    Object.keys(PAGERS).flatMap((pager) => (pager !== 'words' || WORDED.includes(address) ? [[address, pager]] : [])),
  );
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...kinds),
      fc.integer({ min: 2, max: 8 }),
      fc.nat(),
      async ([kind, style], count, at) => {
        const address = ADDRESSES[kind!]!;
        const all = numbers(1, count).map((page) => SITE + address(page));
        const loaded: string[] = [];
        const load = async (url) => {
          loaded.push(url);
          return { url, pager: findPager(parseHtml(PAGERS[style!](address, all.indexOf(url) + 1, count)), url) };
        };
        const walked: string[] = [];
        for await (const { url } of pagesInOrder(await load(all[at % count]), load)) walked.push(url);
        expect(walked).toEqual(all);
        expect(loaded).toHaveLength(count);
      },
    ),
    { seed: 7, numRuns: 200 },
  );
});

test.each([
  'Next page',
  'Page suivante',
  'Página siguiente',
  'Следующая страница',
  '下一页',
  '次のページ',
  '다음 페이지',
  'الصفحة التالية',
  '٢',
  '第2页',
  'Page 2: Glazes',
])('a link called "%s" turns the page', (label) =>
  expect(pagerAt('/kilns', a('/kilns/2', label))?.pages).toEqual([{ number: 2, url: `${SITE}/kilns/2` }]),
);

test.each([
  [
    'numbers',
    (page) =>
      numbers(1, 3)
        .map((n) => (n === page ? `<b>${n}</b> ` : a(NAMES[n - 1], n)))
        .join(''),
  ],
  [
    'a count',
    (page) =>
      `${page > 1 ? a(NAMES[page - 2], 'Précédent') : ''}<span>Page ${page} sur 3</span> ${a(NAMES[page], 'Suivant')}`,
  ],
])('pages with names of their own are known by %s', async (_, pager) => {
  const load = async (url) => {
    const document = parseHtml(article(pager(NAMES.indexOf(url.split('/').at(-1)) + 1)), { url });
    expect(mayGoOn(originOf(await clip(document)), document)).toBe(true);
    return { url, pager: findPager(document, url) };
  };
  const walked: string[] = [];
  for await (const { url } of pagesInOrder(await load(`${SITE}/review/verdict`), load)) walked.push(url);
  expect(walked).toEqual(NAMES.slice(0, 3).map((name) => `${SITE}/review/${name}`));
});

test('a thread that was reached by one of its posts is paged by its canonical address', () => {
  const html = `<link rel="canonical" href="/t/kilns/page-2">${a('/t/kilns/', 1)}${a('/t/kilns/page-3', 3)}`;
  expect(pagerAt('/posts/991/', html)?.number).toBe(2);
});

test.each([
  ['the next article', '/?p=12', a('/?p=13', 'Next article', 'rel="next"')],
  ['the next post, by its title', '/posts/12', a('/posts/13', 'Glazes', 'rel="next"')],
  ['a namesake', '/kilns/', a('/kilns-2/', 'Weiter »')],
  ['the next chapter', '/book/chapter-2.html', a('chapter-3.html', 'Next page')],
  ['the second part of a chapter', '/book/tour.html', '<link rel="next" href="tour2.html">'],
  ['the first part of a chapter', '/book/tour2.html', '<link rel="prev" href="tour.html">'],
  ['a chapter whose title is numbered', '/book/intro.html', `<p>${a('rules.html', '<b>下一页</b>1.2. 文档')}</p>`],
  ['other versions', '/docs/16/select.html', a('/docs/15/select.html', 15) + a('/docs/17/select.html', 17)],
  ['a calendar', '/2025/12/3', `<table class="calendar"><tr><td>${a('/2025/12/2', 2)}${a('/2025/12/4', 4)}</table>`],
  ['pages of comments', '/kilns/', a('/kilns/comment-page-2/', 2)],
  ['the posts of a thread', '/t/kilns/', a('/t/kilns/2', '#2')],
  ["another thread's pages", '/t/kilns.7/', a('/t/glazes.8/page-2', 2)],
  ['another site', '/kilns', a('https://other.example/kilns?page=2', 2)],
  ['a link that acts', '/kilns', a('/kilns?page=2&action=delete', 2)],
])('%s makes no pager', (_, path, html) => expect(pagerAt(path, html)).toBeUndefined());

describe('what a copy says', () => {
  async function said(path, html, options = {}) {
    const document = parseHtml(html, { url: SITE + path });
    const sifted = originOf(await clip(document, options));
    return mayGoOn(sifted, document) ? shortfallOf(sifted, findPager(document, SITE + path))?.missing : undefined;
  }

  test('the count is given as certain only where the pager shows it', async () => {
    expect(await said('/kilns', article(a('?page=2', 2) + a('?page=9', 9)))).toBe('page 1 of 9');
    expect(await said('/kilns', article(a('?page=2', 'Next page')))).toBe('page 1 of at least 2');
    expect(await said('/kilns/3', article(a('/kilns/2', 'Previous page')))).toBe('page 3 of 3');
  });

  test('the quick check lets through every page of every kind of address, with numbers or only words', async () => {
    for (const [kind, address] of Object.entries(ADDRESSES))
      for (const pager of WORDED.includes(kind) ? [PAGERS.numbers, PAGERS.words] : [PAGERS.numbers])
        for (const page of [1, 2])
          expect
            .soft(await said(address(page), article(pager(address, page, 2))), `${kind} ${pager.name}`)
            .toBe(page === 1 ? 'page 1 of at least 2' : 'page 2 of 2');
  });

  test('a pager under the comments turns only those', async () => {
    const comments = numbers(1, 8).map(
      (n) =>
        `<div class="comment"><a class="comment-author" href="/u/${n}">Reader ${n}</a> <time>May ${n}, 2025</time><p>Thanks for this post, I tried it ${n} times and loved it!</p><a href="#reply">Reply</a></div>`,
    );
    const html = `${article('')}<section id="comments"><h2>Comments</h2>${comments.join('')}<div>${a('?page=2', 2)}</div></section>`;
    const withoutComments = { filters: [({ text }) => /^The|^Kilns/.test(text)] };
    expect(await said('/kilns', html, withoutComments)).toBeUndefined();
    expect(await said('/kilns', html, { filters: [{ type: 'none' }] })).toBe('page 1 of at least 2');
  });
});

describe("a manual's next chapter", () => {
  const next = (html, path = '/docs/a.html') => findNextChapter(parseHtml(html), SITE + path);

  test.each([
    '<link rel="next" href="b.html" title="A Brief History">',
    a('b.html', 'Next', 'accesskey="n" title="Threads"'),
    a('b.html', 'Suivant'),
    a('b.html', '<div>Next</div><div>Loops and other things</div>'),
    a('b.html', 'Loops', 'class="pager-link--next"'),
  ])('is found in %s', (html) => expect(next(html)).toBe(`${SITE}/docs/b.html`));

  test.each([
    a('b.html', 'Next article'),
    a('b.html', '次の記事', 'rel="next"'),
    a('b.html', 'Next steps for admins'),
    `<meta property="article:published_time" content="2025-01-01">${a('b.html', 'Glazes', 'rel="next"')}`,
    a('logout', 'Next', 'rel="next"'),
  ])('is not in %s', (html) => expect(next(html)).toBeUndefined());
});
