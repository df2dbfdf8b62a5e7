import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { inflateSync } from 'node:zlib';
import type { Page } from 'puppeteer-core';
import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { expectAccessible } from '../support/axe.ts';
import { browserNames, type Extension, launchExtension } from '../support/extension.ts';
import { paragraphs } from '../support/pages.ts';
import { Overlay, openReader } from '../support/reader/overlay.ts';
import { fixture, fixtureRoutes } from '../support/reader/pages.ts';
import { type PageServer, servePages } from '../support/server.ts';

const strictPolicy = "default-src 'none'; require-trusted-types-for 'script'; trusted-types 'none'";

/** Firefox keeps a PDF's page tree in a compressed stream. */
function sheetsIn(pdf: Uint8Array): number {
  const text = Buffer.from(pdf).toString('latin1');
  const packed = [...text.matchAll(/\/ObjStm.*?stream\r?\n(.*?)endstream/gs)];
  const parts = [text, ...packed.map(([, bytes]) => inflateSync(Buffer.from(bytes!, 'latin1')).toString('latin1'))];
  return parts.join().match(/\/Type ?\/Page\b/g)?.length ?? 0;
}

describe.each(browserNames)('the reader view in %s', (name) => {
  let server: PageServer;
  let winnow: Extension;
  let page: Page;

  async function read(path: string): Promise<Overlay> {
    page = await winnow.open(server.url(path));
    return openReader(winnow, page);
  }

  const closed = () => expect.poll(() => page.$('[data-winnow="reader"]')).toBeNull();
  const marked = (layer: string) =>
    page.evaluate((key) => CSS.highlights.get(key)?.size ?? 0, `winnow-reader-${layer}`);

  beforeAll(async () => {
    server = await servePages({
      ...fixtureRoutes(),
      '/strict': {
        body: fixture('docs.html').replace('<h2>', '<div class="math">\\[w = 2^{n}\\]</div><h2>'),
        headers: { 'content-security-policy': strictPolicy },
      },
      '/empty': '<!doctype html><title>Empty</title>',
    });
    winnow = await launchExtension(name, { grant: { permissions: ['downloads'] } });
  });
  afterEach(() => winnow.reset());
  afterAll(async () => {
    await winnow?.close();
    await server?.close();
  });

  it('sets an article, with an outline that follows and notes that show in place', async () => {
    const reader = await read('/article');
    expect(await reader.texts('h1')).toEqual(['Why the tide comes in twice a day']);
    expect(await reader.texts('.facts > *')).toEqual(['Harbour Review staff', 'March 14, 2026', '2 min read']);
    expect(await reader.text('.prose')).not.toMatch(/Most read|Privacy/);
    expect(await reader.texts('tbody tr')).toHaveLength(3);
    await expect.poll(() => reader.texts('.display math mfrac')).toHaveLength(1);
    await expect.poll(() => reader.root.evaluate((root) => root.querySelector('img')?.naturalWidth)).toBe(1400);

    await reader.hover('.note-marker');
    await expect.poll(() => reader.text('.note-card')).toMatch(/^The solid ground rises/);
    await page.keyboard.press('Escape');
    await expect.poll(() => reader.texts('.note-card')).toEqual([]);

    await reader.click('.outline li:nth-child(2) button');
    await expect.poll(() => reader.text('[aria-current]')).toBe('Springs and neaps');
    await reader.click('a[href$="#twelfths"]');
    await expect
      .poll(() => reader.root.evaluate((root) => root.activeElement?.textContent))
      .toBe('The rule of twelfths');
    expect(page.url()).toBe(server.url('/article'));
    await reader.root.evaluate((root) => root.querySelector('h3')!.scrollIntoView());
    await expect.poll(() => reader.text('[aria-current]')).toBe('The age of the tide');

    await winnow.press(page, 'toggle-reader');
    await closed();
  });

  it('gives the page back as it was: markup, scroll, typed text, focus and selection', async () => {
    page = await winnow.open(server.url('/article'));
    await page.type('#search', 'half typed');
    await page.evaluate(() => {
      document.querySelector('input')!.setSelectionRange(2, 6);
      scrollTo(0, 900);
    });
    const state = () =>
      page.evaluate(() => {
        const { value, selectionStart, selectionEnd } = document.querySelector('input')!;
        const { outerHTML, clientWidth } = document.documentElement;
        const sheets = document.adoptedStyleSheets.length;
        return {
          value,
          selectionStart,
          selectionEnd,
          scrollY,
          focus: document.activeElement?.id,
          outerHTML,
          clientWidth,
          sheets,
        };
      });
    const before = await state();
    expect(before).toMatchObject({ focus: 'search', scrollY: 900 });
    const reader = await openReader(winnow, page);
    expect(await reader.top('h1'), 'it opens where the user was').toBeLessThan(0);
    await page.keyboard.press('Home');
    await expect.poll(() => reader.top('h1')).toBeGreaterThan(0);
    await page.mouse.move(600, 400);
    // The key's scroll is animated, and swallows a turn of the wheel until it ends.
    await expect.poll(() => page.mouse.wheel({ deltaY: 600 }).then(() => reader.top('h1'))).toBeLessThan(0);
    await page.keyboard.type('/moon');
    await expect.poll(() => marked('word')).toBeGreaterThan(0);
    await page.keyboard.press('Escape');
    await page.keyboard.press('Escape');
    await closed();
    expect(await state()).toEqual(before);
    expect(await page.evaluate(() => CSS.highlights.size)).toBe(0);

    await page.evaluate(() => {
      document.querySelector('input')!.blur();
      getSelection()!.selectAllChildren(document.querySelector('#bulges')!);
    });
    await (await openReader(winnow, page)).click('#query');
    await page.keyboard.press('Escape');
    await closed();
    expect(await page.evaluate(() => String(getSelection()))).toBe('Two bulges');
  });

  it('finds passages, narrows to them, and copies and sends what shows', async () => {
    const reader = await read('/article');
    await reader.click('#query');
    await page.keyboard.type('hectopascal ');
    await expect.poll(() => reader.text('#match-count')).toBe('1 match');
    await expect.poll(() => marked('word')).toBe(1);
    await page.keyboard.press('Enter');
    await expect.poll(() => marked('current')).toBe(1);
    expect(await reader.top('h1')).toBeLessThan(0);
    expect(await winnow.copied(() => reader.click('#copy'))).toContain('Two bulges');

    await reader.click('[name="matches-only"]');
    await expect.poll(() => reader.texts('.prose h2')).toEqual(['What the weather adds']);
    const excerpt = await winnow.copied(() => reader.click('#copy'));
    expect(excerpt).toContain('hectopascal');
    expect(excerpt).not.toContain('Two bulges');

    await reader.click('#send');
    const notes = () =>
      readdirSync(winnow.downloads, { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('.md'));
    await expect.poll(() => reader.text('.report .success')).not.toBe('');
    const note = readFileSync(join(winnow.downloads, notes()[0]!), 'utf8');
    expect(note).toContain('hectopascal');
    expect(note).not.toContain('Two bulges');
  });

  it('opens from the popup, follows the filter, and remembers its appearance', async () => {
    page = await winnow.open(server.url('/article'));
    const popup = await winnow.openPopup(page);
    await popup.evaluate(`setTimeout(() => document.querySelector('#open-reader').click())`);
    let reader = await Overlay.of(winnow, page, 'reader');
    await page.bringToFront();
    await reader.click('#filters');
    await reader.click('[name="filter"][value="none"]');
    await expect.poll(() => reader.text('.prose')).toContain('Most read');

    await reader.click('#appearance');
    await reader.click('[value="sepia"]');
    await reader.click('[value="mono"]');
    await page.keyboard.press('Tab');
    await page.keyboard.press('ArrowRight');
    await expect
      .poll(() => winnow.evaluate(() => chrome.storage.local.get('settings.reader')))
      .toMatchObject({
        'settings.reader': { value: { theme: 'sepia', font: 'mono', sizePx: 20 } },
      });
    await page.close();
    reader = await read('/thread');
    expect(await reader.style('.screen', 'background-color')).toBe('rgb(246, 238, 220)');
    expect(await reader.style('.prose', 'font-size')).toBe('20px');
    expect(await reader.style('.prose', 'font-family')).toContain('monospace');
  });

  it('colours code and typesets math under a strict CSP with Trusted Types', async () => {
    const reader = await read('/strict');
    await expect.poll(() => reader.texts('.hljs-keyword')).toContain('def');
    await expect.poll(() => reader.texts('math msup')).toEqual(['2n']);
    expect(await reader.style('.prose', 'font-size')).toBe('19px');
    expect(await reader.texts('.callout.warning')).toHaveLength(1);
    expect(await reader.texts('.task')).toHaveLength(2);
    const code = await page.$eval('pre', (pre) => pre.textContent);
    expect(await winnow.copied(() => reader.click('.copy-code'))).toBe(code);
  });

  it('opens from the context menu, and sets each post of a thread under its author', async () => {
    page = await winnow.open(server.url('/thread'));
    await winnow.clickMenu(page, 'toggle-reader');
    const reader = await Overlay.of(winnow, page, 'reader');
    const authors = ['rye_and_reason', 'crumbshot', 'ovenspring', 'rye_and_reason'];
    expect(await reader.texts('.post .post-byline .author')).toEqual(authors);
    expect(await reader.texts('.outline span')).toEqual(authors);
  });

  it('sets right-to-left and Japanese text by their own rules', async () => {
    let reader = await read('/arabic');
    const directions = ['h1', '.prose h2 + p', 'pre', '.prose > :last-child'].map((part) =>
      reader.style(part, 'direction'),
    );
    expect(await Promise.all(directions)).toEqual(['rtl', 'rtl', 'ltr', 'ltr']);
    await page.close();
    reader = await read('/japanese');
    expect(await reader.style('article:lang(ja) p', 'line-break')).toBe('strict');
    expect(await reader.style('em', 'font-style')).toBe('normal');
  });

  it("runs none of a page's handlers or links, and takes none of its styles", async () => {
    await winnow.setSettings('general', { filters: [{ type: 'none' }] });
    const reader = await read('/hostile');
    await expect.poll(() => reader.texts('math msup')).toEqual(['z2']);
    await expect.poll(() => reader.root.evaluate((root) => root.querySelector('img')?.naturalWidth)).toBe(1400);
    expect(await reader.text('.prose')).toContain("<script>ran('text')</script>");
    const found = await reader.root.evaluate((root) => ({
      links: [...root.querySelectorAll('[href]')].map((link) => link.getAttribute('href')),
      foreign: root.querySelectorAll('script, style, iframe, object, .prose .toolbar, .prose #query, .prose p[style]')
        .length,
      handlers: [...root.querySelectorAll('*')].flatMap((each) =>
        each.getAttributeNames().filter((key) => key.startsWith('on')),
      ),
      covers:
        root.querySelector('.screen')!.getBoundingClientRect().width > 0 &&
        root.querySelector('.prose')!.checkVisibility(),
    }));
    expect(found).toEqual({ links: [server.url('/article')], foreign: 0, handlers: [], covers: true });
    expect(await reader.style('.prose p', 'color')).toBe('rgb(33, 37, 34)');
    expect(await reader.style('.prose p', 'letter-spacing')).toBe('normal');
    expect(await reader.style('.prose p', 'font-size')).toBe('19px');

    await page.evaluate(() => document.querySelector('dialog')!.showModal());
    await expect.poll(() => page.evaluate(() => document.activeElement?.hasAttribute('data-winnow'))).toBe(true);
    await reader.click('.prose p');
    await page.keyboard.type('/tricks');
    expect(await reader.root.evaluate((root) => root.querySelector('input')!.value)).toBe('tricks');
    expect(await page.evaluate('[calls, loaded]')).toEqual([[], 1]);
  });

  it('closes when a single-page app moves on, and says why an empty page cannot be read', async () => {
    await read('/article');
    await page.evaluate(() => {
      history.pushState(null, '', '/elsewhere');
      document.body.replaceChildren();
    });
    await closed();
    await winnow.press(page, 'toggle-reader');
    await expect.poll(() => winnow.toast(page)).toContain('no visible text');
  });

  it('opens at the passage in a page that scrolls inside itself, and gives its popover back', async () => {
    server.routes['/inner'] =
      `<!doctype html><title>Inner</title><body style="margin:0"><main style="height:100vh;overflow:auto"><h1>Inner</h1>${paragraphs(200)}</main><div popover id="menu">Open</div>`;
    page = await winnow.open(server.url('/inner'));
    await page.evaluate(`document.querySelectorAll('p')[120].scrollIntoView(); menu.showPopover()`);
    const reader = await openReader(winnow, page);
    expect(await reader.top('.prose')).toBeLessThan(-2000);
    await page.keyboard.press('Escape');
    await closed();
    expect(await page.$('#menu:popover-open')).not.toBeNull();
  });

  it('stays while the page rewrites its address, and closes once another page has taken its place', async () => {
    const reader = await read('/article');
    await page.evaluate(() => history.replaceState(null, '', '/second'));
    expect(await winnow.copyPage(page)).toContain('Why the tide');
    // The first change settles before the one that matters.
    await page.evaluate(() => {
      document.body.className = 'loading';
      return new Promise((resolve) => setTimeout(resolve, 600));
    });
    expect(await reader.texts('h1')).toHaveLength(1);
    await page.$eval(
      'body',
      (body, html) => {
        body.innerHTML = html;
      },
      paragraphs(3, 'Second'),
    );
    await closed();
    expect(await winnow.copyPage(page)).toContain('Second 3');
  });

  it('prints on as many sheets as the text needs', async () => {
    await read('/article');
    expect(sheetsIn(await page.pdf({ format: 'A5' }))).toBeGreaterThan(2);
  });

  it('has no axe-core violation in any theme', async () => {
    for (const path of ['/article', '/docs']) {
      const reader = await read(path);
      await expect.poll(() => reader.texts('math, .hljs-keyword')).not.toEqual([]);
      await reader.click('#query');
      await page.keyboard.type('every');
      await reader.hover('[name="matches-only"]');
      await reader.click('#appearance');
      for (const theme of ['light', 'sepia', 'dark', 'system']) {
        await reader.click(`[value="${theme}"]`);
        await expect.poll(() => reader.texts(`[data-theme="${theme}"]`)).toHaveLength(1);
        await expectAccessible(reader.root);
      }
      await reader.click('#filters');
      await reader.hover('#review');
      await expectAccessible(reader.root);
    }
  });

  // Only Chromium's protocol lists the scripts in a tab, emulates print, and counts nodes.
  describe.runIf(name === 'chromium')('as the debugger sees it', () => {
    it('loads its code only when opened, and each library only for a page that needs it', async () => {
      const loaded = async (): Promise<string[]> => {
        const session = await page.createCDPSession();
        const names = new Set<string>();
        session.on('Debugger.scriptParsed', ({ url }) =>
          names.add(/^chrome-extension:.*\/(\w+)[^/]*$/.exec(url)?.[1] ?? ''),
        );
        await session.send('Debugger.enable');
        await session.detach();
        return [...names].filter(Boolean).sort();
      };
      page = await winnow.open(server.url('/thread'));
      await winnow.copyPage(page);
      expect(await loaded()).toEqual(['core']);
      await openReader(winnow, page);
      await expect.poll(loaded).toEqual(['core', 'marks', 'reader']);
      await page.close();
      const reader = await read('/docs');
      await expect.poll(() => reader.texts('.hljs-keyword')).not.toEqual([]);
      await expect.poll(loaded).toEqual(['core', 'marks', 'reader', 'syntax']);
    });

    it('prints the text alone, dark on white, at its full length', async () => {
      await winnow.setSettings('reader', { theme: 'dark' });
      const reader = await read('/article');
      await page.emulateMediaType('print');
      expect(await page.$eval('body', (body) => getComputedStyle(body).display)).toBe('none');
      expect(await reader.style('.toolbar', 'display')).toBe('none');
      expect(await reader.style('.prose', 'color')).toBe('rgb(0, 0, 0)');
      expect(await page.evaluate(() => document.documentElement.scrollHeight > innerHeight)).toBe(true);
    });
  });
});
