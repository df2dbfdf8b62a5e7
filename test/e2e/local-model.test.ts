import type { Page } from 'puppeteer-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { expectAccessible } from '../support/axe.ts';
import { browserNames, type Extension, launchExtension } from '../support/extension.ts';
import { backupOf, clipping } from '../support/history/clippings.ts';
import { historyPage } from '../support/history/user.ts';
import { until } from '../support/host.ts';
import { FOUNDER, PRICE, pickModelFiles, realModel, SHIPPING, shopPage } from '../support/local-model.ts';
import { fill } from '../support/notes/user.ts';
import { type PageServer, servePages } from '../support/server.ts';

const weeks = Array.from({ length: 4000 }, (_, at) => `<p>Week ${at}. ${FOUNDER.repeat(4)}</p>`).join('');

const shows = (page: Page, text: string) =>
  until(text, async () => (await page.$eval('body', (body) => body.textContent))?.includes(text));
const click = async (page: Page, selector: string) => (await page.waitForSelector(selector))!.click();

describe.each(browserNames)('the local model in %s', (name) => {
  let winnow: Extension;
  let server: PageServer;
  let options: Page;
  let model: Awaited<ReturnType<typeof realModel>>;

  beforeAll(async () => {
    model = await realModel();
    server = await servePages({ ...model.routes, '/shop': shopPage(), '/long': shopPage(weeks) });
    winnow = await launchExtension(name, {
      grant: { permissions: ['tabs'], origins: ['http://*/*', 'https://*/*', 'https://huggingface.co/*'] },
    });
    options = await winnow.openPage('options', '#models');
    // The browser reaches no other host, so the hub's files come from loopback.
    await options.evaluate(`{
      const real = fetch;
      window.fetch = (url, init) => real(url.replace('https://huggingface.co', '${server.url('')}'), init);
    }`);
  }, 300_000);
  afterAll(() => Promise.all([winnow?.close(), server?.close()]));

  async function search(path: string, query: string) {
    const page = await winnow.open(server.url(path));
    const popup = await winnow.openPopup(page);
    await (await popup.waitForSelector('#query'))!.type(query);
    return { page, popup };
  }

  test('is offered when words find nothing', async () => {
    const { popup } = await search('/shop', 'how much does it cost');
    expect(await popup.waitForSelector('#offer-local-model')).toBeTruthy();
    await popup.close();
  });

  test('a download can be cancelled, and a damaged one is refused', async () => {
    await options.bringToFront();
    server.routes[model.weightsPath] = (_, response) =>
      response.writeHead(200, { 'access-control-allow-origin': '*' }).write(new Uint8Array(5e6));
    await click(options, '#local-download');
    await shows(options, 'Downloading: 5 of 18 MB');
    await click(options, '#local-cancel');
    server.routes[model.weightsPath] = { ...model.routes[model.weightsPath], body: 'Sign in first' };
    await click(options, '#local-download');
    await shows(options, 'Word search works as before.model.safetensors is damaged');
    await expectAccessible(options);
  });

  test('one press turns it on, and a search then finds and copies other words, with no request', async () => {
    Object.assign(server.routes, model.routes);
    await click(options, '#local-download');
    await shows(options, 'It is on.');
    server.requests.length = 0;
    const { page, popup } = await search('/shop', 'how much does it cost');
    await shows(popup, 'students pay half');
    await until('a highlight', () => page.evaluate('[...CSS.highlights.values()].some(({ size }) => size > 0)'));
    const copied = await winnow.copied(() => click(popup, '#copy'));
    expect(copied).toContain(PRICE.slice(14));
    expect(copied).not.toContain(FOUNDER);
    expect(server.requests).toEqual(['/shop']);
    await popup.close();
  });

  test('the tabs page and the history find other words too', async () => {
    const [{ windowId }] = await winnow.evaluate((url) => chrome.tabs.query({ url }), 'http://127.0.0.1/shop');
    const tabs = await winnow.openPage('tabs', `?window=${windowId}`);
    const preview = () => tabs.$eval('textarea.preview', (field) => field.value);
    await until('the tabs', async () => (await preview()).includes('Maria Lopez'));
    await fill(tabs, 'query', 'how much does it cost');
    await until('the answer alone', async () => {
      const text = await preview();
      return text.includes('students pay half') && !text.includes('Maria Lopez');
    });
    await tabs.close();

    const history = historyPage(winnow, await winnow.openPage('history'));
    await history.import(backupOf([clipping('Club', `${FOUNDER}\n\n${PRICE}`), clipping('Post', SHIPPING)]));
    await history.show('clips');
    await history.search('who started the company');
    await expect.poll(history.titles).toEqual(['Club']);
    await history.search('who started the company site:other.example');
    await expect.poll(history.titles).toEqual([]);
  });

  test('a long page shows word matches first, then progress that can be cancelled', async () => {
    const { page, popup } = await search('/long', 'warehouse');
    await shows(popup, SHIPPING);
    await popup.close();
    // In one step, as the toast goes for a moment when the last keystroke starts the search again.
    const cancel = (root: ShadowRoot) => {
      const inProgress = /Searching by meaning: \d+%/.test(root.textContent!);
      if (inProgress) root.querySelector('button')!.click();
      return inProgress;
    };
    await until('progress', async () => (await winnow.overlay(page, 'toast'))?.evaluate(cancel));
    await until('the end', async () => (await winnow.toast(page)) === '');
    await page.close();
  });

  test('files that are lost leave word search working, and the headline says so', async () => {
    await winnow.restart();
    await winnow.evaluate(
      () =>
        new Promise((done) => {
          indexedDB.open('winnow-local-model').onsuccess = ({ target }: any) => {
            target.result.transaction('files', 'readwrite').objectStore('files').clear().onsuccess = () => done(true);
          };
        }),
    );
    const { popup } = await search('/shop', 'warehouse');
    await shows(popup, 'Search by meaning failed, so these are word matches.');
    await shows(popup, SHIPPING);
    await popup.close();
    const page = await winnow.openPage('options', '#models');
    await click(page, '#local-remove');
    await shows(page, 'Download 18 MB and turn on');
  });

  test('a folder can stand in for the download', async () => {
    const page = await winnow.openPage('options', '#models');
    const pick = (paths: string[]) => pickModelFiles(page, paths.map(server.url));
    await pick([model.weightsPath]);
    await shows(page, 'tokenizer.json is missing');
    await pick(Object.keys(model.routes));
    await shows(page, 'It is on.');
  });
});
