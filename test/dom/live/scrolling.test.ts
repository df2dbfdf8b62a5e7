import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { inArticle, pageOf, useLibraryPage } from '../library-page.ts';
import { type ListOptions, virtualList } from './virtual-list.ts';

const library = useLibraryPage();
const WHOLE = { filters: [{ type: 'none' }] };
const rows = (count: number): Pick<ListOptions, 'texts' | 'heights'> => ({
  texts: Array.from({ length: count }, (_, index) => `Row ${index + 1} of the list`),
  heights: new Array(count).fill(40),
});
const positions = () => [scrollY, document.getElementById('box')?.scrollTop];
const linesOf = (markdown: string) => markdown.trim().split('\n\n').slice(1, -1);

test('any virtual list is copied whole, in order, and put back', async () => {
  const row = fc.record({
    text: fc.constantFrom('Yes', 'Yes', 'No', 'A longer turn'),
    height: fc.integer({ min: 30, max: 500 }),
  });
  const list = fc.record({
    rows: fc.array(row, { minLength: 20, maxLength: 45 }),
    layout: fc.constantFrom('placed', 'padded', 'spacers', 'placeholders'),
    recycles: fc.boolean(),
    overscan: fc.constantFrom(0, 200),
    inWindow: fc.boolean(),
    start: fc.constantFrom(0, 0.5, 1),
  });
  await fc.assert(
    fc.asyncProperty(list, async ({ rows: all, ...options }) => {
      const texts = all.map(({ text }) => text);
      const page = await library.open(
        pageOf(virtualList({ ...options, texts, heights: all.map(({ height }) => height) })),
      );
      const before = await page.evaluate(positions);
      const { markdown, missing } = await library.clipOpenPage(WHOLE);
      expect({ lines: linesOf(markdown), missing }).toEqual({ lines: texts });
      expect(await page.evaluate(positions)).toEqual(before);
    }),
    { seed: 16, numRuns: Number(process.env.WINNOW_PROPERTY_RUNS ?? 16), endOnFailure: true },
  );
}, 900_000);

test('older turns that load on scrolling up come first', async () => {
  await library.open(
    pageOf(`<h1>Drying timber</h1><div id="box" style="height:300px;overflow:auto;overflow-anchor:none"></div><p>The end.</p><script>
      let oldest = 61;
      const load = () => { const before = box.scrollHeight; for (let n = 0; n < 20; n++) box.insertAdjacentHTML('afterbegin', '<div class="turn" style="height:50px">Turn ' + --oldest + '</div>'); box.scrollTop += box.scrollHeight - before };
      load(); box.scrollTop = 1e6;
      box.onscroll = () => { if (box.scrollTop < 5 && oldest > 1 && !box.busy) { box.busy = true; setTimeout(() => { load(); box.busy = false }, 300) } }</script>`),
  );
  const { markdown, missing } = await library.clipOpenPage(WHOLE);
  expect({ lines: linesOf(markdown), missing }).toEqual({
    lines: Array.from({ length: 60 }, (_, index) => `Turn ${index + 1}`),
  });
});

test('a slow list is waited for on a page that has cleared its timings, and so shows no sign of having loaded', async () => {
  const script = `let oldest = 41;
    const load = () => { const before = box.scrollHeight; for (let n = 0; n < 20; n++) box.insertAdjacentHTML('afterbegin', '<div class="turn" style="height:50px">Turn ' + --oldest + '</div>'); box.scrollTop += box.scrollHeight - before };
    load(); box.scrollTop = 1e6;
    let isBusy = false;
    box.onscroll = () => { if (box.scrollTop < 5 && oldest > 1 && !isBusy) { isBusy = true; setTimeout(load, 300) } }`;
  const page = await library.open(
    pageOf(
      '<h1>Drying timber</h1><div id="box" style="height:300px;overflow:auto;overflow-anchor:none"></div><p>The end.</p><script src="/app.js"></script>',
    ),
    { others: { 'https://example.com/app.js': { contentType: 'text/javascript', body: script } } },
  );
  await page.evaluate(() => performance.clearResourceTimings());
  expect(linesOf((await library.clipOpenPage(WHOLE)).markdown)).toHaveLength(40);
});

