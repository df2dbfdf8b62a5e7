import type { Page } from 'puppeteer-core';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { DEFAULT_TEMPLATE } from '../../src/destinations/note/template.ts';
import { type Answer, type Loopback, startLoopback } from '../stand-ins/loopback.ts';
import { expectAccessible } from '../support/axe.ts';
import { browserNames, type Extension, launchExtension } from '../support/extension.ts';
import { until } from '../support/host.ts';
import { sampleNote } from '../support/notes/samples.ts';
import {
  click,
  downloaded,
  fill,
  notesOptions,
  reportOn,
  skipToRetry,
  storeEntry,
  textOf,
} from '../support/notes/user.ts';
import { article } from '../support/pages.ts';
import { type PageServer, servePages } from '../support/server.ts';

describe.each(browserNames)('the controls of notes in %s', (name) => {
  let winnow: Extension;
  let server: PageServer;
  let webhook: Loopback;
  let answer: Answer = {};
  let options: ReturnType<typeof notesOptions>;

  const startWebhook = (port?: number) => startLoopback(() => answer, port);
  const posted = (title: string) => webhook.received.filter(({ json }) => json?.title === title);
  const fieldValue = (page: Page, field: string) => page.$eval(`[name="${field}"]`, (input: any) => input.value);

  function visit(title: string): Promise<Page> {
    server.routes[`/${title}`] = article(title);
    return winnow.open(server.url(`/${title}`));
  }

  async function visitUnfinished(title: string): Promise<Page> {
    const page = await visit(title);
    await page.evaluate((html) => document.open().write(html), article(title));
    return page;
  }

  async function send(page: Page): Promise<string> {
    await winnow.press(page, 'send-to-notes');
    return reportOn(winnow, page);
  }

  beforeAll(async () => {
    [server, webhook] = await Promise.all([servePages(), startWebhook()]);
    winnow = await launchExtension(name, { grant: { origins: ['http://127.0.0.1/*'] } });
  });
  beforeEach(async () => {
    answer = {};
    options = notesOptions(winnow, await winnow.openPage('options', '#notes'));
  });
  afterEach(() => winnow.reset());
  afterAll(() => Promise.all([winnow?.close(), server?.close(), webhook?.close()]));

  test('connecting a service keeps what was typed, and says where notes really go', async () => {
    await options.show('webhook');
    await fill(options.page, 'webhook-address', webhook.url);
    await options.show('notion');
    await options.show('webhook');
    await click(options.page, '#connect');
    await expect.poll(() => textOf(options.page, '#connected')).toBe(`Connected to ${new URL(webhook.url).host}.`);
    expect(await textOf(options.page, '#in-use')).toBe('Notes go to Folder by default, not to Webhook.');
    await click(options.page, '#use-destination');
    await expect.poll(() => textOf(options.page, '#in-use')).toBe('Notes go to Webhook by default.');
    expect(await send(await visit('Chosen'))).toContain('Saved to 127.0.0.1');
  });

  test('a new template can be made the default, and a renamed one keeps its site rules', async () => {
    await click(options.page, '#add-template');
    await expect.poll(() => fieldValue(options.page, 'template-name')).toBe('Template 2');
    await fill(options.page, 'template-folder', 'Second');
    await click(options.page, '#default-template');
    expect(await send(await visit('Plain'))).toContain('Saved to Downloads/Second/');

    await winnow.setSettings('rules', { sites: [{ site: server.url(''), template: 'Default' }] });
    await fill(options.page, 'template', 'Default');
    await expect.poll(() => fieldValue(options.page, 'template-name')).toBe('Default');
    await options.page.bringToFront();
    await options.page.$eval('[name="template-name"]', (input: any) => [input.focus(), input.select()]);
    // On its way, the name is for a moment that of the other template.
    await options.page.keyboard.type('Template 2 b');
    await expect
      .poll(() => winnow.evaluate(async () => JSON.stringify(await chrome.storage.local.get('settings.rules'))))
      .toContain('"Template 2 b"');
    expect(await send(await visit('Ruled'))).toBe('Saved to Downloads/Clippings/Ruled.md.');
  });

  test('a stored template without the content opens, and its notes are called partial', async () => {
    await winnow.setSettings('notes', { templates: [{ ...DEFAULT_TEMPLATE, body: 'On {{title}}' }] });
    await expect.poll(() => textOf(options.page, '.notice.warning')).toContain('leaves the clip out');
    expect(await fieldValue(options.page, 'template-body')).toBe('On {{title}}');
    expect(await send(await visit('Bare'))).toMatch(/^Partial note: the page’s text is left out\nSaved/);
  });

  test('an edited title outlasts the popup, and holds for its Send button', async () => {
    const page = await visit('Edited');
    const first = await winnow.openPopup(page);
    await click(first, '#edit-note');
    await fill(first, 'note-title', 'Mine');
    await first.close();
    const second = await winnow.openPopup(page);
    await second.waitForSelector('#edit-note.edited');
    await click(second, '#send-to-notes');
    expect(await downloaded(winnow, 'Clippings/Mine.md')).toMatch(/^---\ntitle: Mine\n.*\n# Mine\n\nEdited grain/s);
  });

  test('a note from a partial page is headlined so from the shortcut, the popup and the reader', async () => {
    const page = await visitUnfinished('Unfinished');
    expect(await send(page)).toMatch(/^Partial note: the page was still loading/);
    const popup = await winnow.openPopup(page);
    await click(popup, '#send-to-notes');
    await expect.poll(() => textOf(popup, '.notice p:first-child')).toMatch(/^Partial note: /m);
    await popup.close();
    await winnow.press(page, 'toggle-reader');
    const reader = await until('the reader', () => winnow.overlay(page, 'reader'));
    await until('its button', () => reader.$eval('[aria-label="Send to notes"]', (button: any) => !button.click()));
    await expect.poll(() => reader.evaluate((root) => root.textContent)).toContain('Partial note: ');
  });

  test('waiting notes are counted, and Retry all sends those that cannot have arrived', async () => {
    await winnow.setSettings('notes', { destination: 'webhook' });
    answer = { status: 401 };
    expect(await send(await visitUnfinished('Refused'))).toMatch(/^[^\n]*HTTP 401[^\n]*Partial note: /);
    // On the connection that the refusal has just used, a browser would repeat this request by itself.
    answer = { drop: true };
    const page = await visit('Lost');
    expect(await send(page)).toContain('1 other note is waiting');
    await storeEntry(winnow, sampleNote({ title: 'Old' }), {
      destination: 'webhook',
      state: 'failed',
      cause: { code: 'refused', message: 'HTTP 401.' },
      progress: {},
    });
    const popup = await winnow.openPopup(page);
    await expect.poll(() => textOf(popup, '#unsent')).toBe('3 notes are waiting in the outbox');
    await expectAccessible(popup);
    await popup.close();
    expect(await options.unsent()).toMatch(/^Lost.*may have arrived.*\nRefused.*Partial note: .*\nOld.*HTTP 401/);

    answer = {};
    await click(options.page, '#retry-all');
    await expect.poll(() => textOf(options.page, '.notice.error')).toMatch(/^Sent 2 of 3\. Partial note: /);
    expect(['Old', 'Refused', 'Lost'].map((title) => posted(title).length)).toEqual([1, 2, 1]);
    expect(posted('Old')[0]?.json.markdown).toBe(sampleNote().body);
  });

  test('a note for a server that was down is sent by itself, and one that may have arrived is not', async () => {
    await winnow.setSettings('notes', { destination: 'webhook' });
    await webhook.close();
    const report = await send(await visit('Down'));
    webhook = await startWebhook(Number(new URL(webhook.url).port));
    expect(report).toContain('will try again by itself');
    await expect.poll(options.unsent).toMatch(/^Down.*tries again at/);
    expect(await skipToRetry(winnow)).toBeLessThanOrEqual(30_000);
    await expect.poll(() => webhook.received.length).toBe(1);
    await expect.poll(options.unsent).toMatch(/^Lost[^\n]*$/);
    expect(webhook.received.map(({ json }) => json.title)).toEqual(['Down']);
  });
});
