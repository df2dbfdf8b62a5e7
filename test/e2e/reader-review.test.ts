import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'puppeteer-core';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { Overlay, openReview } from '../reader/overlay.ts';
import { expectAccessible } from '../support/axe.ts';
import { browserNames, type Extension, launchExtension } from '../support/extension.ts';
import { textOf } from '../support/pages.ts';
import { type PageServer, servePages } from '../support/server.ts';

const prose = (topic: string, count: number): string =>
  Array.from(
    { length: count },
    (_, index) =>
      `<p id="p${index + 1}0">Paragraph ${index + 1} about ${topic} goes on for long enough, with a clause or two, to be taken for the running text of a story.</p>`,
  ).join('');

const story = (
  topic: string,
  paragraphs: number,
  extra = '',
): string => `<!doctype html><html lang="en"><title>${topic}</title>
<body style="margin: 20px 200px 200px"><nav><ul><li><a href="/home">Home</a><li><a href="/shop">Shop</a></ul></nav>
<main><article><h1>${topic}</h1>${prose(topic, paragraphs)}
<p>Our writers are paid by our readers, and we thank every one of them for keeping this paper alive.</p>
<div class="mt-4 aperture x9f3k"><p>The editor of ${topic} has a great deal more to say on this, and says it at length in her column.</p>
<p>She has written about ${topic} for many years, and nobody has yet found a way to make her stop.</p></div>
<p id="p990">The last word on ${topic} is that there is always more to learn, for anyone who cares to look.</p>${extra}</article></main>
<footer><ul class="sources"><li><a href="/source">Source on ${topic}</a><li><a href="/data">Data on ${topic}</a></ul>
<p><a href="/terms">Terms</a></p></footer>`;

const embedded = `<p>In the light tree, before the parts that live elsewhere, stands one more ordinary sentence.</p>
<div id="host"><template shadowrootmode="closed"><p>This sentence lives in a closed shadow root, where it reads like any other.</p></template></div>
<iframe style="width: 100%; height: 70px" srcdoc="<p style='margin: 0'>This sentence lives in a frame of the same origin, and reads like any other.</p>"></iframe>`;