describe('a list that cannot be read whole gives what was read, and says so', () => {
  const grid =
    '<div role="grid" aria-rowcount="501"><div role="row" aria-rowindex="1"><span role="columnheader">Order</span><span role="columnheader">Sum</span></div><div role="row" aria-rowindex="2"><span role="gridcell">A-1</span><span role="gridcell">10</span></div></div>';

  test('by its own count', async () => {
    const { markdown, missing } = await library.clip(pageOf(inArticle(grid)));
    expect(markdown).toContain('| A-1 | 10 |');
    expect(missing).toBe('1 of 500 rows');
  });

  test('by its own count, without layout', async () => {
    const page = await library.open(pageOf(''));
    const missing = await page.evaluate(
      async (html) => (await Winnow.clip(new DOMParser().parseFromString(html, 'text/html'))).missing,
      `${grid}<ul><li aria-setsize="9" aria-posinset="1">One<li aria-setsize="9" aria-posinset="2">Two</ul>`,
    );
    expect(missing).toBe('1 of 500 rows; 2 of 9 rows');
  });

  test.each(['placed', 'placeholders'] as const)('%s rows that never arrive', async (layout) => {
    const { markdown, missing } = await library.clip(
      pageOf(virtualList({ ...rows(100), layout, arriving: 40 })),
      WHOLE,
    );
    expect(linesOf(markdown)).toEqual(rows(40).texts);
    expect(missing).toMatch(/^40 of about (?:9\d|100) rows$/);
  });

  test('a feed with no end', async () => {
    const { markdown, missing, problems } = await library.clip(
      pageOf(virtualList({ ...rows(30), layout: 'placed', grows: 20 })),
      WHOLE,
    );
    const { length } = linesOf(markdown);
    expect(missing).toBe(`${length.toLocaleString('en')} rows of a longer list`);
    expect(problems[0].message).toContain('30 times');
    expect(new Set(linesOf(markdown)).size).toBe(length);
  });

  test('scrolling that is stopped', async () => {
    const page = await library.open(pageOf(virtualList({ ...rows(500), layout: 'placed' })));
    const { markdown, missing } = await page.evaluate(async (options) => {
      const stop = new AbortController();
      const onScroll = (read) => read > 50 && stop.abort();
      return { ...(await Winnow.clip(document, { ...options, stopScrolling: stop.signal, onScroll })) };
    }, WHOLE);
    const { length } = linesOf(markdown);
    expect(linesOf(markdown)).toEqual(rows(length).texts);
    expect(missing).toBe(`${length} of about 500 rows`);
    expect(await page.evaluate(positions)).toEqual([0, 0]);
  });

  test('columns that cannot be scrolled to', async () => {
    const row =
      '<div role="row" aria-rowindex="1" style="width:3000px"><span role="gridcell" aria-colindex="1">A-1</span></div>';
    const html = `<div role="grid" aria-rowcount="1" aria-colcount="9" style="overflow:auto">${row}</div>`;
    expect((await library.clip(pageOf(inArticle(html)), { scroll: false })).missing).toBe('some columns of a table');
  });

  test('scrolling that is turned off', async () => {
    const { missing } = await library.clip(pageOf(virtualList({ ...rows(500), layout: 'padded', start: 0.5 })), {
      scroll: false,
    });
    expect(missing).toMatch(/^1[01] of about (?:49\d|500) rows$/);
  });
});

