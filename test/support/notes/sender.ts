import type { Page } from 'puppeteer-core';
import { afterAll, afterEach, expect } from 'vitest';
import { type BrowserName, type Extension, launchExtension } from '../extension.ts';
import { type PageServer, servePages } from '../server.ts';
import { MEGABYTE_PARAGRAPHS } from './samples.ts';
import { notesOptions, reportOn } from './user.ts';

export const SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="300" height="200"/>';
export const SHORT = '<p id="moon">The moon pulls the sea.</p><p>Sailors read tables.</p>';
export const LONG = MEGABYTE_PARAGRAPHS.map(
  (text) => `<p style="content-visibility: auto; contain-intrinsic-size: 200px">${text}</p>`,
).join('');
export const CITED = `<p>See the <a href="/tides">tides</a>.</p><p>An <a href="/orbit">orbit</a> <img src="/moon.svg" alt="Moon"></p>`;
export const WHOLE_PAGE = { filters: [{ type: 'none' }] };

/** A browser that sends pages to notes, for one suite. The pages of each test are closed after it. */
export function useSender() {
  let winnow: Extension;
  let server: PageServer;
  const pages: Page[] = [];

  afterEach(async () => {
    for (const page of pages.splice(0)) await page.close().catch(() => undefined);
  });
  afterAll(() => Promise.all([winnow?.close(), server?.close()]));

  async function start(name: BrowserName) {
    server = await servePages({ '/moon.svg': { body: SVG, headers: { 'content-type': 'image/svg+xml' } } });
    winnow = await launchExtension(name, { grant: { origins: ['http://127.0.0.1/*'] }, privateWindows: true });
    await winnow.setSettings('general', WHOLE_PAGE);
    return { winnow, server, options: notesOptions(winnow, await winnow.openPage('options', '#notes')) };
  }

  async function visit(title: string, content = SHORT, open = (url: string) => winnow.open(url)): Promise<Page> {
    const path = `/${winnow.name}/${Object.keys(server.routes).length}`;
    server.routes[path] = `<!doctype html><title>${title}</title><article><h1>${title}</h1>${content}</article>`;
    pages.push(await open(server.url(path)));
    return pages.at(-1)!;
  }

  /** Presses the shortcut on a new page, and waits until the page says `report`. */
  async function send(title: string, content: string, report: string): Promise<Page> {
    const page = await visit(title, content);
    await winnow.press(page, 'send-to-notes');
    expect(await reportOn(winnow, page)).toContain(report);
    return page;
  }

  return { start, visit, send, pages };
}
