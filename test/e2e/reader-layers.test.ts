import type { Page } from 'puppeteer-core';
import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { browserNames, type Extension, launchExtension } from '../support/extension.ts';
import { until } from '../support/host.ts';
import { article, paragraphs } from '../support/pages.ts';
import { correct, Overlay, openReader, openReview } from '../support/reader/overlay.ts';
import { type PageServer, servePages } from '../support/server.ts';

const dialog = `<dialog id="notice" onclick="this.close()"><p>The barge leaves at noon, and takes on sacks until then.</p></dialog>`;

describe.each(browserNames)('the reader, the bars and the toast together in %s', (name) => {
  let server: PageServer;
  let winnow: Extension;
  let page: Page;

  const showing = (): Promise<string[]> =>
    page.$$eval('[data-winnow]', (hosts) => hosts.map((host) => host.getAttribute('data-winnow')!).sort());
  const overlay = async (which: string) => new Overlay(page, await until(which, () => winnow.overlay(page, which)));
  const rectOf = (where: Overlay, selector: string): Promise<DOMRect> =>
    where.root.$eval(selector, (element) => element.getBoundingClientRect().toJSON());

  async function search(query: string): Promise<Overlay> {
    const popup = await winnow.openPopup(page);
    await popup.type('#query', query);
    const bar = await overlay('matches');
    await expect.poll(() => bar.text('.query')).toBe(query);
    await popup.close();
    await page.bringToFront();
    return bar;
  }

  async function escapeLeaves(...left: string[]): Promise<void> {
    await page.keyboard.press('Escape');
    await expect.poll(showing).toEqual(left);
  }

  beforeAll(async () => {
    server = await servePages({
      '/short': article('Short', paragraphs(30) + dialog),
      '/medium': article('Medium', paragraphs(300)),
      '/long': article('Long', paragraphs(2000)),
    });
    winnow = await launchExtension(name);
  });
  afterEach(() => winnow.reset());
  afterAll(() => Promise.all([winnow?.close(), server?.close()]));

  it.each(['/medium', '/long'])('keeps the reading place in %s as the text is set anew', async (path) => {
    page = await winnow.open(server.url(path));
    const reader = await openReader(winnow, page);
    const top = (scroll = false) =>
      reader.root.evaluate(async (root, jump) => {
        const line = root.querySelectorAll('.prose p')[250]!;
        if (jump) line.scrollIntoView();
        for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);
        return line.getBoundingClientRect().top;
      }, scroll);
    const before = await top(true);
    await reader.click('#appearance');
    for (const [slider, key] of [
      ['sizePx', 'End'],
      ['widthEm', 'Home'],
      ['lineHeight', 'End'],
      ['sizePx', 'Home'],
    ] as const) {
      await reader.root.$eval(`[name=${slider}]`, (input) => (input as HTMLElement).focus());
      await page.keyboard.press(key);
      expect(Math.abs((await top()) - before), `${slider} ${key}`).toBeLessThan(80);
    }
  });

  it('gives Escape to one thing at a time, from the top', async () => {
    await winnow.setSettings('general', { maxTokens: 100 });
    page = await winnow.open(server.url('/short'));
    await search('chaff');
    const reader = await openReader(winnow, page);
    await reader.click('#copy');
    expect(await winnow.nextToast(page), "the reader's own Copy").toMatch(/^Partial copy/);
    await reader.click('#appearance');
    await escapeLeaves('reader');
    expect(await reader.texts('.panel')).toHaveLength(1);
    await page.keyboard.press('Escape');
    await expect.poll(() => reader.texts('.panel')).toEqual([]);
    expect(await reader.text('#match-count')).toBe('1 match');
    await page.keyboard.press('Escape');
    await expect.poll(() => reader.text('#match-count')).toBe('');
    await escapeLeaves();
  });

  it("works the bars and the toast under a page's modal dialog, and leaves that open", async () => {
    page = await winnow.open(server.url('/short'));
    const markup = () => page.evaluate('document.body.outerHTML');
    const isOpen = () => page.evaluate('notice.open');
    const before = await markup();
    const bar = await search('chaff');
    await page.evaluate('notice.showModal()');
    expect(await winnow.copied(() => bar.click('.primary'))).toContain('chaff is light');
    await winnow.nextToast(page);
    await (await overlay('toast')).click('.dismiss');
    await expect.poll(showing).toEqual(['matches']);
    await page.evaluate('notice.close()');
    await bar.click('[aria-label^=Next]');
    await expect.poll(() => bar.text('.count')).toBe('1 of 1');
    await page.evaluate('notice.showModal()');
    await escapeLeaves();
    expect(await isOpen()).toBe(true);

    const review = await openReview(winnow, page);
    await correct(review, 'dialog p');
    await review.click('#close');
    await expect.poll(showing).toEqual([]);
    expect(await isOpen()).toBe(true);
    await page.keyboard.press('Escape');
    await expect.poll(markup).toBe(before);
  });

  it("keeps the toast clear of the matches bar and of the reader's search box", async () => {
    await winnow.setSettings('general', { maxTokens: 100 });
    page = await winnow.open(server.url('/short'));
    const bar = await search('harvest');
    await bar.click('.primary');
    await winnow.nextToast(page);
    const toast = await overlay('toast');
    expect((await rectOf(toast, '.toast')).bottom).toBeLessThan((await rectOf(bar, '.bar')).top);
    const reader = await openReader(winnow, page);
    await winnow.copied(() => reader.click('#copy'));
    await winnow.nextToast(page);
    const overReader = await overlay('toast');
    expect((await rectOf(overReader, '.toast')).top).toBeGreaterThan((await rectOf(reader, '.toolbar')).bottom);
    await overReader.click('.dismiss');
    await expect.poll(showing).toEqual(['reader']);
  });
});
