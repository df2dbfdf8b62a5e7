import type { Page } from 'puppeteer-core';
import { type BrowserName, launchExtension } from '../../test/support/extension.ts';
import { until } from '../../test/support/host.ts';
import { textOf } from '../../test/support/pages.ts';
import { openReader, openReview } from '../../test/support/reader/overlay.ts';
import { servePages } from '../../test/support/server.ts';
import { largePage, SHAPES } from '../growth/shapes.ts';

const COUNT = 20_000;
const POLL_MS = 100;
const PAINTED = 'new Promise((painted) => requestAnimationFrame(() => setTimeout(painted, 100)))';

const WATCH_FRAMES = `{
  let last = performance.now();
  const note = () => {
    window.longest = Math.max(window.longest ?? 0, performance.now() - last);
    last = performance.now();
    requestAnimationFrame(note);
  };
  note();
}`;

async function longestHold(page: Page, action: () => Promise<unknown>): Promise<number> {
  await page.evaluate(`${PAINTED}.then(() => { longest = 0; })`);
  await action();
  return Math.round((await page.evaluate(`${PAINTED}.then(() => longest)`)) as number);
}

/** For each interface, the longest time in which a large page could not draw. */
export async function longestHolds(name: BrowserName): Promise<Record<string, object>> {
  const [server, winnow] = await Promise.all([servePages(), launchExtension(name)]);
  const rows: Record<string, object> = {};
  for (const shape of ['paragraphs', 'table rows', 'thread posts']) {
    server.routes['/'] = largePage(SHAPES[shape]?.(COUNT) ?? '');
    const page = await winnow.open(server.url('/'));
    await page.evaluate(WATCH_FRAMES);
    const closing = async (open: Promise<unknown>): Promise<void> => {
      await open;
      await page.evaluate(PAINTED);
      await page.keyboard.press('Escape');
    };
    const search = async (): Promise<void> => {
      const popup = await winnow.openPopup(page);
      await until('the preview', () => textOf(popup, '#preview'), POLL_MS);
      await popup.type('#query', 'item');
      await until('the matches', () => textOf(popup, '#match-count'), POLL_MS);
      await popup.close();
      await page.bringToFront();
    };
    rows[shape] = {
      copy: await longestHold(page, () => winnow.press(page, 'copy-page').then(() => winnow.nextToast(page))),
      search: await longestHold(page, () => closing(search())),
      reader: await longestHold(page, () => closing(openReader(winnow, page))),
      review: await longestHold(page, () => closing(openReview(winnow, page))),
    };
    await winnow.reset();
  }
  await Promise.all([winnow.close(), server.close()]);
  return rows;
}
