import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'puppeteer-core';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { expectAccessible } from '../support/axe.ts';
import { browserNames, type Extension, launchExtension } from '../support/extension.ts';
import { pickFile } from '../support/notes/user.ts';
import { textOf } from '../support/pages.ts';
import { correct, type Overlay, openReview } from '../support/reader/overlay.ts';
import { story } from '../support/reader/pages.ts';
import { type PageServer, servePages } from '../support/server.ts';

const embedded = `<p>In the light tree, before the parts that live elsewhere, stands one more ordinary sentence.</p>
<div id="host"><template shadowrootmode="closed"><p>This sentence lives in a closed shadow root, where it reads like any other.</p></template></div>
<iframe style="width: 100%; height: 70px" srcdoc="<p style='margin: 0'>This sentence lives in a frame of the same origin, and reads like any other.</p>"></iframe>`;

const sample = (code: string) => `<div class="notranslate"><div class="highlight"><pre>${code}</pre></div></div>`;
const box = (names: string, text: string) =>
  `<div class="${names}"><p>${text}, as this sentence goes on to tell at some length.</p></div>`;

/** A manual's page, whose markup is named after the page and numbered. */
const entry = (command: string, parts: number, seeAlso: string) => `<!doctype html><title>${command}</title>
<body style="margin: 20px 200px 200px"><div id="SQL-${command}"><h1>${command}</h1>
${Array.from({ length: parts }, (_, part) => `<div id="id-1.${part}"><h2>Part ${part}</h2><p>${command} is described here in a sentence of ordinary length, and then some more.</p></div>`).join('')}
<div id="id-1.99"><h2>See Also</h2><p>${seeAlso}</p></div></div>`;

