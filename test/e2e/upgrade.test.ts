import type { Page } from 'puppeteer-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { defaultKeys, targetOf } from '../../scripts/build/manifest.ts';
import { releasedBuild } from '../released/release.ts';
import { type Loopback, startLoopback } from '../stand-ins/loopback.ts';
import { API_KEY, type ModelServer, startModelServer } from '../stand-ins/model-server.ts';
import { CHAT_MODEL } from '../stand-ins/model-services.ts';
import { browserNames, type Extension, launchExtension } from '../support/extension.ts';
import { until, welcomePath } from '../support/host.ts';
import { click, downloaded, fill, notesOptions, pickFile, reportOn, textOf } from '../support/notes/user.ts';
import { openReader } from '../support/reader/overlay.ts';
import { type PageServer, servePages } from '../support/server.ts';

const RELEASE_BUILD_MS = 15 * 60_000;
const WEBHOOK_SECRET = 'webhook-secret-123';
const PAGE = `<!doctype html><html lang="en"><title>Tides</title><nav><a href="/">Home</a> <a href="/shop">Shop</a></nav>
  <article><h1>Tides</h1><p>The <a href="/moon">moon</a> pulls the sea twice a day, and sailors plan their trips by it.</p>
  <p class="plug">Our almanac lists every tide of the year.</p><p>Our writers are paid by our readers.</p>
  <p>A special offer on oilskins runs until the end of the month, in every size and colour.</p></article>
  <footer><p id="credit">Tables by the harbour office.</p></footer>`;

const template = (name: string, body: string) => ({
  ...{ name, fileName: '{{domain}} {{title}}', folder: 'Web/{{year}}', frontMatter: true },
  ...{ properties: 'status: unread\nlink: [[{{title}}]]', body },
});

/** Every field of release 0.1.0, away from its default where it can be. */
const settingsFor = (site: string) => ({
  general: {
    filters: [{ type: 'pruning', threshold: 0.3, thresholdType: 'dynamic', minWords: 2, preserveTags: ['pre'] }],
    ...{ format: 'rich', links: 'citations', images: false, frontMatter: true, maxTokens: 9000, toolbarCopies: true },
  },
  reader: { theme: 'sepia', font: 'mono', sizePx: 23, widthEm: 50, lineHeight: 1.4, outline: false },
  models: {
    chat: null,
    embeddings: { preset: 'ollama', baseUrl: 'http://127.0.0.1:9', model: 'all-minilm' },
    ...{ chunkTokens: 900, timeoutSeconds: 77, threshold: 0.4, instructions: ['Только рецепт'] },
  },
  notes: {
    ...{ destination: 'obsidian', tags: 'sea, to read', saveImages: true, webhookDeduplicates: true },
    templates: [template('Mine', '{{content}}'), template('Brief', 'From {{url}}\n\n{{content}}')],
    obsidian: { vault: 'Vault', folder: 'In', mode: 'append', appendTo: 'Inbox', openNote: true },
    joplinNotebook: { id: 'abc123', title: 'Shelf' },
    notionParent: { id: 'def-456', title: 'Articles', kind: 'database' },
  },
  rules: {
    sites: [
      { site: 'example.com/docs', keep: [], drop: ['.promo'] },
      {
        ...{
          site,
          filters: [{ type: 'auto', comments: true }],
          destination: 'webhook',
          template: 'Brief',
        },
        ...{ keep: ['#credit'], drop: ['p.plug', '"Our writers are paid by our readers."'] },
      },
    ],
  },
});

