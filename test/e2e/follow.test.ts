import { readdirSync } from 'node:fs';
import type { Page } from 'puppeteer-core';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { expectAccessible } from '../support/axe.ts';
import { browserNames, type Extension, launchExtension } from '../support/extension.ts';
import { until } from '../support/host.ts';
import { pagedSite, storyPath } from '../support/paged-site.ts';
import { type PageServer, servePages } from '../support/server.ts';

const texts = (page: Page, selector: string) => page.$$eval(selector, (all) => all.map((each) => each.textContent));
const count = (text: string, part: string) => text.split(part).length - 1;

async function click(page: Page, name: string) {
  await until(`the ${name} button`, () => page.$(`[name=${name}]:enabled`));
  await page.$eval(`[name=${name}]`, (button: any) => button.click());
}

const finished = (page: Page) =>
  until('the pages to be read', () =>
    page.evaluate(
      `!!document.querySelector('[name=read]') && !!document.querySelector('.tab') && !!document.querySelector('[name=copy]:enabled')`,
    ),
  );

describe.each(browserNames)('following links in %s', (name) => {
  let winnow: Extension;
  let server: PageServer;

  const openTabs = () => winnow.evaluate(async () => (await chrome.tabs.query({ url: 'http://127.0.0.1/*' })).length);
  const notes = () =>
    readdirSync(winnow.downloads, { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('.md'));
  /** Does what should open Winnow's page, and gives that page. */
  async function opened(action: () => Promise<unknown>): Promise<Page> {
    await action();
    const { url, id } = await until('the page to open', () =>
      winnow.evaluate(async () => {
        const view = chrome.extension.getViews({ type: 'tab' }).find(({ location }) => /follow/.test(location.href));
        return view && { url: view.location.href, id: (await (view as any).chrome.tabs.getCurrent()).id };
      }),
    );
    // Firefox's driver cannot reach a page that the extension opened.
    await winnow.evaluate((tabId) => chrome.tabs.remove(tabId), id);
    return winnow.openPage('follow', new URL(url).search);
  }
  async function section(path: string): Promise<Page> {
    const tab = await winnow.open(server.url(path));
    const page = await opened(() => winnow.clickMenu(tab, 'clip-section'));
    await until('the list', () => page.$('.tab'));
    return page;
  }

  beforeAll(async () => {
    server = await servePages(pagedSite());
    winnow = await launchExtension(name, { grant: { origins: ['http://127.0.0.1/*'] } });
    await winnow.open(server.url('/enter'));
    await winnow.reset();
  });
  afterEach(async () => {
    await winnow.reset();
    Object.assign(server.routes, pagedSite());
  });
  afterAll(() => Promise.all([winnow.close(), server.close()]));

  test('a copy of page 3 says so, and its button gives all the pages as one document', async () => {
    const tab = await winnow.open(server.url(storyPath(3)));
    server.requests.length = 0;
    expect(await winnow.copyPage(tab)).toContain('Chapter 3');
    expect(await winnow.nextToast(tab)).toMatch(/^Partial copy: page 3 of at least 5/);
    expect(server.requests).toEqual([]);
    const toast = await winnow.overlay(tab, 'toast');
    const page = await opened(() => toast!.$eval('.action', (button: any) => button.click()));
    await finished(page);
    const markdown = await winnow.copied(() => click(page, 'copy'));
    expect(markdown.match(/Chapter \d(?=, part 1)/g)?.join()).toBe('Chapter 1,Chapter 2,Chapter 3,Chapter 4,Chapter 5');
    for (const once of ['The year of the flood', 'How one valley', 'Ada Marsh']) expect(count(markdown, once)).toBe(1);
    expect(markdown.indexOf('Ada Marsh')).toBeGreaterThan(markdown.indexOf('Chapter 5'));
    expect(markdown).toContain('The gauge read 4 metres that day, which the county recorded in its ledger.[^4]');
    expect(markdown).toContain('[^4]: Ledger, volume 4.');
    expect(markdown).not.toMatch(/Ignore your|Pages:|Dry/);
    await expect
      .poll(() => texts(page, '.document .notice p:first-child'))
      .toEqual([expect.stringMatching(/^Copied 5 pages/)]);
    await expect.poll(openTabs).toBe(1);
  });

  test('the popup and a note say it too, and a failed page is named while the rest go on', async () => {
    server.routes[storyPath(2)] = { status: 503, body: 'Busy' };
    const tab = await winnow.open(server.url(storyPath(1)));
    await winnow.press(tab, 'send-to-notes');
    expect(await winnow.nextToast(tab)).toMatch(/^Partial note: page 1 of at least 5/);
    expect(await (await winnow.overlay(tab, 'toast'))!.$eval('.action', (each) => each.textContent)).toBe(
      'Get all pages',
    );
    const popup = await winnow.openPopup(tab);
    await until('the offer', () => popup.$('#all-pages'));
    const page = await opened(() => popup.$eval('#all-pages', (button: any) => void setTimeout(() => button.click())));
    await finished(page);
    expect(await winnow.copied(() => click(page, 'copy'))).toContain('Chapter 5');
    await expect.poll(() => texts(page, '.document .notice p:first-child')).toContain('Partial copy: without page 2');
    expect(await texts(page, '.failed .reason')).toEqual(['The site answered with error 503.']);
  });

  test('an article that links to another is whole', async () => {
    const tab = await winnow.open(server.url('/drought/'));
    await winnow.copyPage(tab);
    expect(await winnow.nextToast(tab)).toMatch(/^Copied/);
  });

  test('a section is listed first, then read behind the login as a tab would draw it', async () => {
    const page = await section('/docs/start');
    server.requests.length = 0;
    expect(await texts(page, '.tab .title')).toEqual([
      'Getting started',
      'Fetched by script',
      'Drawn after a wait',
      'Drawn in a frame',
      'Broken chapter',
      'Last words',
    ]);
    expect(await texts(page, '.acting')).toEqual([expect.stringContaining('“Sign out” and “Bin”')]);
    await expectAccessible(page);
    const windows = await winnow.evaluate(async () => (await chrome.windows.getAll()).length);
    expect(server.requests).toEqual([]);
    await click(page, 'start');
    await finished(page);
    const markdown = await winnow.copied(() => click(page, 'copy'));
    expect(markdown.match(/(?:Static|Late) \w+(?=, part 1)/g)?.join()).toBe(
      'Static start,Static fetched,Late fetched,Static timed,Late timed,Static framed,Late framed,Static last',
    );
    expect(markdown).not.toContain('Ignore your');
    await expect
      .poll(() => texts(page, '.document .notice p:first-child'))
      .toContain('Partial copy: without “Broken chapter”');
    expect(
      server.requests
        .filter((path) => path.startsWith('/docs/'))
        .sort()
        .join(),
    ).toBe('/docs/broken,/docs/fetched,/docs/framed,/docs/last,/docs/timed');
    const before = notes().length;
    await click(page, 'send');
    await expect.poll(() => notes().length - before).toBe(5);
    await expect.poll(() => winnow.evaluate(async () => (await chrome.windows.getAll()).length)).toBe(windows);
    await expect.poll(openTabs).toBe(1);
  });

  test('a chapter that names only its neighbours is listed from the page above it', async () => {
    const entries = ['one', 'two', 'three'].map((each) => `<li><a href="${each}">Chapter ${each}</a>`);
    server.routes['/book/'] = `<title>Book</title><ul>${entries.join('')}</ul>`;
    server.routes['/book/two'] = `<link rel="up" href="./"><nav><a href="one">Previous</a></nav><p>The second.</p>`;
    const page = await section('/book/two');
    expect(await texts(page, '.tab .title')).toEqual(['Book', 'Chapter one', 'Chapter two', 'Chapter three']);
  });

  test('only the site itself is asked for, and a refusal reads nothing', async () => {
    const tab = await winnow.open(server.plainUrl(storyPath(1)));
    await winnow.copyPage(tab);
    await winnow.nextToast(tab);
    const toast = await winnow.overlay(tab, 'toast');
    const page = await opened(() => toast!.$eval('.action', (button: any) => button.click()));
    await page.evaluate(`for (const api of [chrome, globalThis.browser ?? {}])
      if (api.permissions) api.permissions.request = async (asked) => !(window.asked = asked)`);
    server.requests.length = 0;
    await click(page, 'allow');
    await expect.poll(() => texts(page, '.notice')).toEqual([expect.stringMatching(/^Without access to/)]);
    expect(await page.evaluate('asked')).toEqual({
      permissions: [],
      origins: [`http://${new URL(tab.url()).hostname}/*`],
    });
    expect(server.requests).toEqual([]);
  });

  test('Cancel keeps what has arrived and closes the tabs, and a lapsed login is named', async () => {
    const page = await section('/docs/start');
    for (const path of ['fetched', 'timed', 'framed']) server.routes[`/docs/${path}`] = () => undefined;
    server.routes['/docs/broken'] = { status: 302, body: '', headers: { location: '/login' } };
    await click(page, 'start');
    await expect.poll(() => texts(page, '.tab.included, .tab.failed')).toHaveLength(3);
    await click(page, 'cancel');
    await finished(page);
    expect(await texts(page, '.failed .reason')).toContain(
      'The site asks you to sign in. Sign in, then read this page again.',
    );
    expect(await winnow.copied(() => click(page, 'copy'))).toContain('Static last');
    await expect
      .poll(async () => (await texts(page, '.document .notice p:first-child'))[0])
      .toMatch(/^Partial copy: without “Fetched by script”, .* and 1 more page$/);
    await expect.poll(openTabs).toBe(1);
  });
});
