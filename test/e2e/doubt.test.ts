import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { browserNames, type Extension, launchExtension } from '../support/extension.ts';
import { clipHtml } from '../support/parsed-page.ts';
import { Overlay } from '../support/reader/overlay.ts';
import { type PageServer, servePages } from '../support/server.ts';
import { ambiguousPages } from '../unit/filters/auto/sites.ts';

/** Which pages are in doubt shifts when the model is trained again, so the test takes the one that is nearest to being kept. */
async function pageInDoubt(url: string): Promise<string> {
  const clips = await Promise.all(
    ambiguousPages.map(async (html) => ({ ...(await clipHtml(html, {}, url)), source: html })),
  );
  const scoreOf = ({ blocks }): number => blocks.find(({ text }) => text.includes('(Note 21.)')).score;
  const doubted = clips.filter(({ problems }) => problems.some(({ code }) => code === 'dropped-in-doubt'));
  expect(doubted).not.toEqual([]);
  return doubted.sort((a, b) => scoreOf(b) - scoreOf(a))[0]!.source;
}

describe.each(browserNames)('a copy that is in doubt, in %s', (name) => {
  let server: PageServer;
  let winnow: Extension;

  beforeAll(async () => {
    server = await servePages();
    server.routes['/stores'] = await pageInDoubt(server.url('/stores'));
    winnow = await launchExtension(name);
  });
  afterAll(async () => {
    await winnow?.close();
    await server?.close();
  });

  it('says so in its headline, and offers review mode', async () => {
    const page = await winnow.open(server.url('/stores'));
    expect(await winnow.copyPage(page)).not.toContain('(Note 21.)');
    expect(await winnow.nextToast(page)).toMatch(/\d passages left out in doubt/);
    await new Overlay(page, (await winnow.overlay(page, 'toast'))!).click('.action');
    await Overlay.of(winnow, page, 'review');
  });
});
