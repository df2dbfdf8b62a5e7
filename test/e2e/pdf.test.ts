import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Page } from 'puppeteer-core';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { browserNames, type Extension, launchExtension } from '../support/extension.ts';
import { until } from '../support/host.ts';
import { linesPdf } from '../support/pdf-tab.ts';
import { Overlay } from '../support/reader/overlay.ts';
import { type PageServer, servePages } from '../support/server.ts';

const LINES = [
  'The tide mill ground barley for two hundred years, and its pond still fills twice a day.',
  'Volunteers drained the wheel pit last spring and found the original bearing stone.',
  'Each paddle was cut from green elm and fitted before the wood had time to shrink.',
];
const headers = { 'content-type': 'application/pdf', 'content-security-policy': "default-src 'none'" };

describe.each(browserNames)('a PDF tab in %s', (name) => {
  let winnow: Extension;
  let server: PageServer;

  beforeAll(async () => {
    server = await servePages({
      '/sign-in': { body: '<p>Welcome', headers: { 'set-cookie': 'member=yes; SameSite=Strict' } },
      '/mill.pdf': { body: linesPdf(LINES), headers },
      '/locked.pdf': { body: readFileSync(new URL('../fixtures/pdf-tab/locked.pdf', import.meta.url)), headers },
      '/members': (request, response) =>
        request.headers.cookie ? response.writeHead(200, headers).end(linesPdf(LINES)) : response.writeHead(403).end(),
    });
    winnow = await launchExtension(name);
  });
  afterEach(() => winnow.reset());
  afterAll(() => Promise.all([winnow?.close(), server?.close()]));

  const origins = async () => (await winnow.evaluate(() => chrome.permissions.getAll())).origins;
  const textIn = (page: Page, selector: string) =>
    page.evaluate((all) => [...document.querySelectorAll(all)].map((each) => each.textContent).join('\n'), selector);
  const shows = (page: Page, selector: string) => expect.poll(() => textIn(page, selector));
  const click = (page: Page, selector: string) =>
    until(selector, () => page.$eval(selector, (button: any) => button.click() ?? true));
  const fill = (page: Page, selector: string, value: string) =>
    until(selector, () =>
      page.$eval(
        selector,
        (input: any, text) => Object.assign(input, { value: text }).dispatchEvent(new Event('input')),
        value,
      ),
    );

  /** Our own tab for a PDF, which Firefox does not report the address of. */
  const ownTab = () =>
    until('our own tab', async () => {
      for (const page of await winnow.browser.pages())
        if (await page.evaluate(`location.pathname.includes('/pages/pdf/')`).catch(() => false)) return page;
    });

  async function readerOf(page: Page): Promise<Overlay> {
    return Overlay.of(winnow, name === 'firefox' ? await ownTab() : page, 'reader');
  }

  test.runIf(name === 'firefox')('the popup asks for a site, unless that lets any page fetch its files', async () => {
    const popup = await winnow.openPopup(await winnow.open(server.plainUrl('/mill.pdf')));
    await shows(popup, '#pdf-allow').toBe('Allow plain.test');
    server.routes['/open.pdf'] = { body: linesPdf(LINES), headers: { ...headers, 'access-control-allow-origin': '*' } };
    await shows(await winnow.openPopup(await winnow.open(server.plainUrl('/open.pdf'))), '#preview').toContain(
      LINES[0],
    );
    expect(await origins()).toEqual([]);
  });

  test("the shortcut copies it with the user's cookies, and asks for its site only in Firefox", async () => {
    await winnow.setSettings('general', { keepCopies: true });
    await winnow.open(server.url('/sign-in'));
    const page = await winnow.open(server.url('/members'));
    const markdown = await winnow.copyPage(page);
    for (const line of LINES) expect(markdown).toContain(line);
    await expect.poll(() => winnow.lastWord(page)).toMatch(/Copied/);
    expect(await origins()).toEqual(name === 'firefox' ? ['http://127.0.0.1/*'] : []);
    await shows(await winnow.openPage('history'), 'main').toContain('members');
  });

  test('the popup reads a range of pages, and a search shows in the reader, where it can be marked', async () => {
    const page = await winnow.open(server.url('/mill.pdf'));
    const popup = await winnow.openPopup(page);
    await shows(popup, '#preview').toContain(LINES[0]);
    await fill(popup, '#pdf-pages', '9');
    await click(popup, '#pdf-use-pages');
    await shows(popup, '[role=alert]').toContain('no page 9');
    await fill(popup, '#pdf-pages', '2-3');
    await click(popup, '#pdf-use-pages');
    await shows(popup, '#preview').toContain(LINES[1]);
    expect(await textIn(popup, '#preview')).not.toContain(LINES[0]);

    await fill(popup, '#query', 'elm paddle');
    await shows(popup, '#match-count').toMatch(/1/);
    expect(await textIn(popup, '#preview')).toContain('Page 3');
    await popup.$eval('#query', (box) =>
      box.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', cancelable: true })),
    );
    const reader = await readerOf(page);
    expect(await reader.text('.prose')).toContain(LINES[2]);
    expect(await reader.texts('.page-label')).toEqual(['Page 2', 'Page 3']);
    await until('the button', () => reader.root.$eval('#mark-matches', (button: any) => button.click() ?? true));
    const painted = () => reader.page.evaluate(`[...CSS.highlights.keys()].join()`);
    await expect.poll(painted).toContain('winnow-reader-marks');
    if (reader.page !== page) await reader.page.close();

    const again = await winnow.openPopup(await winnow.open(server.url('/mill.pdf')));
    await shows(again, '#marks').toMatch(/1/);
  });

  test('it is sent to the notes', async () => {
    await winnow.press(await winnow.open(server.url('/mill.pdf')), 'send-to-notes');
    const saved = () =>
      readdirSync(winnow.downloads, { recursive: true, encoding: 'utf8' }).find((path) => path.endsWith('.md'));
    const path = await until('the note', saved);
    await expect.poll(() => readFileSync(join(winnow.downloads, path), 'utf8')).toContain(LINES[2]);
  });

  test('a password is asked for in the popup', async () => {
    // Firefox's viewer does not finish loading until it has been given the password too.
    const page = await winnow.open(server.url('/sign-in'));
    await page.evaluate(`void setTimeout(() => location.assign('/locked.pdf'))`);
    await until('the viewer', () => page.evaluate(`location.pathname === '/locked.pdf'`));
    const popup = await winnow.openPopup(page);
    await shows(popup, '[role=alert]').toContain('needs a password');
    await fill(popup, '#pdf-password', 'oats');
    await click(popup, '#pdf-use-password');
    await shows(popup, '[role=alert]').toContain('does not open');
    await fill(popup, '#pdf-password', 'barley');
    await click(popup, '#pdf-use-password');
    await shows(popup, '#preview').toContain('behind the third sack');
    expect(await winnow.copied(() => click(popup, '#copy'))).toContain('behind the third sack');
  });

  test('a slow one can be cancelled, and one that is not sent again says so', async () => {
    const once = { ...headers, 'cache-control': 'no-store' };
    server.routes['/once'] = { body: linesPdf(LINES), headers: once };
    const page = await winnow.open(server.url('/once'));
    server.routes['/once'] = (_, response) => void response.writeHead(200, once).write('%PDF-1.4');
    const popup = await winnow.openPopup(page);
    await click(popup, '#pdf-cancel');
    await shows(popup, '[role=alert]').toMatch(/Cancelled/);
    server.routes['/once'] = '<p>This link has expired.';
    await click(popup, '#pdf-use-pages');
    await shows(popup, '[role=alert]').toContain('no longer sends a PDF');
  });

  test('a local file is read, in Firefox once the user has picked it', async () => {
    const path = join(winnow.downloads, 'the mill.pdf');
    writeFileSync(path, linesPdf(LINES));
    let page = await winnow.open(pathToFileURL(path).href);
    if (name === 'firefox') {
      await winnow.press(page, 'toggle-reader');
      page = await ownTab();
      await shows(page, '#pdf-pick').toContain('Choose the file');
      await (await page.$('input[type=file]'))!.uploadFile(path);
      expect(await (await Overlay.of(winnow, page, 'reader')).text('.prose')).toContain(LINES[0]);
    }
    expect(await winnow.copyPage(page)).toContain(LINES[0]);
    await page.close();
  });
});
