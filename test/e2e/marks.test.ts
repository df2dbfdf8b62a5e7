import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'puppeteer-core';
import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { virtualList } from '../dom/live/virtual-list.ts';
import { browserNames, type Extension, launchExtension } from '../support/extension.ts';
import { until } from '../support/host.ts';
import { article, setHtml } from '../support/pages.ts';
import { Overlay, openReader } from '../support/reader/overlay.ts';
import { type PageServer, servePages } from '../support/server.ts';

const extra = `
  <p id="sieve">A <b>coarse sieve</b> comes first, and then <a href="/fine">a fine one</a> takes out the grit.</p>
  <pre><code class="language-js">const sacks = 40;\nweigh(sacks);\nstore(sacks);</code></pre>
  <table><tr><th>Grain</th><th>Days</th></tr><tr><td>Spelt</td><td>nine or ten</td></tr><tr><td>Rye</td><td>six</td></tr></table>
  <figure><img src="/fan.svg" alt="A winnowing fan" width="240" height="90"></figure>`;
const mill = article('Mill', extra);
const picture =
  '<svg xmlns="http://www.w3.org/2000/svg" width="240" height="90"><rect width="240" height="90" fill="tan"/></svg>';

/** Selects from the start of one text to the end of another. */
function selectIn(root: any, from: string, to: string): void {
  const walker = document.createTreeWalker(root.querySelector('article'), NodeFilter.SHOW_TEXT);
  const nodes: Text[] = [];
  while (walker.nextNode()) nodes.push(walker.currentNode as Text);
  const [first, last] = [from, to].map((text) => nodes.find(({ data }) => data.includes(text))!);
  getSelection()!.setBaseAndExtent(first, first.data.indexOf(from), last, last.data.indexOf(to) + to.length);
}

