import { readdirSync } from 'node:fs';
import type { ServerResponse } from 'node:http';
import type { Page } from 'puppeteer-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { estimateTokens } from '../../src/text/tokens.ts';
import { startModelServer } from '../stand-ins/model-server.ts';
import { EMBEDDING_MODEL } from '../stand-ins/model-services.ts';
import { expectAccessible } from '../support/axe.ts';
import { browserNames, type Extension, launchExtension } from '../support/extension.ts';
import { until } from '../support/host.ts';
import { linesPdf } from '../support/pdf-tab.ts';
import { type PageServer, servePages } from '../support/server.ts';

const TOPICS = [
  ['Python', 'Type hints let a checker find mistakes in Python before the program runs, and they cost nothing later.'],
  [
    'Bread',
    'A sourdough loaf needs a hot oven and a long, cold rise if its crust is to blister and its crumb to open.',
  ],
  ['Tides', 'Spring tides follow the new and the full moon, when the sun and the moon pull along the same line.'],
];
const READABLE = 29;

/** Every third page shares a topic. Odd pages are from 2025, even ones from 2023, and the first has no date. */
function article(number: number): string {
  const [topic, sentence] = TOPICS[number % 3]!;
  const date = number > 0 ? `<meta property="article:published_time" content="${number % 2 ? 2025 : 2023}-03-04">` : '';
  const rare =
    number === 7 || number === 20
      ? `<p>The lighthouse keeper of station ${number} trimmed the wick every night, and logged each passing ship in a ledger.</p>`
      : '';
  return `<!doctype html><html lang="en"><title>${topic} notes ${number}</title>${date}
    <nav><a href="/">Home</a> <a href="/join">Subscribe</a></nav>
    <article><h1>${topic} notes ${number}</h1><p>${sentence}</p>${rare}
    <p>This is entry number ${number} in a long series, written slowly over several winters and revised each spring.</p></article>`;
}