describe.each(browserNames)('review mode and site rules in %s', (name) => {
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

  /** Clicks the start of an element's text, and waits for the copy to change. */
  async function correct(review: Overlay, selector: string, { section = false } = {}): Promise<void> {
    const before = await review.text('#size');
    if (section) await page.keyboard.down('Shift');
    await page.click(selector, { offset: { x: 20, y: 14 } });
    if (section) await page.keyboard.up('Shift');
    await expect.poll(() => review.text('#size')).not.toBe(before);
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

  it('shows what is kept and why, and the copy, preview and reader follow a click', async () => {
    await visit('/otters');
    const body = () => page.evaluate(() => document.body.outerHTML);
    const before = await body();
    const review = await openReview(winnow, page);
    const isDimmed = (selector: string) =>
      page.$eval(selector, (element) =>
        document.getAnimations().some(({ effect }) => (effect as KeyframeEffect).target!.contains(element)),
      );
    expect(await page.evaluate(() => CSS.highlights.get('winnow-review-kept')!.size)).toBeGreaterThan(5);
    expect(await page.$eval('nav', (nav) => getComputedStyle(nav).opacity)).toBe('0.4');
    await page.hover('nav a');
    await expect.poll(() => review.text('.tip')).toMatch(/^Dropped \w+.*Click to keep/);
    await page.hover('#p20');
    await expect.poll(() => review.text('.tip')).toMatch(/^Kept Main content/);
    await expectAccessible(review.root);

    await correct(review, '#p20');
    expect(await review.text('.tip')).toMatch(/^Dropped Your correction/);
    expect(await isDimmed('#p20')).toBe(true);
    await correct(review, '.sources a', { section: true });
    expect(page.url(), 'the link is not followed').toBe(server.url('/otters'));
    const markdown = await winnow.copied(() => review.click('#copy'));
    expect(markdown).toContain('Data on otters');
    expect(markdown).not.toContain('Paragraph 2');

    await review.click('#reader');
    const reader = await Overlay.of(winnow, page, 'reader');
    expect(await reader.text('.prose')).toContain('Data on otters');
    expect(await reader.text('.prose')).not.toContain('Paragraph 2');
    await page.keyboard.press('Escape');
    await expect.poll(() => page.$('[data-winnow="reader"], [data-winnow="review"]')).toBeNull();
    expect(await page.evaluate(() => document.getAnimations().length + CSS.highlights.size)).toBe(0);
    expect(await body()).toBe(before);

    const popup = await winnow.openPopup(page);
    const preview = () => popup.evaluate(`document.querySelector('pre')?.textContent`);
    await expect.poll(preview).toContain('Data on otters');
    expect(await preview()).not.toContain('Paragraph 2');
    await popup.close();
  });

  it('works from the keyboard alone, with undo', async () => {
    await visit('/otters');
    const review = await openReview(winnow, page);
    const size = await review.text('#size');
    await page.keyboard.press('ArrowDown');
    await expect.poll(() => review.text('.unseen')).toMatch(/^Dropped.*Home$/);
    await page.keyboard.press('ArrowRight');
    await expect.poll(() => review.text('.tip')).toContain('Enter to keep these 2 blocks');
    await page.keyboard.press('Enter');
    await expect.poll(() => review.text('#size')).not.toBe(size);
    expect(await copy()).toMatch(/Home[\s\S]*Shop/);
    await page.keyboard.down('Control');
    await page.keyboard.press('z');
    await page.keyboard.up('Control');
    await expect.poll(() => review.text('#size')).toBe(size);
    await page.keyboard.press('Escape');
    await expect.poll(() => page.$('[data-winnow="review"]')).toBeNull();
  });

  it('follows a block whose numbers change, and one that a style reveals', async () => {
    server.routes['/timed'] = story(
      'hares',
      3,
      '<p id="late" style="display:none">A late report on hares has come in, and is long enough to count as part of the story.</p>',
    );
    await visit('/timed');
    const review = await openReview(winnow, page);
    await correct(review, '#p20');
    const before = await review.text('#size');
    await page.$eval('#late', (late) => late.removeAttribute('style'));
    await expect.poll(() => review.text('#size')).not.toBe(before);
    await page.$eval('#p20', (dropped) => dropped.replaceChildren(dropped.textContent!.replace('2', '77')));
    expect(await copy()).not.toContain('Paragraph 77');
  });

  it('neither narrows to a selection, nor corrects one', async () => {
    await visit('/otters');
    const review = await openReview(winnow, page);
    await correct(review, '#p20');
    const select = () => page.evaluate(`getSelection().setBaseAndExtent(p10, 0, p20, 1)`);
    await select();
    const popup = await winnow.openPopup(page);
    await expect.poll(() => textOf(popup, '#preview')).toContain('Paragraph 3');
    await popup.close();
    await page.bringToFront();
    await review.click('#close');
    await select();
    const again = await winnow.openPopup(page);
    await expect.poll(() => textOf(again, '#preview')).toMatch(/Paragraph 1.*Paragraph 2[^3]*$/s);
  });

  it('keeps the other rules when one cannot be read', async () => {
    const [good, unknown] = [
      { site: 'a.example', keep: [], drop: ['.x'] },
      { site: 'b.example', destination: 'gone' },
    ];
    await winnow.setSettings('rules', { sites: [good, unknown] });
    await visit('/otters');
    const review = await openReview(winnow, page);
    await review.click('#remember');
    await expect.poll(storedRules).toEqual([good, expect.objectContaining({ site }), unknown]);
  });

  it('reaches into closed shadow roots and frames', async () => {
    await winnow.setSettings('rules', { sites: [{ site, filters: [{ type: 'none' }] }] });
    await visit('/embedded');
    expect(await copy()).toMatch(/closed shadow root[\s\S]*in a frame/);
    const review = await openReview(winnow, page);
    await correct(review, '#host');
    await correct(review, 'iframe');
    await review.click('#remember');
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
    await review.click('#remember');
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
    await review.click('#remember');
    await expect.poll(async () => (await storedRules())[0].drop).not.toContain('div.aperture');
  });

  it("does not drop a site's code samples because a dropped section held one", async () => {
    await visit('/manual');
    const review = await openReview(winnow, page);
    await correct(review, 'h2', { section: true });
    await review.click('#remember');
    await expect
      .poll(storedRules)
      .toMatchObject([{ drop: ['"Aside"', '"A digression with a sample follows."', '"fly(kite)"'] }]);
  });

  it("remembers the popup's filter", async () => {
    await visit('/otters');
    const popup = await winnow.openPopup(page);
    await expect.poll(() => popup.evaluate(`Boolean(document.querySelector('#remember'))`)).toBe(true);
    await popup.evaluate(`document.querySelector('[name="filter"][value="none"]').click()`);
    await expect.poll(() => popup.evaluate(`document.querySelector('pre').textContent`)).toContain('Terms');
    await popup.evaluate(`document.querySelector('#remember').click()`);
    await expect.poll(() => popup.evaluate(`Boolean(document.querySelector('#site-rule'))`)).toBe(true);
    await popup.close();
    await visit('/herons');
    expect(await copy()).toContain('Terms');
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
    const pick = (content: string) =>
      page.evaluate(`{
        const [input, transfer] = [document.querySelector('[type="file"]'), new DataTransfer()];
        transfer.items.add(new File([${JSON.stringify(content)}], 'mine.json'));
        input.files = transfer.files;
        input.dispatchEvent(new Event('change'));
      }`);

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

  it.each(['light', 'dark'])('has no axe-core violation in the popup or the options, in %s', async (scheme) => {
    const check = async (subject: Page): Promise<void> => {
      await subject.evaluate(
        `for (const each of [document.documentElement, ...document.querySelectorAll('[data-theme="system"]')]) each.style.colorScheme = '${scheme}'`,
      );
      await expectAccessible(subject);
    };
    await winnow.setSettings('rules', { sites: [{ site, drop: ['.aperture'] }] });
    await visit('/otters');
    const popup = await winnow.openPopup(page);
    await expect.poll(() => popup.evaluate(`Boolean(document.querySelector('#site-rule'))`)).toBe(true);
    await check(popup);
    await popup.close();
    const options = await winnow.openPage('options');
    for (const section of ['general', 'reader', 'notes', 'models', 'rules']) {
      await options.evaluate(`location.hash = '${section}'`);
      const isDrawn = `Boolean(document.querySelector('[aria-current][href="#${section}"]') && document.querySelector('.card'))`;
      await expect.poll(() => options.evaluate(isDrawn)).toBe(true);
      await check(options);
    }
    await options.close();
  });
});