describe.each(browserNames)('marks in %s', (name) => {
  let server: PageServer;
  let winnow: Extension;
  let page: Page;
  let pages = 0;
  let path: string;

  const select = async (from: string, to = from) => (await page.$('html'))!.evaluate(selectIn, from, to);
  const bar = async () => new Overlay(page, await until('the bar', () => winnow.overlay(page, 'marks')));

  /** The painted text by colour. */
  const painted = (prefix = 'winnow-marks-'): Promise<Record<string, string>> =>
    page.evaluate((start) => {
      const text = (range: any) => range.startContainer.data.slice(range.startOffset, range.endOffset);
      const layers = [...CSS.highlights].filter(([key, ranges]) => key.startsWith(start) && ranges.size > 0);
      return Object.fromEntries(
        layers.map(([key, ranges]) => [key.slice(start.length), [...ranges].map(text).join('')]),
      );
    }, prefix);

  async function open(html = mill, address = server.url): Promise<void> {
    path = `/page-${++pages}`;
    server.routes[path] = html;
    page = await winnow.open(address(path));
  }

  async function mark(from: string, to = from, action = 'yellow'): Promise<void> {
    await select(from, to);
    await winnow.clickMenu(page, `mark-${action}`);
    await until('the mark', () => page.evaluate('getSelection().isCollapsed'));
  }

  async function typeComment(text: string): Promise<void> {
    const { root } = await bar();
    await until('the field', () =>
      root.evaluate((own) => own.querySelector('iframe')?.contentDocument?.activeElement?.localName === 'textarea'),
    );
    await page.keyboard.type(text);
    await screenshot(page, 'comment');
    await page.keyboard.press('Enter');
  }

  async function pointAt(text: string, within?: Overlay): Promise<{ left: number; right: number; y: number }> {
    await (within ? within.root.evaluate(selectIn, text, text) : select(text));
    const root: any = within?.root ?? (await page.$('html'));
    return root.evaluate((own: any) => {
      const { left, right, top, height } = (own.getSelection?.() ?? getSelection()).getRangeAt(0).getClientRects()[0];
      getSelection()!.removeAllRanges();
      return { left, right, y: top + height / 2 };
    });
  }

  async function drag(text: string, within?: Overlay): Promise<void> {
    const { left, right, y } = await pointAt(text, within);
    await page.mouse.move(left + 1, y);
    await page.mouse.down();
    await page.mouse.move(right - 1, y, { steps: 3 });
    await page.mouse.up();
  }

  async function click(text: string): Promise<void> {
    const { left, y } = await pointAt(text);
    await page.mouse.click(left + 8, y);
  }

  async function copyFromPopup(output: string): Promise<string> {
    const popup = await winnow.openPopup(page);
    await (await popup.waitForSelector('[name="marks-output"]'))!.select(output);
    await screenshot(popup, `popup-${output}`);
    const copy = await winnow.copied(() => popup.click('#copy'));
    await popup.close();
    await page.bringToFront();
    return copy;
  }

  /** WINNOW_SCREENSHOTS names a folder for pictures of each screen. */
  async function screenshot(of: Page, title: string): Promise<void> {
    const folder = process.env.WINNOW_SCREENSHOTS;
    for (const value of folder && name === 'chromium' ? ['dark', 'light'] : []) {
      await of.emulateMediaFeatures([{ name: 'prefers-color-scheme', value }]);
      await of.screenshot({ path: join(folder!, `${title}-${value}.png`) });
    }
  }

  beforeAll(async () => {
    server = await servePages({ '/fan.svg': { body: picture, headers: { 'content-type': 'image/svg+xml' } } });
    winnow = await launchExtension(name, { privateWindows: true, grant: { origins: ['http://plain.test/*'] } });
  });
  afterEach(() => winnow.reset());
  afterAll(() => Promise.all([winnow?.close(), server?.close()]));

  it('marks, recolours and removes from the menu, with Undo, and leaves the DOM alone', async () => {
    await open();
    const before = await page.content();
    await mark('coarse sieve', 'a fine');
    await expect.poll(painted).toEqual({ yellow: 'coarse sieve comes first, and then a fine' });
    await mark('comes first', 'comes first', 'blue');
    await expect.poll(painted).toEqual({ blue: 'coarse sieve comes first, and then a fine' });
    expect(await page.content()).toBe(before);
    await select('first');
    await winnow.clickMenu(page, 'mark-remove');
    await expect.poll(painted).toEqual({});
    await new Overlay(page, await until('Undo', () => winnow.overlay(page, 'toast'))).click('.action');
    await expect.poll(painted).toHaveProperty('blue');
  });

  it('works by mouse and keyboard, and shows the page no comment', async () => {
    await open();
    await page.evaluate(`window.heard = ''; for (const type of ['keydown', 'keyup', 'input', 'beforeinput'])
      addEventListener(type, (event) => { heard += event.data ?? event.key; }, true)`);
    await select('damp husks');
    const popup = await winnow.openPopup(page);
    await popup.waitForSelector('#mark');
    await screenshot(popup, 'popup-selection');
    await popup.evaluate(`document.dispatchEvent(new KeyboardEvent('keydown', { code: 'KeyM', altKey: true }))`);
    await expect.poll(painted).toEqual({ yellow: 'damp husks' });
    await bar();
    await page.bringToFront();
    await page.keyboard.press('2');
    await expect.poll(painted).toEqual({ green: 'damp husks' });
    await page.keyboard.press('c');
    await typeComment('quiz');
    await expect.poll(painted).toEqual({ 'green-comment': 'damp husks' });
    expect(await page.evaluate('heard')).not.toMatch(/[quiz]/);
    expect(await page.content()).not.toContain('quiz');

    await drag('gentle breeze');
    await bar();
    await screenshot(page, 'bar');
    await (await bar()).click('#pink');
    await expect.poll(painted).toHaveProperty('pink', 'gentle breeze');
    await click('damp husks');
    const shown = await bar();
    await expect
      .poll(() =>
        shown.root.evaluate((root) => root.querySelector('iframe')?.contentDocument?.querySelector('textarea')?.value),
      )
      .toBe('quiz');
    expect(await page.evaluate(`frames.length > 0 || find('quiz', false, false, true, false, true)`)).toBe(false);
    await shown.click('#remove');
    await expect.poll(painted).toEqual({ pink: 'gentle breeze' });

    await select('whole kernels');
    await page.keyboard.down('Alt');
    await page.keyboard.press('m');
    await page.keyboard.up('Alt');
    await expect.poll(painted).toEqual({ pink: 'gentle breezewhole kernels' });
    await bar();
    await page.keyboard.press('Delete');
    await expect.poll(painted).toEqual({ pink: 'gentle breeze' });
  });

  it('copies marks across blocks, in code and in cells, inline or alone, and a plain copy has none', async () => {
    await open();
    const plain = await winnow.copyPage(page);
    await mark('builds up', 'coarse sieve', 'comment');
    await typeComment('See *both* <b>');
    await mark('weigh(sacks)');
    await mark('nine or ten');
    expect(await winnow.copyPage(page)).toBe(plain);
    const note = '[^1]: See \\*both\\* \\<b>\n';
    expect(await copyFromPopup('only')).toBe(
      `# Mill\n\nSource: <${page.url()}>\n\nbuilds up below.\n\nA **coarse sieve**[^1]\n\n\`\`\`js\nweigh(sacks)\n\`\`\`\n\n` +
        `| Grain | Days |\n| --- | --- |\n| Spelt | ==nine or ten== |\n\n${note}`,
    );
    const inline = plain
      .replace('builds up below.', '==$&==')
      .replace('A **coarse sieve**', '==$&==[^1]')
      .replace('store(sacks);\n```', '$&\n\n==`weigh(sacks)`==')
      .replace('nine or ten', '==$&==');
    expect(await copyFromPopup('inline')).toBe(`${inline}\n${note}`);
    await select('the heap', 'builds');
    const popup = await winnow.openPopup(page);
    await expect
      .poll(() => popup.evaluate(`document.querySelector('#preview')?.textContent`))
      .toContain('the heap that ==builds==[^1]');
  });

  it('finds marks again on a changed page when next called, and lists one that is gone', async () => {
    await open();
    await mark('carries it well clear of the heap');
    await mark('grind them to order', 'grind them to order', 'comment');
    await typeComment('Ask the miller');
    await expect.poll(painted).toHaveProperty('yellow-comment');
    server.routes[path] = mill
      .replace('<main>', '<p>Sale! Our bakers grind them to order.</p><main>')
      .replace('it well clear', 'it <i>far</i> clear')
      .replace(/<p>Mill flour.*/, '');
    page = await winnow.open(server.url(`${path}?utm_source=mail#top`));
    expect(await painted()).toEqual({});
    await winnow.copyPage(page);
    await expect.poll(painted).toEqual({ yellow: 'carries it far clear of the heap' });
    expect(await copyFromPopup('only')).toContain(
      '## Marks not found on the page\n\n> grind them to order[^1]\n\n[^1]: Ask the miller',
    );

    const popup = await winnow.openPopup(page);
    await (await popup.waitForSelector('#marks'))!.click();
    const lost = (await popup.waitForSelector('.mark-card.no'))!;
    await screenshot(popup, 'popup-list');
    expect(await lost.evaluate((card) => card.textContent + card.querySelector('textarea')!.value)).toMatch(
      /Not found.*grind them to order.*Ask the miller/,
    );
    await popup.click('.mark-card.whole [aria-label="Blue"]');
    await expect.poll(painted).toHaveProperty('blue');
  });

  it('shows marks on load on a granted site, and follows a page that draws itself anew', async () => {
    await open(mill, server.plainUrl);
    await mark('gentle breeze');
    await page.reload();
    await expect.poll(painted).toEqual({ yellow: 'gentle breeze' });
    await page.bringToFront();
    await setHtml(page, 'article', '<p>Mill chaff is light, so even a <b>gentle</b> breeze carries it well clear.</p>');
    await until('new paint', () =>
      page.evaluate(`[...CSS.highlights.get('winnow-marks-yellow')][0].startContainer.parentNode?.localName === 'b'`),
    );
    await page.evaluate(`history.pushState(null, '', '/elsewhere'); document.body.append(' ')`);
    await expect.poll(painted).toEqual({});
  });

  it('shares marks between the page and the reader, where a picture and matches can be marked', async () => {
    await open();
    await mark('store(sacks)', 'store(sacks)', 'blue');
    const reader = await openReader(winnow, page);
    const inReader = () => painted('winnow-reader-marks-');
    await expect.poll(inReader).toEqual({ blue: 'store(sacks)' });
    await drag('for a week', reader);
    await (await bar()).click('#comment');
    await typeComment('a/b');
    await expect.poll(inReader).toHaveProperty('blue-comment', 'for a week');
    await reader.click('.prose img');
    await (await bar()).click('#green');
    await expect.poll(() => page.$eval('img', (image) => getComputedStyle(image).outlineStyle)).toBe('solid');
    await reader.click('#query');
    await page.keyboard.type('flour');
    await reader.click('#mark-matches');
    await expect.poll(inReader).toHaveProperty('green', expect.stringMatching(/^Mill flour .* to order\.$/));
    await reader.click('#marks');
    await (await reader.root.$('[name="marks-output"]'))!.select('only');
    await screenshot(page, 'reader');
    const copy = await winnow.copied(() => reader.click('#copy'));
    expect(copy).toMatch(
      /for a week\[\^1\]\n\n```js\nstore\(sacks\)\n```\n\n!\[A winnowing fan\]\(.*\)\n\nMill flour.*\n\n\[\^1\]: a\/b\n$/,
    );
    await reader.click('#close');
    expect(await painted()).toHaveProperty('blue-comment', 'for a week');
  });

  it("marks a search's matches with one press", async () => {
    await open();
    const popup = await winnow.openPopup(page);
    await popup.type('#query', 'sieve');
    await (await popup.waitForSelector('#mark'))!.click();
    await expect
      .poll(painted)
      .toEqual({ yellow: 'A coarse sieve comes first, and then a fine one takes out the grit.' });
    await popup.waitForSelector('#marks');
  });

  it('gives a template the marks, meta tags and schema.org values', async () => {
    const head = `<meta property="og:section" content="Farm *life*"><script type="application/ld+json">
      {"@type":"Article","author":[{"name":"Ada"},{"name":"Bo"}]}</script></head>`;
    const body = '{{meta:og:section}} by {{schema:@Article:author.name}}\n\n{{marks}}';
    await winnow.setSettings('notes', {
      templates: [{ name: 'Marks', fileName: '{{title}}', folder: '', frontMatter: false, properties: '', body }],
    });
    await open(mill.replace('</head>', head));
    await mark('gentle breeze');
    await winnow.press(page, 'send-to-notes');
    const note = await until('the note', () => readFileSync(join(winnow.downloads, 'Mill.md'), 'utf8'));
    expect(note).toBe('Farm \\*life\\* by Ada, Bo\n\ngentle breeze\n');
  });

  it('marks a picture by the address that the menu gives, and refuses a script the marks of another page', async () => {
    await open(mill, server.plainUrl);
    await mark('gentle breeze');
    const answer = await winnow.evaluate(
      async (url, picture) => {
        const { id } = (await chrome.tabs.query({})).find((tab) => tab.url === url)!;
        await chrome.tabs.sendMessage(id!, {
          to: 'tab',
          feature: 'marks',
          call: 'act',
          input: { action: 'pink', picture },
        });
        const func = () =>
          chrome.runtime.sendMessage({
            to: 'worker',
            feature: 'marks',
            call: 'load',
            input: `${location.origin}/other`,
          });
        return (await chrome.scripting.executeScript({ target: { tabId: id! }, func }))[0]?.result;
      },
      page.url(),
      server.plainUrl('/fan.svg'),
    );
    expect(answer.problem.code).toBe('forbidden');
    expect(await page.$eval('img', (image) => getComputedStyle(image).outlineColor)).toBe('rgb(255, 188, 217)');
  });

  it('paints a mark in a list that draws only the rows on screen whenever its row is there', async () => {
    const texts = Array.from(
      { length: 120 },
      (_, row) => `Row ${row} of the ledger holds sack ${(row * 7919) % 1000}.`,
    );
    await open(
      `<!doctype html><article>${virtualList({ texts, heights: texts.map(() => 40), layout: 'placed' })}</article>`,
      server.plainUrl,
    );
    await select('Row 2 of the ledger');
    await winnow.evaluate(async (url) => {
      const target = { tabId: (await chrome.tabs.query({})).find((tab) => tab.url === url)!.id! };
      await chrome.scripting.executeScript({ target, files: ['/src/extension/content/entries/core.js'] });
      await chrome.tabs.sendMessage(target.tabId, {
        to: 'tab',
        feature: 'marks',
        call: 'act',
        input: { action: 'yellow' },
      });
    }, page.url());
    await page.bringToFront();
    expect(await painted()).toEqual({ yellow: 'Row 2 of the ledger' });
    await page.evaluate('box.scrollTop = 3000');
    await expect.poll(painted).toEqual({});
    await page.evaluate('box.scrollTop = 0');
    await expect.poll(painted).toEqual({ yellow: 'Row 2 of the ledger' });
  });

  it("keeps a private window's marks in the tab, and shows it no others", async () => {
    await open();
    await mark('gentle breeze');
    const usual = page;
    page = await winnow.openPrivate(`${usual.url()}#private`);
    await mark('damp husks');
    await expect.poll(painted).toEqual({ yellow: 'damp husks' });
    expect(await winnow.nextToast(page)).toContain('private window');
    page = usual;
    expect(await copyFromPopup('only')).toMatch(/>\n\ngentle breeze\n$/);
  });
});