test('pinned columns join their rows', async () => {
  const row = (index, cells, role = 'gridcell') =>
    `<div role="row" aria-rowindex="${index}">${Object.entries(cells)
      .map(([column, text]) => `<span role="${role}" aria-colindex="${column}">${text}</span>`)
      .join('')}</div>`;
  const { markdown } = await library.clip(
    pageOf(`<div role="grid" style="display:flex"><div role="rowgroup">${row(1, { 2: 'Who', 3: 'Sum' }, 'columnheader')}${row(3, { 2: 'Bo', 3: '7' })}${row(2, { 3: '10' })}</div>
      <div role="rowgroup">${row(1, { 1: 'Order' }, 'columnheader')}${row(2, { 1: 'A-1' })}${row(3, { 1: 'A-2' })}</div></div>`),
    WHOLE,
  );
  expect(markdown).toContain('| Order | Who | Sum |\n| --- | --- | --- |\n| A-1 | | 10 |\n| A-2 | Bo | 7 |');
});

test('text that fades in on scrolling is read, and its twin that never does is not', async () => {
  const passage = (id, text) =>
    `<div style="height:2000px"></div><p id="${id}" class="fade" style="opacity:0">${text}, at the length of a real passage.</p>`;
  const script =
    '<script>new IntersectionObserver(([{ isIntersecting }]) => { real.style.opacity = +isIntersecting }).observe(real)</script>';
  const page = await library.open(pageOf(inArticle(passage('fake', 'PLANTED') + passage('real', 'KEPT') + script)));
  const { markdown, missing } = await library.clipOpenPage(WHOLE);
  expect([markdown.includes('KEPT'), markdown.includes('PLANTED'), missing]).toEqual([true, false, undefined]);
  expect(await page.evaluate('scrollY')).toBe(0);
});

test.each(
  Object.entries({
    'a long article': '<p>A paragraph of the usual kind.</p>'.repeat(300),
    'an advert that is not filled': '<p>Before.</p><div class="slot" style="height:600px"></div><p>After.</p>',
    'a sample that scrolls': `<pre style="height:200px;overflow:auto">${'line\n'.repeat(200)}</pre>`,
    'a list that scrolls and is all there': `<div style="height:200px;overflow:auto">${'<div class="row">A row</div>'.repeat(200)}</div>`,
    'a hero of a set height': '<div style="height:900px"><h2>Welcome</h2><p>To the mill.</p></div>',
    'labels that show when pointed at': '<div style="height:2000px"></div><span style="opacity:0">Copy link</span>',
    'a virtual list in the sidebar': `<nav>${virtualList({ ...rows(200), layout: 'placed' })}</nav>`,
  }),
)('an ordinary page is never scrolled: %s', async (_, html) => {
  const page = await library.open(
    pageOf(`${inArticle(html)}<script>addEventListener('scroll', () => { window.moved = true }, true)</script>`),
  );
  const waits = await page.evaluate(async () => {
    let count = 0;
    const { missing } = await Winnow.clip(document, { onScroll: () => count++ });
    return [count, missing, window.moved].filter(Boolean);
  });
  expect(waits).toEqual([]);
});

test('an article with empty gaps between its paragraphs is whole', async () => {
  const texts = Array.from({ length: 30 }, (_, index) => `Paragraph ${index + 1} of a plain article`);
  await library.open(pageOf(texts.map((text) => `<p>${text}</p><p style="min-block-size:150px"></p>`).join('')));
  const { markdown, missing } = await library.clipOpenPage(WHOLE);
  expect({ lines: markdown.match(/Paragraph.*/g), missing }).toEqual({ lines: texts });
});

test('a page that has lost a style sheet is still waited for, once it shows life', async () => {
  await library.open(
    pageOf(`<link rel="stylesheet" href="/lost.css"><div role="feed" id="feed"></div><script>
      const add = () => { for (let n = 0; n < 20; n++) feed.insertAdjacentHTML('beforeend', '<article style="height:80px">Post ' + (feed.children.length + 1) + '</article>') };
      add();
      onscroll = () => {
        if (feed.ariaBusy === 'true' || feed.children.length > 20) return;
        feed.ariaBusy = 'true';
        setTimeout(() => { add(); feed.ariaBusy = 'false' }, 600);
      }</script>`),
  );
  expect((await library.clipOpenPage(WHOLE)).markdown.match(/Post \d+/g)).toHaveLength(40);
});
