import type { Page } from 'puppeteer-core';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { expectAccessible } from '../support/axe.ts';
import { browserNames, type Extension, launchExtension } from '../support/extension.ts';
import { textOf } from '../support/pages.ts';
import { correct, Overlay, openReview } from '../support/reader/overlay.ts';
import { story } from '../support/reader/pages.ts';
import { type PageServer, servePages } from '../support/server.ts';

describe.each(browserNames)('review mode in %s', (name) => {
  let server: PageServer;
  let winnow: Extension;
  let page: Page;
  let site: string;

  const copy = () => winnow.copyPage(page);

  async function visit(path: string): Promise<void> {
    if (page && !page.isClosed()) await page.close();
    page = await winnow.open(server.url(path));
  }

  beforeAll(async () => {
    server = await servePages({
      '/otters': story('otters', 3),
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

  it('copies the title just when it shows as kept', async () => {
    await visit('/otters');
    const review = await openReview(winnow, page);
    await page.hover('h1');
    await expect.poll(() => review.text('.tip')).toMatch(/^Kept/);
    await correct(review, 'h1');
    expect(await review.text('.tip')).toMatch(/^Dropped/);
    expect(await copy()).toMatch(/^Paragraph 1/);
    await correct(review, 'h1');
    expect(await copy()).toMatch(/^# otters/);

    await winnow.setSettings('general', { filters: [{ type: 'pruning', minWords: 5 }] });
    server.routes['/apart'] = story('mink', 3).replace('<h1>mink</h1>', '').replace('<nav>', '<nav><h1>mink</h1>');
    await visit('/apart');
    const again = await openReview(winnow, page);
    await page.hover('h1');
    await expect.poll(() => again.text('.tip')).toMatch(/^Kept/);
    expect(await copy()).toMatch(/^# mink/);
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
