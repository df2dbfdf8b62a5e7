// Retakes the pictures in docs/reader.md: npm run build:extension && npx tsx test/reader/screenshots.ts
import { join } from 'node:path';
import type { Page } from 'puppeteer-core';
import { launchExtension } from '../extension.ts';
import { until } from '../host.ts';
import { servePages } from '../server.ts';
import { openReader, openReview } from './overlay.ts';
import { fixtureRoutes } from './pages.ts';

const server = await servePages(fixtureRoutes());
const winnow = await launchExtension('chromium');
const save = (page: Page, name: string) =>
  page.screenshot({ path: join(import.meta.dirname, `../../../docs/images/${name}.png`) as `${string}.png` });

try {
  for (const [name, theme, ready] of [
    ['article', 'light', 'math'],
    ['docs', 'dark', '.hljs-keyword'],
    ['thread', 'sepia', '.post'],
  ] as const) {
    await winnow.setSettings('reader', { theme });
    const page = await winnow.open(server.url(`/${name}`));
    await page.setViewport({ width: 1280, height: 900 });
    const reader = await openReader(winnow, page);
    await until(ready, async () => (await reader.texts(ready)).length > 0);
    await save(page, `reader-${name}`);
  }
  const page = await winnow.open(server.url('/article'));
  const review = await openReview(winnow, page);
  await page.hover('.popular li');
  await until('the reason', () => review.text('.tip'));
  await save(page, 'review');
} finally {
  await winnow.close();
  await server.close();
}
