import type { Page } from 'puppeteer-core';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { browserNames, type Extension, launchExtension } from '../support/extension.ts';
import { article, paragraphs, textOf } from '../support/pages.ts';
import { openReader, openReview } from '../support/reader/overlay.ts';
import { type PageServer, servePages } from '../support/server.ts';

/** Its paragraphs are not laid out, which keeps the page quick to load but not to read. */
const longPage = article('Long', `<div style="content-visibility:auto;margin-top:3000px">${paragraphs(12_000)}</div>`);

/** Keeps the page busy, so that a copy lasts until the progress toast shows, and then runs `action` in the page. */
function duringTheCopy(page: Page, action: string): Promise<unknown> {
  return page.evaluate(`{
    const busy = setInterval(() => { for (const end = Date.now() + 600; Date.now() < end; ); });
    const watch = new MutationObserver(() => { watch.disconnect(); clearInterval(busy); ${action}; });
    watch.observe(document.documentElement, { childList: true });
  }`);
}

describe.each(browserNames)('faults in %s', (name) => {
  let winnow: Extension;
  let server: PageServer;

  const open = (path: string) => winnow.open(server.url(path));
  const clipboardText = async () => (await winnow.clipboard()).text;

  /** Starts a copy, and holds the page still in the middle of it until `release` is called. */
  async function startStalledCopy(): Promise<{ page: Page; release(): void }> {
    const page = await open('/first');
    const stalled = new Promise<() => void>((resolve) => {
      server.routes['/stall'] = (_, response) => resolve(() => response.end());
    });
    await duringTheCopy(
      page,
      `const request = new XMLHttpRequest(); request.open('GET', '/stall', false); request.send()`,
    );
    await winnow.setClipboard('untouched');
    await winnow.press(page, 'copy-page');
    return { page, release: await stalled };
  }

  async function interruptCopy(action: string, path = '/first'): Promise<Page> {
    const page = await open(path);
    await duringTheCopy(page, action);
    await winnow.setClipboard('untouched');
    await winnow.press(page, 'copy-page');
    return page;
  }

  beforeAll(async () => {
    server = await servePages({
      '/long': longPage,
      '/first': article('First'),
      '/second': article('Second'),
      '/clobbered': article(
        'Clobbered',
        '<img name="createElementNS"><img name="documentElement"><img name="activeElement"><img name="getSelection"><p id="winnowRegistry"></p><p id="browser"></p><p id="navigation"></p><form><input name="children"></form>',
      ),
      '/frameset': '<title>Frames</title><frameset cols="50%,50%"><frame src="/first"><frame src="/second"></frameset>',
      '/text': { body: 'Plain grain\n\nwith two paragraphs.', headers: { 'content-type': 'text/plain' } },
      '/xml': {
        body: '<note><to>Miller</to><body>XML grain is ready.</body></note>',
        headers: { 'content-type': 'application/xml' },
      },
    });
    winnow = await launchExtension(name);
  });
  afterEach(() => winnow.reset());
  afterAll(() => Promise.all([winnow?.close(), server?.close()]));

  test('a page that changes mid-copy is copied as it ends up, never as a mixture', async () => {
    await interruptCopy(
      `document.querySelector('article').innerHTML = ${JSON.stringify(paragraphs(3, 'Replacement'))}`,
      '/long',
    );
    await expect.poll(clipboardText).toContain('Replacement 3');
    expect(await clipboardText()).not.toMatch(/Paragraph|Long grain/);
  });

  test.each([
    ['loads another document', `location.href = '/second'; for (const end = Date.now() + 1000; Date.now() < end; );`],
    ['changes its route', `history.pushState(null, '', '/second')`],
  ])('a page that %s mid-copy gives a message, never the next page', async (_, action) => {
    const page = await interruptCopy(action);
    await expect
      .poll(async () => `${await winnow.lastWord(page)} ${(await clipboardText()).slice(0, 20)}`)
      .toMatch(/moved to another page|# First/);
    expect(await clipboardText()).toMatch(/^(untouched$|# First\n)/);
  });

  test('a tab that closes mid-copy leaves the clipboard alone, and the next copy works', async () => {
    const other = await winnow.open(server.plainUrl('/second'));
    const { page, release } = await startStalledCopy();
    await page.close();
    release();
    await expect.poll(() => winnow.lastWord(other)).toMatch(/was closed/);
    expect(await clipboardText()).toBe('untouched');
    expect(await winnow.copyPage(other)).toContain('Second grain');
  });

  test('a long copy shows progress, and Escape cancels it', async () => {
    const page = await interruptCopy(`dispatchEvent(new KeyboardEvent('keydown', { key: 'Escape' }))`);
    await expect.poll(() => winnow.toast(page)).toContain('Cancelled');
    expect(await clipboardText()).toBe('untouched');
  });

  test('a page that is still loading is copied so far, with a warning', async () => {
    server.routes['/endless'] = (_, response) => {
      response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' }).write(article('Endless', paragraphs(20)));
    };
    const page = await open('/first');
    await page.evaluate(() => location.assign('/endless'));
    await expect.poll(() => textOf(page, 'h1')).toBe('Endless');
    expect(await winnow.copyPage(page)).toContain('Endless grain');
    await expect.poll(() => winnow.toast(page)).toContain('still loading');
  });

  test('two quick presses give one copy and one confirmation', async () => {
    const page = await open('/first');
    const markdown = await winnow.copied(() =>
      Promise.all([winnow.press(page, 'copy-page'), winnow.press(page, 'copy-page')]),
    );
    expect(markdown.match(/First grain/g)).toHaveLength(1);
    await expect.poll(() => winnow.toast(page)).toMatch(/^Copied/);
    expect(await page.$$('[data-winnow]')).toHaveLength(1);
  });

  test('a slow tab does not replace what a later copy wrote, and says so', async () => {
    // Another site, so that it has a process of its own.
    const quick = await winnow.open(server.plainUrl('/second'));
    const { page, release } = await startStalledCopy();
    expect(await winnow.copyPage(quick)).toContain('Second grain');
    release();
    await expect.poll(() => winnow.toast(page)).toContain('copied something else since');
    expect(await clipboardText()).toContain('Second grain');
  });

  test('a worker stopped between messages starts again', async () => {
    const page = await open('/first');
    await winnow.stopWorker();
    expect(await winnow.copyPage(page)).toContain('First grain');
    const popup = await winnow.openPopup(page);
    await expect.poll(() => textOf(popup, '#preview')).toContain('First grain');
    await winnow.stopWorker();
    await popup.type('#query', 'breeze');
    await expect.poll(() => textOf(popup, '#match-count')).toBe('1 match');
    await winnow.stopWorker();
    expect(await winnow.copied(() => popup.click('#copy'))).not.toContain('First flour');
  });

  test('a worker stopped mid-copy is reported on the page', async () => {
    const { page, release } = await startStalledCopy();
    await winnow.stopWorker();
    release();
    await expect.poll(() => winnow.toast(page), { timeout: 90_000 }).toContain('before the copy reached the clipboard');
    expect(await clipboardText()).toBe('untouched');
  });

  test('after an update, an open tab copies afresh and loses the old highlights', async () => {
    const page = await open('/first');
    const popup = await winnow.openPopup(page);
    await popup.type('#query', 'breeze');
    await expect.poll(() => page.evaluate(() => CSS.highlights.size)).toBeGreaterThan(0);
    await popup.close();
    await winnow.update();
    expect(await winnow.copyPage(page)).toMatch(/First grain[\s\S]*First flour/);
    expect(await page.evaluate(() => CSS.highlights.size)).toBe(0);
    expect(await winnow.overlay(page, 'matches')).toBeNull();
  });

  test.each([openReader, openReview])(
    'after an update, what an open interface did to the page is undone (%#)',
    async (openMode) => {
      server.routes['/menu'] = article('Menu').replace(
        '<article>',
        '<nav><a href="/a">Home</a> <a href="/b">Shop</a></nav><article>',
      );
      const page = await open('/menu');
      const mode = await openMode(winnow, page);
      await winnow.update();
      await page.bringToFront();
      if (name === 'chromium') {
        await mode.click('#copy');
        await expect.poll(() => winnow.toast(page)).toMatch(/updated/);
      }
      expect(await winnow.copyPage(page)).toContain('Menu grain');
      expect(await page.evaluate('document.adoptedStyleSheets.length + document.getAnimations().length')).toBe(0);
    },
  );

  // Chromium leaves the old script running, so its controls still close.
  test.runIf(name === 'firefox')('an update waits until every tab has closed what Winnow shows', async () => {
    const [searched, read] = [await open('/first'), await open('/second')];
    const popup = await winnow.openPopup(searched);
    await popup.type('#query', 'breeze');
    await expect.poll(() => searched.evaluate(() => CSS.highlights.size)).toBeGreaterThan(0);
    await popup.close();
    await winnow.press(read, 'toggle-reader');
    await read.waitForSelector('[data-winnow=reader]');
    await winnow.stopWorker();
    // Firefox's own announcement, of an update that only records when it may be installed.
    const installed = await winnow.inFirefox(`
      const { AddonManagerPrivate } = ChromeUtils.importESModule('resource://gre/modules/AddonManager.sys.mjs');
      const announce = AddonManagerPrivate.getUpgradeListener(extension.id);
      return new Promise((resolve) => announce({ version: '99', install: () => resolve(true) }));`);
    expect(installed).toBe(true);
    const traces = `document.querySelectorAll('[data-winnow]').length + CSS.highlights.size + document.adoptedStyleSheets.length`;
    expect([await searched.evaluate(traces), await read.evaluate(traces)]).toEqual([0, 0]);
  });

  test.each([
    ['/clobbered', /Clobbered grain/],
    ['/frameset', /First grain[\s\S]*Second grain/],
    ['/text', /Plain grain\s+with two paragraphs/],
    ['/xml', /^Miller\s+XML grain is ready\.\n$/],
  ])('%s is copied and confirmed', async (path, text) => {
    const page = await open(path);
    expect(await winnow.copyPage(page)).toMatch(text);
    if (path !== '/clobbered') await expect.poll(() => winnow.toast(page)).toContain('Copied');
  });

  test.each([
    ['/xml', 'XML grain'],
    ['/sheets', 'Sheets grain'],
  ])('%s opens in the reader', async (path, text) => {
    server.routes['/sheets'] = article('Sheets', '<form name="adoptedStyleSheets"></form>');
    expect(await (await openReader(winnow, await open(path))).text('.prose')).toContain(text);
  });

  test.each([
    ['an idle', 0],
    ['a busy', 10],
  ])('%s SVG picture is copied, and confirmed at the toolbar button', async (_, stalls) => {
    const body = '<svg xmlns="http://www.w3.org/2000/svg"><text y="20">Drawn grain</text></svg>';
    server.routes['/svg'] = { body, headers: { 'content-type': 'image/svg+xml' } };
    const page = await open('/svg');
    // The copy then lasts long enough for a progress toast, which a picture cannot show.
    await page.evaluate(`{
      let left = ${stalls};
      setInterval(() => { if (left-- > 0) for (const end = Date.now() + 600; Date.now() < end; ); });
    }`);
    expect(await winnow.copyPage(page)).toContain('Drawn grain');
    await expect.poll(() => winnow.lastWord(page)).toContain('Copied');
  });

  // Firefox's context menu cannot be driven while a field has the selection.
  test.runIf(name === 'chromium')('a selection in a field never gives the one before it', async () => {
    server.routes['/field'] = article('Field', '<textarea>typed words</textarea>');
    const page = await open('/field');
    const popup = await winnow.openPopup(page);
    await popup.type('#query', 'breeze');
    await expect.poll(() => textOf(popup, '#match-count')).toBe('1 match');
    await popup.close();
    await page.evaluate(`getSelection().selectAllChildren(document.querySelector('p'))`);
    await winnow.copied(() => winnow.clickMenu(page, 'copy-selection'));
    await page.$eval('textarea', (field) => {
      field.focus();
      field.select();
    });
    await winnow.clickMenu(page, 'copy-selection');
    await expect.poll(() => winnow.toast(page)).toContain('No text is selected');
  });

  test('corrupt settings fall back field by field, and the options page names them', async () => {
    await winnow.setSettings('general', { format: 'text', filters: 'everything', maxTokens: -4 });
    await winnow.evaluate(() => chrome.storage.local.set({ 'settings.rules': 'not an object' }));
    expect(await winnow.copyPage(await open('/first'))).toMatch(/^First\n/);
    const options = await winnow.openPage('options');
    await expect.poll(() => textOf(options, '.notice')).toMatch(/general\.filters, general\.maxTokens, rules\./);
    await options.click('[name=filter][value=none]');
    await expect.poll(() => textOf(options, '.notice')).not.toContain('general.filters');
  });

  test('full storage is reported, and the setting stays as it was', async () => {
    const options = await winnow.openPage('options');
    await options.waitForSelector('[name=images]');
    // The extension has no quota to fill, so the browser's refusal is stood in for.
    await options.evaluate(
      `(globalThis.browser ?? chrome).storage.local.set = () => Promise.reject(new Error('No space left'))`,
    );
    await options.click('[name=images]');
    await expect.poll(() => textOf(options, '.notice')).toMatch(/not saved.*No space left/);
    expect(await options.$eval('[name=images]', (input) => (input as HTMLInputElement).checked)).toBe(true);
  });

  test('the worker refuses malformed calls, and holds a content script to its own tab', async () => {
    const [other, page] = [await open('/second'), await open('/first')];
    await winnow.copyPage(other);
    await winnow.copyPage(page);
    const fromContent = (envelope: object) =>
      winnow.evaluate(async (message) => {
        const tabs = await chrome.tabs.query({});
        const [own, foreign] = ['/first', '/second'].map((path) => tabs.find(({ url }) => url?.endsWith(path))?.id);
        const [injection] = await chrome.scripting.executeScript({
          target: { tabId: own! },
          func: (sent) => chrome.runtime.sendMessage(sent),
          args: [{ to: 'worker', input: { tabId: foreign }, ...message }],
        });
        return injection?.result;
      }, envelope);
    expect(await winnow.copied(() => fromContent({ feature: 'core', call: 'copy' }))).toContain('First grain');
    expect(await fromContent({ feature: 'core', call: 'writeClipboard' })).toMatchObject({
      problem: { code: 'bad-message' },
    });
    expect(await fromContent({ feature: 'core', call: 'constructor' })).toMatchObject({
      problem: { code: 'bad-message' },
    });
    expect(await fromContent({ feature: 'notes', call: 'outbox' })).toMatchObject({ problem: { code: 'forbidden' } });
  });

  // Only Chromium's protocol can tell which functions ran.
  test.runIf(name === 'chromium')('an idle tab runs nothing of ours, before a copy or after', async () => {
    const page = await open('/first');
    const session = await page.createCDPSession();
    await session.send('Profiler.enable');
    await session.send('Profiler.startPreciseCoverage', { callCount: true });
    const oursThatRan = async (): Promise<number> => {
      const { result } = await session.send('Profiler.takePreciseCoverage');
      const functions = result.filter(({ url }) => url.startsWith(winnow.origin)).flatMap((script) => script.functions);
      return functions.filter(({ ranges }) => ranges[0]!.count > 0).length;
    };
    const useThePage = async (): Promise<void> => {
      await page.keyboard.press('Escape');
      await page.mouse.click(100, 300);
      await page.evaluate(async () => {
        document.body.append('more text');
        history.pushState(null, '', `/first?${Math.random()}`);
        await new Promise(requestAnimationFrame);
      });
      await winnow.setSettings('general', { images: Math.random() > 0.5 });
    };
    await useThePage();
    expect(await oursThatRan()).toBe(0);
    await winnow.copyPage(page);
    await expect.poll(() => winnow.toast(page)).toContain('Copied');
    await expect.poll(() => winnow.toast(page)).toBe('');
    expect(await oursThatRan()).toBeGreaterThan(0);
    await useThePage();
    expect(await oursThatRan()).toBe(0);
  });
});
