import type { ServerResponse } from 'node:http';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { expectAccessible } from '../support/axe.ts';
import { browserNames, type Extension } from '../support/extension.ts';
import { until } from '../support/host.ts';
import { JOPLIN_TOKEN, startJoplin } from '../support/notes/joplin.ts';
import { MEGABYTE } from '../support/notes/samples.ts';
import { CITED, LONG, SHORT, SVG, useSender, WHOLE_PAGE } from '../support/notes/sender.ts';
import { fill, notesOptions, textOf } from '../support/notes/user.ts';
import type { PageServer } from '../support/server.ts';

const JOPLIN_BUILD_MS = 20 * 60_000;

let joplin: Awaited<ReturnType<typeof startJoplin>>;

beforeAll(async () => {
  joplin = await startJoplin();
  // More notebooks than one page of Joplin's list holds.
  const { id } = await joplin.api('folders', { title: 'Shelf' });
  await Promise.all(
    Array.from({ length: 101 }, (_, index) => joplin.api('folders', { title: `Book ${index}`, parent_id: id })),
  );
}, JOPLIN_BUILD_MS);

afterAll(() => joplin?.close());

describe.each(browserNames)('a real Joplin, from %s', (name) => {
  let winnow: Extension;
  let server: PageServer;
  let options: ReturnType<typeof notesOptions>;
  const { visit, send, start } = useSender();
  const badge = () => winnow.evaluate(() => chrome.action.getBadgeText({}));

  beforeAll(async () => {
    ({ winnow, server, options } = await start(name));
  });

  test('a wrong token is refused; the right one lists every notebook', async () => {
    await options.connect('joplin', new URL(joplin.url).port, 'wrong');
    await expect.poll(() => textOf(options.page, '.notice')).toContain('Joplin refused the token');
    await options.connect('joplin', new URL(joplin.url).port, ` ${JOPLIN_TOKEN} `);
    await expect
      .poll(async () => (await textOf(options.page, '[name="place"] option')).match(/Shelf \//g))
      .toHaveLength(101);
    await fill(options.page, 'place', 'Shelf / Book 100');
    await fill(options.page, 'tags', 'sea, Deep water');
    await options.choose('Joplin');
    expect(await options.test()).toBe('Saved to Joplin (Shelf / Book 100).');
    expect(JSON.stringify(await winnow.evaluate(() => chrome.storage.local.get()))).not.toContain(JOPLIN_TOKEN);
  });

  test('a megabyte is read back whole, with its tags and source', async () => {
    const page = await send(`Long ${name}`, LONG, 'Saved to Joplin');
    const [note] = await joplin.notesTitled(`Long ${name}`);
    expect(note.body === `# Long ${name}\n\n${MEGABYTE}`).toBe(true);
    expect(note.source_url).toBe(page.url());
    expect((await joplin.api(`folders/${note.parent_id}`)).title).toBe('Book 100');
    const { items } = await joplin.api(`notes/${note.id}/tags`);
    expect(items.map(({ title }) => title.toLowerCase()).sort()).toEqual(['deep water', 'sea']);
  });

  test('with citations, an image is linked to its attachment', async () => {
    await winnow.setSettings('general', { ...WHOLE_PAGE, links: 'citations' });
    await send(`Cited ${name}`, CITED, 'Saved to Joplin').finally(() => winnow.setSettings('general', WHOLE_PAGE));
    const [note] = await joplin.notesTitled(`Cited ${name}`);
    const { items } = await joplin.api(`notes/${note.id}/resources`);
    expect(note.body).toContain(`![Moon](:/${items[0].id})`);
  });

  test('with the worker stopped mid-send, the note is there once after a retry', async () => {
    // Joplin fetches a note's images before it answers, which holds the send open.
    const held: ServerResponse[] = [];
    server.routes['/held.svg'] = (request, response) => {
      response.setHeader('content-type', 'image/svg+xml');
      if (request.headers.referer) response.end(SVG);
      else held.push(response);
    };
    await winnow.press(await visit(`Stopped ${name}`, `${SHORT}<img src="/held.svg" alt="Moon">`), 'send-to-notes');
    await until('Joplin to fetch the image', () => held[0]);
    await winnow.stopWorker();
    server.routes['/held.svg'] = server.routes['/moon.svg']!;
    held[0]?.end(SVG);
    await expect.poll(options.unsent).toContain('stopped Winnow before the send finished');
    await options.press('retry');
    await options.emptied();
    expect(await joplin.notesTitled(`Stopped ${name}`)).toHaveLength(1);
  });

  test('with Joplin down, the clip outlives a browser restart and then arrives once', async () => {
    await joplin.stop();
    await send(`Down ${name}`, SHORT, 'The clip is in the outbox');
    await winnow.restart();
    options = notesOptions(winnow, await winnow.openPage('options', '#notes'));
    await expect.poll(options.unsent).toMatch(/^Down .*Joplin did not answer/);
    await expect.poll(badge).toBe('1');
    await expectAccessible(options.page);
    await joplin.start();
    // On a slow machine, Winnow's own retry may come first.
    await options.page.evaluate(`document.querySelector('#retry-all')?.click()`);
    await options.emptied();
    expect(await joplin.notesTitled(`Down ${name}`)).toHaveLength(1);
    await expect.poll(badge).toBe('');
  });
});