describe.each(browserNames)('tabs in %s', (name) => {
  let winnow: Extension;
  let server: PageServer;
  let page: Page;
  let windowId: number;
  let tabIds: number[];

  const texts = (selector: string) => page.$$eval(selector, (all) => all.map((each) => each.textContent));
  const click = async (button: string) => {
    await expect.poll(() => texts(`[name=${button}]:enabled`)).toHaveLength(1);
    await page.$eval(`[name=${button}]`, (element: any) => element.click());
  };
  const fill = (field: string, value: string) =>
    page.$eval(
      `[name=${field}]`,
      (input: any, text) => {
        input.value = text;
        for (const type of ['input', 'change']) input.dispatchEvent(new Event(type, { bubbles: true }));
      },
      value,
    );
  const included = (count: number) => expect.poll(() => texts('.tab.included')).toHaveLength(count);
  const copy = () => winnow.copied(() => click('copy'));
  const titles = (markdown: string) => [...markdown.matchAll(/^# (.*)/gm)].map((match) => match[1]);

  beforeAll(async () => {
    const paths = Array.from({ length: READABLE }, (_, number) => `/${number}`);
    server = await servePages(Object.fromEntries(paths.map((path, number) => [path, article(number)])));
    server.routes['/paper.pdf'] = { headers: { 'content-type': 'application/pdf' }, body: '%PDF-1.4\n%%EOF' };
    winnow = await launchExtension(name, {
      grant: { permissions: ['tabs', 'downloads'], origins: ['http://*/*', 'https://*/*'] },
    });
    const urls = paths.map(server.url).toSpliced(4, 0, server.url('/paper.pdf'));
    [windowId, ...tabIds] = await winnow.evaluate(async (url) => {
      const { id, tabs } = (await chrome.windows.create({ url }))!;
      return [id!, ...tabs!.map((tab) => tab.id!)];
    }, urls);
    const loaded = () =>
      winnow.evaluate((id) => chrome.tabs.query({ windowId: id, status: 'complete', title: '* notes *' }), windowId);
    await until('the tabs to load', async () => (await loaded()).length === READABLE);
    page = await winnow.openPage('tabs', `?window=${windowId}`);
  });

  afterAll(async () => {
    await winnow?.close();
    await server?.close();
  });

  test('reads thirty tabs without reloading any, and lists the unreadable one', async () => {
    await expect.poll(() => texts('.count'), { timeout: 100_000 }).toEqual(['29 of 30 included']);
    expect(await texts('.tab.failed')).toEqual([expect.stringMatching(/paper\.pdf.*PDF/)]);
    expect((await texts('.tab'))[1]).toMatch(/^Bread notes 1.*2025-03-04\d+ tokens$/);
    const markdown = await copy();
    expect(titles(markdown)).toHaveLength(READABLE);
    expect(markdown).toContain(`# Bread notes 1\n\nSource: <${server.url('/1')}> (2025-03-04)`);
    expect(markdown).not.toContain('Subscribe');
    expect(server.requests.filter((path) => path !== '/paper.pdf')).toHaveLength(READABLE);
    await expectAccessible(page);
  });

  test('the filter field keeps whole tabs, and each one left out says why', async () => {
    await fill('page-filter', 'after:2025-01-01 (python OR "full moon") NOT type:pdf');
    await included(9);
    expect((await texts('.left-out .reason')).slice(0, 3)).toEqual([
      'Left out: no date on the page.',
      'Left out: does not mention “python”; does not mention “full moon”.',
      'Left out: dated 2023-03-04, before 2025-01-01.',
    ]);
    await page.$eval('.tab.included input', (box: any) => box.click());
    await included(8);
    expect(titles(await copy()).slice(0, 2)).toEqual(['Tides notes 5', 'Python notes 9']);
    await click('tick-all');
  });

  test('a fault in the field is pointed at, and nothing can be copied meanwhile', async () => {
    await fill('page-filter', 'python after:01/02/2025');
    await expect.poll(() => texts('.fault-place mark')).toEqual(['01/02/2025']);
    expect(await texts('.hint.fault')).toEqual([expect.stringContaining('two ways')]);
    expect(await texts('[name=copy]:disabled')).toHaveLength(1);
    await expectAccessible(page);
    await fill('page-filter', '');
  });

  test('a query ranks passages across tabs under one budget', async () => {
    await fill('query', 'who trimmed the wick at station 20');
    await included(2);
    const both = await copy();
    expect(titles(both)).toEqual(['Bread notes 7', 'Tides notes 20']);
    expect(both).not.toContain('sourdough');
    await fill('budget', '80');
    await included(1);
    const best = await copy();
    expect(titles(best)).toEqual(['Tides notes 20']);
    expect(estimateTokens(best)).toBeLessThanOrEqual(80);
    expect(await texts('.reason')).toContain('Left out: none of it fits the token budget.');
    await fill('budget', '');
    await included(2);
  });

  test('sends one note for each tab', async () => {
    await click('send');
    await expect.poll(async () => (await texts('.document .notice'))[0]).toMatch(/^Partial note: .*2 notes saved\./);
    const files = readdirSync(winnow.downloads, { recursive: true, encoding: 'utf8' }).filter((file) =>
      file.endsWith('.md'),
    );
    expect(files.sort()).toEqual([expect.stringContaining('Bread notes 7'), expect.stringContaining('Tides notes 20')]);
    await fill('query', '');
  });

  test('meaning: sends nothing until asked, and never an unticked tab', async () => {
    const model = await startModelServer('ollama');
    try {
      await winnow.setSettings('models', {
        embeddings: { preset: 'ollama', baseUrl: model.provider.baseUrl, model: EMBEDDING_MODEL },
      });
      await fill('page-filter', 'meaning:baking');
      await expect.poll(() => texts('[name=consent]')).toEqual([expect.stringContaining('127.0.0.1')]);
      expect(model.received).toEqual([]);
      await page.$eval('.tab input', (box: any) => box.click());
      await expect.poll(() => texts('.left-out')).toHaveLength(1);
      await click('consent');
      await included(10);
      expect(model.embedded().join()).toContain('entry number 1 ');
      expect(model.embedded().join()).not.toContain('entry number 0 ');
      await click('tick-all');
      await fill('page-filter', '');
    } finally {
      await model.close();
    }
  });

  test('a sleeping tab stays asleep, and a stuck one holds nothing up and can be cancelled', async () => {
    let stuck: ServerResponse | undefined;
    server.routes['/never'] = (_, response) => {
      stuck = response;
    };
    server.routes['/stuck'] =
      `<title>Stuck</title><script>const r = new XMLHttpRequest(); r.open('GET', '/never', false); r.send()</script>`;
    await winnow.evaluate(
      async (id, url, sleeper) => {
        await chrome.tabs.create({ windowId: id, url, index: 0, active: false });
        await chrome.tabs.discard(sleeper);
      },
      windowId,
      server.plainUrl('/stuck'),
      tabIds[10]!,
    );
    await expect.poll(() => stuck).toBeDefined();
    await click('read');
    await expect.poll(() => texts('.tab.failed .reason')).toContainEqual(expect.stringContaining('asleep'));
    await included(READABLE - 1);
    // Firefox goes on answering messages during a synchronous request.
    if (name === 'chromium') {
      await click('cancel');
      await expect.poll(async () => (await texts('.tab'))[0]).toContain('you cancelled');
    }
    expect(server.requests.filter((path) => path === '/9')).toHaveLength(1);
    stuck?.end();
  });

  test('the popup opens the page for its own window and selection', async () => {
    const popup = await winnow.openPopup(await winnow.open(server.url('/1')));
    await popup.$eval('[name=tabs]', (button: any) => void setTimeout(() => button.click()));
    const addresses = async () => (await winnow.evaluate(() => chrome.tabs.query({}))).map(({ url }) => url);
    await expect.poll(addresses).toContainEqual(expect.stringMatching(/tabs\/index.html\?window=\d+&selected=\d+$/));
  });

  test('reads a PDF among them', async () => {
    server.routes['/mill.pdf'] = { headers: { 'content-type': 'application/pdf' }, body: linesPdf([TOPICS[2]![1]!]) };
    const id = await winnow.evaluate(
      async (url) => (await chrome.tabs.create({ url, active: false })).id!,
      server.url('/mill.pdf'),
    );
    await until('the PDF to load', () =>
      winnow.evaluate(async (tab) => (await chrome.tabs.get(tab)).title === 'mill.pdf', id),
    );
    page = await winnow.openPage('tabs', `?selected=${tabIds[1]},${id}`);
    await included(2);
    expect(await copy()).toContain(TOPICS[2]![1]);
  });

  test('takes only the selected tabs, and asks for the permission when it lacks it', async () => {
    page = await winnow.openPage('tabs', `?window=${windowId}&selected=${tabIds.slice(1, 3)}`);
    await expect.poll(() => texts('.tab.included .title')).toEqual(['Bread notes 1', 'Tides notes 2']);
    await winnow.evaluate(() => chrome.permissions.remove({ permissions: ['tabs'] }));
    await expect.poll(() => texts('[name=allow]')).toHaveLength(1);
    expect(await texts('.tab')).toEqual([]);
    await expectAccessible(page);
  });
});