describe.each(browserNames)('site rules in %s', (name) => {
  let server: PageServer;
  let winnow: Extension;
  let page: Page;
  let site: string;

  const copy = () => winnow.copyPage(page);
  const storedRules = async () =>
    ((await winnow.evaluate(() => chrome.storage.local.get('settings.rules'))) as any)['settings.rules']?.value.sites;

  async function visit(path: string): Promise<void> {
    if (page && !page.isClosed()) await page.close();
    page = await winnow.open(server.url(path));
  }

  /** Saves the rule, and gives what the plan said. */
  async function remember(review: Overlay, { alike = false } = {}): Promise<string> {
    await review.click('#remember');
    await expect.poll(() => review.text('.plan li')).not.toBe('');
    if (alike) {
      await review.click('[name=alike]');
      await expect.poll(() => review.text('.plan li')).toContain('Drop all that matches');
    }
    const plan = await review.text('.plan li');
    await review.click('#save-rule');
    await expect.poll(() => review.text('.notice')).toContain('Remembered');
    return plan;
  }

  beforeAll(async () => {
    server = await servePages({
      '/otters': story('otters', 3),
      '/herons': story('herons', 5),
      '/manual': story(
        'kites',
        1,
        '<h2>Aside</h2><p>A digression with a sample follows.</p><div class="listing"><pre>fly(kite)</pre></div>',
      ),
      '/embedded': story('voles', 2, embedded),
      '/colours': story('colours', 1, `${sample('import colours')}<p>Then more.</p>${box('summary', 'Colours mix')}`),
      '/errors': story('errors', 1, sample('import colours') + sample('raise Error') + box('summary', 'Errors pass')),
      '/sql-drop.html': entry('DROP', 2, '<a href="/a">ALTER VIEW</a>, <a href="/c">CREATE VIEW</a>'),
      '/sql-copy.html': entry('COPY', 4, '<a href="/p">Progress reports</a>'),
      '/sql-set.html': entry('SET', 3, 'Settings that concern the planner have a chapter of their own.'),
    });
    site = new URL(server.url('/')).host;
    winnow = await launchExtension(name);
  });
  // Unlike `auto`, what `pruning` keeps does not shift when the model is trained again.
  beforeEach(() => winnow.setSettings('general', { filters: [{ type: 'pruning' }] }));
  afterEach(() => winnow.reset());
  afterAll(async () => {
    await winnow?.close();
    await server?.close();
  });

  it('keeps a drop of content to its page or its text, and shows that before saving', async () => {
    await winnow.setSettings('general', { filters: [{ type: 'none' }] });
    await visit('/colours');
    const review = await openReview(winnow, page);
    await correct(review, 'pre');
    await correct(review, '.summary p');
    await review.click('#remember');
    await expect
      .poll(() => review.text('.plan li'))
      .toMatch(/this page only.*"import colours"\n.*very text.*"Colours mix/);
    await expectAccessible(review.root);
    await page.keyboard.press('Escape');
    await expect.poll(() => review.texts('.plan')).toEqual([]);
    expect(await storedRules()).toBeUndefined();
    await remember(review);
    expect((await storedRules())[0], 'no filter was chosen').not.toHaveProperty('filters');

    await visit('/colours?utm_source=letter');
    expect(await copy()).not.toMatch(/import colours|Colours mix/);
    expect(await winnow.nextToast(page)).toMatch(
      /^Copied.*removed 2 blocks \(\d+ words\): "import colours", "Colours mix/s,
    );
    await visit('/errors');
    expect(await copy()).toMatch(/import colours.*raise Error.*Errors pass/s);
    expect(await winnow.nextToast(page)).not.toContain('rule');
  });

  it('drops furniture on every page, but not content that is marked up like it', async () => {
    await winnow.setSettings('general', { filters: [{ type: 'none' }] });
    server.routes['/one'] = story('one', 3, box('promo', 'Buy boots'));
    server.routes['/two'] = story(
      'two',
      3,
      `${box('promo', 'Buy hats')}<div class="promo">${sample('apply(code)')}</div>`,
    );
    await visit('/one');
    const review = await openReview(winnow, page);
    await correct(review, '.promo p');
    expect(await remember(review)).toContain('Drop div.promo on every page');
    await visit('/two');
    const markdown = await copy();
    expect(markdown).not.toContain('Buy hats');
    expect(markdown).toContain('apply(code)');
    expect(await winnow.nextToast(page)).toContain('"Buy hats');
  });

  it('applies a rule of the first release whole, and headlines the samples that it removes', async () => {
    const long = `<p>${'A long plea for support. '.repeat(8)}</p>`;
    server.routes['/old'] = story('old', 2, sample('a = 1') + sample('b = 2') + long);
    const drop = ['div.notranslate', `"${'A long plea for support. '.repeat(8).slice(0, 120)}…"`];
    await winnow.setSettings('rules', { sites: [{ site, filters: [{ type: 'none' }], keep: [], drop }] });
    await visit('/old');
    expect(await copy()).not.toMatch(/a = 1|b = 2|long plea/);
    expect(await winnow.nextToast(page)).toMatch(/^Partial copy: your site rule removed 2 code samples/);
  });

  it("finds a section by its heading on the site's other pages, to keep or to drop", async () => {
    await visit('/sql-copy.html');
    expect(await copy()).not.toContain('Progress reports');
    await visit('/sql-drop.html');
    let review = await openReview(winnow, page);
    await correct(review, '[href="/a"]');
    await remember(review);
    await visit('/sql-copy.html');
    expect(await copy()).toMatch(/See Also\s+\[Progress reports/);

    await winnow.setSettings('rules', { sites: [{ site, filters: [{ type: 'none' }] }] });
    await visit('/sql-drop.html');
    review = await openReview(winnow, page);
    await correct(review, '[href="/a"]', { section: true });
    await remember(review);
    await visit('/sql-copy.html');
    expect(await copy()).not.toMatch(/See Also|Progress reports/);
    await visit('/sql-set.html');
    expect(await copy()).toContain('concern the planner');
  });

  it('keeps the other rules when one cannot be read', async () => {
    const [good, unknown] = [
      { site: 'a.example', keep: [], drop: ['.x'] },
      { site: 'b.example', destination: 'gone' },
    ];
    await winnow.setSettings('rules', { sites: [good, unknown] });
    await visit('/otters');
    const review = await openReview(winnow, page);
    await correct(review, '#p20');
    await remember(review);
    await expect.poll(storedRules).toEqual([good, expect.objectContaining({ site }), unknown]);
  });

  it('reaches into closed shadow roots and frames', async () => {
    await winnow.setSettings('rules', { sites: [{ site, filters: [{ type: 'none' }] }] });
    await visit('/embedded');
    expect(await copy()).toMatch(/closed shadow root[\s\S]*in a frame/);
    const review = await openReview(winnow, page);
    await correct(review, '#host');
    await correct(review, 'iframe');
    await remember(review);
    await expect.poll(() => review.text('.success')).toContain('Remembered');
    await visit('/embedded');
    const markdown = await copy();
    expect(markdown).toContain('In the light tree');
    expect(markdown).not.toMatch(/closed shadow root|in a frame/);
  });

  it("carries corrections over to the site's other pages, and never by a paragraph's place", async () => {
    await visit('/herons');
    expect(await copy()).toMatch(/Our writers[\s\S]*The editor of herons/);
    await visit('/otters');
    let review = await openReview(winnow, page);
    await correct(review, '.aperture p', { section: true });
    await correct(review, '#p30 + p');
    await correct(review, '#p20');
    await correct(review, '.sources a', { section: true });
    await remember(review, { alike: true });
    await expect.poll(() => review.text('.success')).toContain(`Remembered for ${site}`);
    expect(await storedRules()).toMatchObject([
      {
        site,
        keep: ['ul.sources'],
        drop: [
          'div.aperture',
          expect.stringMatching(/^"Paragraph 2 about otters/),
          expect.stringMatching(/^"Our writers/),
        ],
      },
    ]);

    await visit('/herons');
    const markdown = await copy();
    expect(markdown.match(/Paragraph \d/g)).toHaveLength(5);
    expect(markdown).toContain('Data on herons');
    expect(markdown).not.toMatch(/Our writers|The editor|Terms/);

    review = await openReview(winnow, page);
    await page.hover('.aperture p');
    await expect.poll(() => review.text('.tip')).toContain('Your rule for this site');
    await correct(review, '.aperture p', { section: true });
    await remember(review);
    await expect.poll(async () => (await storedRules())[0].drop).not.toContain('div.aperture');
  });

  it("does not drop a site's code samples because a dropped section held one", async () => {
    await visit('/manual');
    const review = await openReview(winnow, page);
    await correct(review, 'h2', { section: true });
    await remember(review);
    expect(await storedRules()).toEqual([{ site, keep: [], drop: ['section "Aside" on /manual'] }]);
  });

  it("remembers the popup's filter, and gives it up with the rule", async () => {
    await visit('/otters');
    const popup = await winnow.openPopup(page);
    await expect.poll(() => popup.evaluate(`Boolean(document.querySelector('#remember'))`)).toBe(true);
    await popup.evaluate(`document.querySelector('[name="filter"][value="none"]').click()`);
    await expect.poll(() => popup.evaluate(`document.querySelector('pre').textContent`)).toContain('Terms');
    await popup.evaluate(`document.querySelector('#remember').click()`);
    await expect.poll(() => textOf(popup, '.plan li')).toBe('Use on every page: Whole page filter');
    await popup.click('#save-rule');
    await expect.poll(() => popup.evaluate(`Boolean(document.querySelector('#site-rule'))`)).toBe(true);
    await popup.close();
    expect(await winnow.copyPage(await winnow.open(server.url('/herons')))).toContain('Terms');
    await winnow.setSettings('rules', { sites: [] });
    expect(await copy()).not.toContain('Terms');
  });

  it('never lets a stale or broken rule empty a copy', async () => {
    await visit('/herons');
    const plain = await copy();
    await winnow.setSettings('rules', { sites: [{ site, keep: ['.gone'], drop: ['#renamed', 'p >> b'] }] });
    expect(await copy()).toBe(plain);
    await expect.poll(() => winnow.toast(page)).toContain('"p >> b"');
    await winnow.setSettings('rules', { sites: [{ site, keep: ['.gone'], drop: ['body'] }] });
    expect(await copy()).toBe(plain);
    await expect.poll(() => winnow.toast(page)).toContain('would leave nothing');
  });

  describe('on the options page', () => {
    const text = (selector: string) =>
      page.evaluate(`[...document.querySelectorAll('${selector}')].map((each) => each.textContent).join()`);
    const shown = (selector: string) => expect.poll(() => text(selector)).not.toBe('');
    async function click(selector: string): Promise<void> {
      await expect.poll(() => page.evaluate(`Boolean(document.querySelector('${selector}'))`)).toBe(true);
      await page.evaluate(`document.querySelector('${selector}').click()`);
    }
    const fill = (field: string, value: string) =>
      page.evaluate(`{
        const input = document.querySelector('[name="${field}"]');
        input.value = ${JSON.stringify(value)};
        input.dispatchEvent(new Event('input'));
      }`);
    const pick = (content: string) => pickFile(page, content);

    it('adds, edits and deletes rules, and names an invalid selector', async () => {
      page = await winnow.openPage('options', '#rules');
      await click('#add-rule');
      await shown('form');
      await fill('site', 'https://www.Example.com/docs/');
      await fill('drop', '.promo\n\ndiv:frist-child');
      await click('[type="submit"]');
      await expect.poll(() => text('.fault')).toBe('"div:frist-child" is not a valid CSS selector.');
      expect(await storedRules()).toBeUndefined();
      await expectAccessible(page);
      await fill('drop', '.promo\n“Share this”');
      await click('[type="submit"]');
      await expect
        .poll(storedRules)
        .toEqual([{ site: 'example.com/docs', keep: [], drop: ['.promo', '"Share this"'] }]);

      await click('[aria-label^="Edit the rule"]');
      await shown('form');
      await fill('site', '*.example.com');
      await click('[type="submit"]');
      await expect.poll(() => text('.rules h3')).toBe('*.example.com');
      await click('[aria-label^="Delete the rule"]');
      await expect.poll(storedRules).toEqual([]);
      await click('.undo');
      await expect.poll(storedRules).toHaveLength(1);
    });

    it('keeps an edit through a change of section, and what was saved meanwhile', async () => {
      await winnow.setSettings('rules', { sites: [{ site: 'example.com', drop: ['.a', '.b'] }] });
      page = await winnow.openPage('options', '#rules');
      await click('[aria-label^="Edit the rule"]');
      await shown('form');
      await fill('drop', '.b\n.typed');
      await click('[href="#general"]');
      await shown('.shortcuts');
      const meanwhile = { site: 'example.com', filters: [{ type: 'none' }], keep: ['.k'], drop: ['.a', '.b', '.new'] };
      await winnow.setSettings('rules', { sites: [meanwhile] });
      await click('[href="#rules"]');
      await click('[type="submit"]');
      await expect.poll(storedRules).toEqual([{ ...meanwhile, drop: ['.b', '.typed', '.new'] }]);
    });

    it('exports all settings without keys, imports them, and refuses a faulty file', async () => {
      const rule = { site: 'example.com', keep: ['.a'], drop: [] };
      await winnow.setSettings('rules', { sites: [rule] });
      page = await winnow.openPage('options', '#rules');
      await page.evaluate(`new Promise((resolve) => {
        const opening = indexedDB.open('winnow-secrets');
        opening.onupgradeneeded = () => opening.result.createObjectStore('secrets');
        opening.onsuccess = () => {
          const store = opening.result.transaction('secrets', 'readwrite').objectStore('secrets');
          store.put({ version: 1, value: 'a-secret-key', origin: 'https://example.com' }, 'key').onsuccess = () => resolve();
        };
      })`);
      await click('#export');
      const path = join(winnow.downloads, 'winnow-settings.json');
      await expect.poll(() => existsSync(path) && readFileSync(path, 'utf8')).toMatch(/}\n$/);
      const exported = readFileSync(path, 'utf8');
      expect(exported).not.toContain('a-secret-key');
      expect(JSON.parse(exported)).toMatchObject({ version: 1, general: {}, reader: {}, rules: { sites: [rule] } });

      const unreadable = [{ site: 'b.example', destination: 'gone' }];
      await winnow.setSettings('rules', { sites: unreadable });
      await pick(exported.replace('".a"', '".a >"'));
      await expect.poll(() => text('.error')).toMatch(/example\.com.*"\.a >" is not a valid CSS selector/);
      expect(await storedRules()).toEqual(unreadable);
      await pick(exported);
      await expect.poll(storedRules).toEqual([rule]);
      await click('.undo');
      await expect.poll(storedRules).toEqual(unreadable);
    });
  });
});
