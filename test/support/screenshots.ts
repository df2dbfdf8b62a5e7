// Retakes the pictures in docs/images: npm run build:extension && npx tsx test/support/screenshots.ts
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import type { Page } from 'puppeteer-core';
import { projectRoot } from '../../scripts/build/extension.ts';
import { startModelServer } from '../stand-ins/model-server.ts';
import { CHAT_MODEL } from '../stand-ins/model-services.ts';
import { launchExtension } from './extension.ts';
import { historyPage } from './history/user.ts';
import { until } from './host.ts';
import { click, fill, notesOptions, reportOn, textOf } from './notes/user.ts';
import { openReader, openReview } from './reader/overlay.ts';
import { fixtureRoutes } from './reader/pages.ts';
import { servePages } from './server.ts';

const QUESTION = 'how strong should the wind be';
/** For pictures, fonts and transitions, which say nothing when they are done. */
const SETTLE_MS = 1500;

const sample = readFileSync(join(projectRoot, 'scripts/sample.html'), 'utf8');
const server = await servePages({ ...fixtureRoutes(), '/winnowing': sample, '/hook': { status: 401, body: '' } });
const model = await startModelServer('ollama');
const winnow = await launchExtension('chromium', {
  grant: { permissions: ['tabs'], origins: ['http://127.0.0.1/*', 'http://*/*', 'https://*/*'] },
});

const inTheme = (page: Page, value: string) => page.emulateMediaFeatures([{ name: 'prefers-color-scheme', value }]);

async function save(page: Page, name: string, width = 1280, height = 800): Promise<void> {
  await page.setViewport({ width, height });
  await pause(SETTLE_MS);
  await page.screenshot({ path: `${join(projectRoot, 'docs/images', name)}.png` });
}

async function shotOf(popup: Page, theme: string): Promise<string> {
  await inTheme(popup, theme);
  await pause(SETTLE_MS);
  return popup.screenshot({ encoding: 'base64' });
}

async function saveSideBySide(shots: string[], name: string): Promise<void> {
  const page = await winnow.open('about:blank');
  const pictures = shots.map((shot) => `<img src="data:image/png;base64,${shot}">`).join('');
  await page.setViewport({ width: 1500, height: 700 });
  await page.setContent(`<style>div{display:inline-flex;align-items:start;gap:32px;padding:16px}
    img{border-radius:12px;box-shadow:0 2px 12px #0005}</style><div>${pictures}</div>`);
  const path = `${join(projectRoot, 'docs/images', name)}.png` as const;
  await (await page.$('div'))!.screenshot({ path, omitBackground: true });
}

async function popupOnSample(): Promise<{ page: Page; popup: Page }> {
  const page = await winnow.open(server.url('/winnowing'));
  const popup = await winnow.openPopup(page);
  await until('the preview', () => textOf(popup, '.source'));
  return { page, popup };
}

const scenes: Record<string, () => Promise<void>> = {
  async welcome() {
    await save(await winnow.openPage('welcome'), 'welcome');
  },

  async popup() {
    const { page, popup } = await popupOnSample();
    const plain = await shotOf(popup, 'light');
    await popup.type('#query', QUESTION);
    await until('the matches', () => page.evaluate('CSS.highlights.size'));
    await popup.keyboard.press('Enter');
    await saveSideBySide([plain, await shotOf(popup, 'dark')], 'popup');
    await page.bringToFront();
    await save(page, 'highlight');
  },

  async models() {
    await winnow.setSettings('models', {
      chat: { preset: 'ollama', baseUrl: model.provider.baseUrl, model: CHAT_MODEL },
    });
    const { popup } = await popupOnSample();
    await click(popup, '#ask-model');
    await fill(popup, 'model-text', 'Keep the method and its code, drop the sales talk');
    const before = await shotOf(popup, 'light');
    await winnow.copied(() => click(popup, '#send-to-model'));
    await saveSideBySide([before, await shotOf(popup, 'dark')], 'models');
  },

  async reader() {
    for (const [name, theme, ready] of [
      ['article', 'light', 'math'],
      ['docs', 'dark', '.hljs-keyword'],
      ['thread', 'sepia', '.post'],
    ] as const) {
      await winnow.setSettings('reader', { theme });
      const page = await winnow.open(server.url(`/${name}`));
      const reader = await openReader(winnow, page);
      await until(ready, async () => (await reader.texts(ready)).length > 0);
      await save(page, `reader-${name}`, 1280, 900);
    }
  },

  async review() {
    const page = await winnow.open(server.url('/article'));
    await page.setViewport({ width: 1280, height: 800 });
    const review = await openReview(winnow, page);
    await page.hover('.popular li');
    await until('the reason', () => review.text('.tip'));
    await save(page, 'review');
  },

  async tabs() {
    const url = ['/article', '/docs', '/thread', '/winnowing', '/japanese'].map(server.url);
    const id = await winnow.evaluate(async (all) => (await chrome.windows.create({ url: all }))!.id, url);
    await pause(SETTLE_MS);
    const page = await winnow.openPage('tabs', `?window=${id}`);
    await until('the tabs', async () => (await page.$$('.tab.included')).length === url.length);
    await fill(page, 'page-filter', 'tide OR wind');
    await save(page, 'tabs');
  },

  async history() {
    for (const path of ['/docs', '/thread', '/winnowing', '/article']) {
      const page = await winnow.open(server.url(path));
      await winnow.press(page, 'send-to-notes');
      await reportOn(winnow, page);
    }
    const history = historyPage(winnow, await winnow.openPage('history'));
    await history.search('tide OR wind');
    await pause(SETTLE_MS);
    await history.press('.result .title');
    await save(history.page, 'history');
  },

  async notes() {
    const options = notesOptions(winnow, await winnow.openPage('options', '#notes'));
    await options.connect('webhook', server.url('/hook'), '');
    await until('the connection', () => textOf(options.page, '#connected'));
    await fill(options.page, 'destination', 'Webhook');
    await pause(SETTLE_MS);
    await winnow.press(await winnow.open(server.url('/article')), 'send-to-notes');
    await until('the unsent note', options.unsent);
    await options.page.bringToFront();
    await options.page.evaluate('scrollTo(0, 0)');
    await save(options.page, 'notes-options', 1000, 860);
  },
};

const named = process.argv.slice(2);
try {
  for (const [name, take] of Object.entries(scenes)) {
    if (named.length > 0 && !named.includes(name)) continue;
    await take();
    await winnow.reset();
  }
} finally {
  await Promise.all([winnow.close(), server.close(), model.close()]);
}
