import type { Page } from 'puppeteer-core';
import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { expectAccessible } from '../support/axe.ts';
import { browserNames, type Extension, launchExtension } from '../support/extension.ts';
import { until, welcomePath } from '../support/host.ts';
import { Overlay, openReader } from '../support/reader/overlay.ts';

describe.each(browserNames)('the welcome page, in %s', (name) => {
  let winnow: Extension;
  const openViews = () => winnow.evaluate(() => chrome.extension.getViews().map(({ location }) => location.pathname));

  async function openWelcome(): Promise<{ page: Page; guide: Overlay }> {
    const page = await winnow.open(winnow.origin + welcomePath);
    const guide = new Overlay(page, await until('the guide', () => winnow.overlay(page, 'guide')));
    await until('the shortcuts', () => guide.text('.step kbd'));
    return { page, guide };
  }
  // Firefox takes no pointer actions in an extension's page.
  const click = (guide: Overlay, selector: string) =>
    guide.root.evaluate((root, one) => root.querySelector<HTMLElement>(one)!.click(), selector);

  beforeAll(async () => {
    winnow = await launchExtension(name, { keepWelcome: true });
  });
  afterEach(() => winnow.reset());
  afterAll(() => winnow?.close());

  it('opens on install, and not on an update', async () => {
    await expect.poll(openViews).toContain(welcomePath);
    await winnow.evaluate(() => chrome.contextMenus.removeAll());
    await winnow.update({ version: '999' });
    // The menus are made at the same event.
    await until('the menus', () => winnow.evaluate(() => chrome.contextMenus.update('copy-page', {}).then(() => true)));
    expect(await openViews()).not.toContain(welcomePath);
  });

  it('copies its sample alone, by the keys that it shows and by its button, with no site access', async () => {
    const { page, guide } = await openWelcome();
    expect(await guide.text('#step-copy kbd')).toBe((await winnow.shortcuts())['copy-page']);
    expect(await guide.text('.notice')).toBe('');
    await expectAccessible(guide.root);
    const markdown = await winnow.copyPage(page);
    expect(markdown).toMatch(/^# How to winnow by hand\n\nAfter threshing.*\n2\. Repeat.*\| Oats +\| 12 +\|\s*$/s);
    expect(markdown).not.toMatch(/Welcome|Sign in|newsletter/);
    expect(await winnow.nextToast(page)).toMatch(/^Copied[^\n]*$/);
    expect(await winnow.copied(() => click(guide, '#step-copy button'))).toBe(markdown);
    expect((await winnow.evaluate(() => chrome.permissions.getAll())).origins).toEqual([]);
  });

  it('finds the passage that answers its question', async () => {
    const { page, guide } = await openWelcome();
    await click(guide, '#step-search button');
    await until('the highlights', () => page.evaluate('CSS.highlights.size'));
    const matches = await winnow.copyPage(page);
    expect(matches).toContain('ten years');
    expect(matches).not.toMatch(/After threshing|-extension:/);
  });

  it('shows in the popup and in the reader', async () => {
    const { page, guide } = await openWelcome();
    const reader = await openReader(winnow, page);
    expect(await reader.text('.prose')).toContain('ten years');
    await winnow.press(page, 'toggle-reader');
    await until('the reader to close', async () => !(await winnow.overlay(page, 'reader')));
    await click(guide, '#step-reader button');
    await Overlay.of(winnow, page, 'reader');
    const popup = await winnow.openPopup(page);
    await expect.poll(() => popup.evaluate('document.body.innerText')).toContain('After threshing');
  });

  it('names a command that has no keys, once the user comes back to it', async () => {
    const { page, guide } = await openWelcome();
    await winnow.bind('toggle-reader', '');
    await page.evaluate(`dispatchEvent(new Event('focus'))`);
    await expect.poll(() => guide.text('.notice.warning')).toMatch(/no keys.*own\.Open or close the reader view$/s);
    expect(await guide.text('#step-reader')).toContain('Not set');
  });
});