describe.each(browserNames)('an update from release 0.1.0, in %s', (name) => {
  let winnow: Extension;
  let pages: PageServer;
  let model: ModelServer;
  let webhook: Loopback;
  let webhookStatus = 503;
  let page: Page;
  let settings: ReturnType<typeof settingsFor>;
  let released: { exported: string; stored: object; copy: string };

  const stored = () => winnow.evaluate(() => chrome.storage.local.get());

  async function importSettings(json: string): Promise<void> {
    const options = await winnow.openPage('options', '#rules');
    await pickFile(options, json);
    await until('the import', () => textOf(options, '.notice'));
    expect(await textOf(options, '.notice.success')).toContain('mine.json');
    await options.close();
  }

  async function exportSettings(file: string): Promise<string> {
    const options = await winnow.openPage('options', '#rules');
    await click(options, '#export');
    await until('the export', async () => JSON.parse(await downloaded(winnow, file)));
    await options.close();
    return downloaded(winnow, file);
  }

  async function connectServices(): Promise<void> {
    const options = await winnow.openPage('options', '#models');
    await options.waitForSelector('[name="chat-service"]');
    await options.select('[name="chat-service"]', model.provider.preset!);
    await fill(options, 'chat-baseUrl', model.provider.baseUrl!);
    await fill(options, 'chat-key', API_KEY);
    await fill(options, 'chat-model', CHAT_MODEL);
    // The form must never be sent with a preset's own address.
    expect(await options.$eval('[name="chat-baseUrl"]', (input: any) => input.value)).toContain(model.url);
    await click(options, '#chat-test');
    await until('the model to answer', () => textOf(options, '#chat-form .notice.success'));
    await options.evaluate(`location.hash = '#notes'`);
    await notesOptions(winnow, options).connect('webhook', `${webhook.url}/in`, `X-Key: ${WEBHOOK_SECRET}`);
    await until('the connection', () => textOf(options, '#connected'));
    await options.close();
  }

  // The released build fills the profile itself, and is left with a tab open under the update.
  beforeAll(async () => {
    const build = await releasedBuild(targetOf[name]);
    pages = await servePages({ '/tides': PAGE });
    model = await startModelServer('openai');
    webhook = await startLoopback(() => ({ status: webhookStatus }));
    winnow = await launchExtension(name, { build, keepWelcome: true, grant: { origins: ['http://127.0.0.1/*'] } });
    expect((await winnow.shortcuts())['copy-page']).toBe('Alt+Shift+M');
    settings = settingsFor(new URL(pages.url('/')).host);
    await importSettings(JSON.stringify({ version: 1, ...settings }));
    await connectServices();
    page = await winnow.open(pages.url('/tides'));
    await winnow.press(page, 'send-to-notes');
    expect(await reportOn(winnow, page)).toContain('outbox');
    const copy = await winnow.copyPage(page);
    released = { copy, exported: await exportSettings('winnow-settings.json'), stored: await stored() };
    await winnow.press(page, 'toggle-reader');
    await until('the reader', () => winnow.overlay(page, 'reader'));
    await winnow.upgrade();
  }, RELEASE_BUILD_MS);

  afterAll(() => Promise.all([winnow, pages, model, webhook].map((part) => part?.close())));

  test('a tab that stayed open copies as before, by its site rule and with the new keys', async () => {
    expect((await winnow.shortcuts())['copy-page']).toBe(defaultKeys('copy-page'));
    expect(released.copy).toMatch(/^(?!.*(almanac|writers)).*pulls the sea.*harbour office/s);
    expect(await winnow.copyPage(page)).toBe(released.copy);
    expect((await winnow.clipboard()).html).toContain('harbour office');
    expect(await winnow.overlay(page, 'reader')).toBeNull();
    expect(await winnow.copied(() => winnow.clickToolbar(page))).toBe(released.copy);
  });

  test('the reader looks as it was set', async () => {
    const reader = await openReader(winnow, page);
    expect(await reader.style('.prose', 'font-size')).toBe('23px');
    await winnow.press(page, 'toggle-reader');
  });

  test('keeps what was stored, finds no damage in it, and opens no welcome page', async () => {
    expect(await stored()).toMatchObject(released.stored);
    const options = await winnow.openPage('options');
    await until('the options', () => textOf(options, 'kbd'));
    expect(await textOf(options, '.notice')).toBe('');
    await options.close();
    const views = await winnow.evaluate(() => chrome.extension.getViews().map(({ location }) => location.pathname));
    expect(views).not.toContain(welcomePath);
  });

  test('the unsent note is counted, and arrives as it was written, with its secret header', async () => {
    await expect.poll(() => winnow.evaluate(() => chrome.action.getBadgeText({}))).toBe('1');
    webhookStatus = 200;
    const [refused] = webhook.received.splice(0);
    const options = notesOptions(winnow, await winnow.openPage('options', '#notes'));
    await options.press('retry');
    await until('the note', () => webhook.received[0]);
    await options.emptied();
    expect(webhook.received).toMatchObject([{ json: refused!.json, headers: { 'x-key': WEBHOOK_SECRET } }]);
    await options.page.close();
  });

  test('a new note is shaped by the stored template as before', async () => {
    const [before] = webhook.received.splice(0);
    await winnow.press(page, 'send-to-notes');
    const { json } = await until('the note', () => webhook.received[0]);
    const shape = ({ path, tags, markdown, frontMatter }) => [
      path,
      tags,
      markdown,
      frontMatter.replace(/created.*/, ''),
    ];
    expect(json.markdown).toMatch(/^From /);
    expect(shape(json)).toEqual(shape(before!.json));
  });

  test('the model is asked with the stored key', async () => {
    model.reset();
    const options = await winnow.openPage('options', '#models');
    await click(options, '#chat-test');
    await until('the model to answer', () => textOf(options, '#chat-form .notice.success'));
    expect(model.received.at(-1)?.headers.authorization).toBe(`Bearer ${API_KEY}`);
  });

  test('its export imports whole into empty settings', async () => {
    await winnow.reset();
    await importSettings(released.exported);
    const again = JSON.parse(
      await exportSettings(name === 'firefox' ? 'winnow-settings(1).json' : 'winnow-settings (1).json'),
    );
    expect(again).toMatchObject(JSON.parse(released.exported));
    expect(again).toMatchObject({ ...settings, models: { ...settings.models, chat: { model: CHAT_MODEL } } });
  });
});
