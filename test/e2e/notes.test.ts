import { load } from 'js-yaml';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { DEFAULT_TEMPLATE } from '../../src/destinations/note/template.ts';
import { type Answer, type Loopback, startLoopback } from '../stand-ins/loopback.ts';
import { NOTION_TOKEN, notionText, PARENT_DATABASE, startNotion } from '../stand-ins/notion.ts';
import { firefoxKnowsObsidian, standInForObsidian } from '../stand-ins/obsidian.ts';
import { expectAccessible } from '../support/axe.ts';
import { browserNames, type Extension } from '../support/extension.ts';
import { until } from '../support/host.ts';
import { MEGABYTE, MEGABYTE_PARAGRAPHS, sampleNote } from '../support/notes/samples.ts';
import { CITED, LONG, SHORT, SVG, useSender, WHOLE_PAGE } from '../support/notes/sender.ts';
import {
  click,
  downloaded,
  downloadsIn,
  fill,
  leaveInterrupted,
  notesOptions,
  reportOn,
  textOf,
} from '../support/notes/user.ts';
import type { PageServer } from '../support/server.ts';

const WEBHOOK_SECRET = 'webhook-secret-123';
const never = new Promise<never>(() => {});

describe.each(browserNames)('notes in %s', (name) => {
  let winnow: Extension;
  let options: ReturnType<typeof notesOptions>;
  let notion: Awaited<ReturnType<typeof startNotion>>;
  let webhook: Loopback;
  let webhookAnswer: Answer | Promise<Answer> = {};
  let server: PageServer;
  const { visit, send, pages, start } = useSender();
  const useSettings = async (notes: object) => winnow.setSettings('notes', notes);

  beforeAll(async () => {
    [notion, webhook] = await Promise.all([startNotion(), startLoopback(() => webhookAnswer)]);
    ({ winnow, server, options } = await start(name));
  });

  afterAll(() => Promise.all([notion?.close(), webhook?.close()]));

  describe('a folder', () => {
    test('one key saves a file with no set-up, and never over another', async () => {
      const title = 'Приливы: 100% "true"? ../潮';
      const page = await send(title, SHORT, 'Saved to Downloads/Clippings/Приливы - 100 true ..-潮.md');
      const [, yaml = '', body] = (await downloaded(winnow, 'Clippings/Приливы - 100 true ..-潮.md')).split('---\n');
      expect(load(yaml)).toMatchObject({ title, source: page.url() });
      expect(body).toBe(`\n# ${title}\n\nThe moon pulls the sea.\n\nSailors read tables.\n`);
      await send(title, '<p>Another page.</p>', '(1).md');
      const texts = await Promise.all(
        downloadsIn(winnow, 'Clippings').map((file) => downloaded(winnow, `Clippings/${file}`)),
      );
      expect(texts.map((text) => text.includes('Another page.')).sort()).toEqual([false, true]);
      await options.emptied();
    });

    test('a retry finds the file that a stopped worker had already saved', async () => {
      const downloadStartedAt = Date.now();
      await send('Once', SHORT, 'Saved');
      const body = await downloaded(winnow, 'Clippings/Once.md');
      await leaveInterrupted(winnow, sampleNote({ name: 'Once', frontMatter: '', body }), { downloadStartedAt });
      await options.press('retry');
      await options.emptied();
      expect(downloadsIn(winnow, 'Clippings').filter((file) => file.startsWith('Once'))).toEqual(['Once.md']);
    });

    test('a megabyte arrives whole', async () => {
      await send('Long', LONG, 'Saved');
      expect((await downloaded(winnow, 'Clippings/Long.md')).endsWith(`# Long\n\n${MEGABYTE}`)).toBe(true);
    });

    test('the context menu sends the selection', async () => {
      const page = await visit('Selected');
      await page.evaluate(() => getSelection()?.selectAllChildren(document.querySelector('#moon')!));
      await winnow.clickMenu(page, 'send-selection');
      const text = await downloaded(winnow, 'Clippings/Selected.md');
      expect([text.includes('The moon'), text.includes('Sailors')]).toEqual([true, false]);
    });

    test('the popup sends the matches of a query, under an edited title and tags', async () => {
      const popup = await winnow.openPopup(await visit('Queried'));
      pages.push(popup);
      await fill(popup, 'query', 'sailors');
      await expect.poll(() => textOf(popup, '.source')).toMatch(/^(?!.*moon).*Sailors/s);
      await click(popup, '#edit-note');
      await fill(popup, 'note-title', 'My title');
      await fill(popup, 'note-tags', 'deep sea, #boats');
      await expectAccessible(popup);
      await click(popup, '#send-note');
      const [, yaml = '', body] = (await downloaded(winnow, 'Clippings/My title.md')).split('---\n');
      expect(load(yaml)).toMatchObject({ title: 'My title', query: 'sailors', tags: ['deep-sea', 'boats'] });
      expect(body).toMatch(/^\n# My title\n(?!.*(moon|Queried)).*Sailors/s);
    });

    test('images are saved beside the note, and one that fails stays on the web', async () => {
      await useSettings({ saveImages: true });
      const images = '<img src="/moon.svg" alt="Moon"><img src="/gone.png" alt="Gone" width="300" height="200">';
      await send('Pictures', SHORT + images, '1 of 2 images could not be saved');
      const text = await downloaded(winnow, 'Clippings/Pictures.md');
      expect(text).toContain(`![Gone](${server.url('/gone.png')})`);
      expect(await downloaded(winnow, `Clippings/${/!\[Moon\]\((images\/.+?)\)/.exec(text)?.[1]}`)).toBe(SVG);
    });

    test('with citations, images are saved all the same, and a token budget cuts nothing', async () => {
      await useSettings({ saveImages: true });
      await winnow.setSettings('general', { ...WHOLE_PAGE, links: 'citations', maxTokens: 10 });
      await send('Cited', SHORT + CITED, 'Saved').finally(() => winnow.setSettings('general', WHOLE_PAGE));
      const text = await downloaded(winnow, 'Clippings/Cited.md');
      expect(text).toMatch(/pulls the sea.*read tables.*\[tides\]\[1\].*!\[Moon\]\(images\/\w+\.svg\)/s);
      expect(text).not.toContain('moon.svg');
    });

    test('a template with a fault is refused, and a sound one shapes the note', async () => {
      await useSettings({});
      await fill(options.page, 'template-fileName', '{{titel}}');
      await expect.poll(() => textOf(options.page, '.fault')).toContain('There is no variable {{titel}}');
      await fill(options.page, 'template-fileName', 'On {{title}}');
      await fill(options.page, 'template-folder', '../Vol. 2/a.local/{{title}}');
      await expect.poll(() => textOf(options.page, 'figcaption')).toMatch(/^Vol_ 2\/a_local\/.*\/On /);
      await send('Shaped v1.2', SHORT, 'Saved');
      expect(downloadsIn(winnow, 'Vol_ 2/a_local/Shaped v1.2')).toEqual(['On Shaped v1.2.md']);
    });

    test('a site rule chooses the destination and the template', async () => {
      const brief = {
        ...DEFAULT_TEMPLATE,
        name: 'Brief',
        folder: 'Briefs',
        frontMatter: false,
        body: 'On {{content}}',
      };
      await useSettings({ destination: 'webhook', templates: [DEFAULT_TEMPLATE, brief] });
      await winnow.setSettings('rules', {
        sites: [{ site: server.url(''), destination: 'folder', template: 'Brief' }],
      });
      await send('Ruled', SHORT, 'Saved').finally(() => winnow.setSettings('rules', {}));
      expect(await downloaded(winnow, 'Briefs/Ruled.md')).toMatch(/^On # Ruled\n/);
    });

    test.runIf(name === 'chromium')('a picked folder is written directly, and nothing is replaced', async () => {
      await useSettings({});
      // No test can work the system's dialog, so it answers with a directory of the browser's own file system.
      const vault = `navigator.storage.getDirectory().then((root) => root.getDirectoryHandle('Vault', { create: true }))`;
      await options.page.evaluate(`window.showDirectoryPicker = () => ${vault}`);
      // The settings reopen in a new tab, so the click may never be reported as done.
      options.page.click('#pick-folder').catch(() => undefined);
      const reopened = await winnow.browser.waitForTarget((target) => target.url().endsWith('#notes-folder'));
      options = notesOptions(winnow, await reopened.asPage());
      await expect.poll(() => textOf(options.page, '#folder-name')).toContain('Vault');
      await send('Picked', LONG, 'Saved to Vault/Clippings/Picked.md');
      await send('Picked', SHORT, 'Saved to Vault/Clippings/Picked (1).md');
      const text = await options.page.evaluate(`${vault}
        .then((folder) => folder.getDirectoryHandle('Clippings'))
        .then((folder) => folder.getFileHandle('Picked.md'))
        .then(async (handle) => (await handle.getFile()).text())`);
      expect(String(text).endsWith(MEGABYTE)).toBe(true);
      const note = sampleNote({ name: 'Picked', frontMatter: '', body: String(text) });
      await leaveInterrupted(winnow, note, { fileName: 'Picked.md' });
      await options.press('retry');
      await expect.poll(() => textOf(options.page, '.notice')).toContain('Saved to Vault/Clippings/Picked.md');
      await click(options.page, '#use-downloads');
      await expect.poll(() => textOf(options.page, '#folder-name')).toContain('Downloads');
    });
  });

  describe('Notion', () => {
    const pagesTitled = (title: string) =>
      [...notion.pages.values()].filter(({ properties }) => properties.Name.title[0].text.content === title);

    test('it connects and offers the shared pages and databases', async () => {
      await options.connect('notion', notion.url, NOTION_TOKEN);
      await fill(options.page, 'place', 'Articles (database)');
      await options.choose('Notion');
      expect(await options.test()).toBe('Saved to Notion (Articles).');
    });

    test('with the worker stopped mid-send, a megabyte is there whole and once after a retry', async () => {
      notion.interfere = ({ method }, proceed) => {
        const answer = proceed();
        return method === 'PATCH' ? never : answer;
      };
      await winnow.press(await visit('Long', LONG), 'send-to-notes');
      await until('the second batch', () => notion.received.some(({ method }) => method === 'PATCH'));
      await winnow.stopWorker();
      notion.interfere = undefined;
      await options.press('retry');
      await options.emptied();
      expect(
        pagesTitled('Long').map(({ children }) => notionText(children) === MEGABYTE_PARAGRAPHS.join('\n')),
      ).toEqual([true]);
    });

    test('with Notion down, the note arrives once after a retry', async () => {
      notion.interfere = () => ({ drop: true });
      await send('Down', SHORT, 'could not be reached');
      notion.interfere = undefined;
      await options.press('retry');
      await options.emptied();
      expect(pagesTitled('Down')).toHaveLength(1);
    });
  });

  describe('a webhook', () => {
    const posted = (title: string) => webhook.received.filter(({ json }) => json?.title === title);

    test('a megabyte arrives whole, with the header', async () => {
      await options.connect('webhook', `${webhook.url}/in`, `X-Key: ${WEBHOOK_SECRET}`);
      await until('the connection', () => textOf(options.page, '#connected'));
      await options.choose('Webhook');
      await send('Long', LONG, 'Saved to 127.0.0.1');
      expect(posted('Long').map(({ json, headers }) => [json.markdown.endsWith(MEGABYTE), headers['x-key']])).toEqual([
        [true, WEBHOOK_SECRET],
      ]);
    });

    test('a retry that could make a second copy asks first, and keeps the id', async () => {
      webhookAnswer = never;
      await winnow.press(await visit('Stopped'), 'send-to-notes');
      await until('the request', () => posted('Stopped')[0]);
      await winnow.stopWorker();
      webhookAnswer = {};
      await options.press('retry');
      await expect.poll(options.unsent).toContain('Risk a second copy?');
      expect(posted('Stopped')).toHaveLength(1);
      await options.press('agree');
      await options.emptied();
      const [first, second] = posted('Stopped').map(({ headers }) => headers['idempotency-key']);
      expect(second).toBe(first);
    });

    test('a refused clip can be copied, downloaded and deleted', async () => {
      webhookAnswer = { status: 413 };
      await send('Refused', SHORT, 'refused the note as too large');
      const copied = await winnow.copied(() => options.press('copy'));
      expect(copied).toMatch(/^---\ntitle: Refused\n.*Sailors read tables\.\n$/s);
      await options.press('download');
      expect(await downloaded(winnow, 'Refused.md')).toBe(copied);
      await options.press('delete');
      await options.press('agree');
      await options.emptied();
    });

    test('a private window stores nothing, even when the send fails', async () => {
      webhookAnswer = { status: 500 };
      const page = await visit('Private', SHORT, (url) => winnow.openPrivate(url));
      await winnow.press(page, 'send-to-notes');
      await expect.poll(() => winnow.toast(page)).toContain('Nothing from a private window is kept');
      const outbox = () => chrome.runtime.sendMessage({ to: 'worker', feature: 'notes', call: 'outbox' });
      expect(await winnow.evaluate(outbox)).toEqual({ value: [] });
      await useSettings({ notionParent: PARENT_DATABASE });
      await winnow.press(page, 'send-to-notes');
      await expect.poll(() => winnow.toast(page)).toContain('Saved to Downloads/Clippings/Private.md');
      expect(await winnow.evaluate(() => chrome.downloads.search({ query: ['Private'] }))).toEqual([]);
    });

    test('no token or address is where a content script or an export can read it', async () => {
      const stored = JSON.stringify(await winnow.evaluate(() => chrome.storage.local.get()));
      expect(stored).toContain('Articles');
      for (const secret of [NOTION_TOKEN, WEBHOOK_SECRET, webhook.url]) expect(stored).not.toContain(secret);
    });
  });

  describe('Obsidian', () => {
    async function handOver(title: string, content: string): Promise<string> {
      const page = await visit(title, content);
      const address = page.url();
      const nextUri = await standInForObsidian(winnow, page);
      await winnow.press(page, 'send-to-notes');
      expect(await reportOn(winnow, page)).toContain('Handed to Obsidian.');
      expect(await page.evaluate('location.href')).toBe(address);
      return nextUri();
    }

    test.runIf(name === 'firefox')(
      'with no app for the address, the page is untouched and the clip is kept',
      async (context) => {
        context.skip(await firefoxKnowsObsidian(winnow), 'Obsidian is installed here');
        await useSettings({ destination: 'obsidian' });
        const page = await visit('No app');
        await winnow.press(page, 'send-to-notes');
        await expect.poll(options.unsent).toContain('The browser found no app');
        expect(await page.evaluate('document.title')).toBe('No app');
        await options.press('delete');
        await options.press('agree');
      },
    );

    test('a short note is handed over in the address', async () => {
      const templates = [{ ...DEFAULT_TEMPLATE, frontMatter: false }];
      await useSettings({ destination: 'obsidian', obsidian: { vault: 'My vault' }, templates });
      expect(await handOver('Ebb & flow', '<p>1 + 1</p>')).toBe(
        'obsidian://new?vault=My%20vault&file=Clippings%2FEbb%20%26%20flow.md&silent&content=%23%20Ebb%20%26%20flow%0A%0A1%20%2B%201%0A',
      );
    });

    test('a megabyte goes through the clipboard, and stays in the outbox', async () => {
      expect(await handOver('Long', LONG)).toContain('&file=Clippings%2FLong.md&silent&clipboard&content=');
      expect((await winnow.clipboard()).text === `# Long\n\n${MEGABYTE}`).toBe(true);
      await expect.poll(() => textOf(options.page, '[data-state="handed"] h3')).toBe('Long\nEbb & flow');
    });

    test('of many notes at once, only the first is handed over and the rest wait', async () => {
      await visit('In front');
      const input = ['One', 'Two'].map((title) => ({ markdown: title, metadata: { title, url: server.url('/') } }));
      const sendAll = (clips) =>
        chrome.runtime.sendMessage({ to: 'worker', feature: 'notes', call: 'sendClips', input: clips });
      expect(await winnow.evaluate(sendAll, input)).toMatchObject({
        value: [{ state: 'handed' }, { state: 'failed' }],
      });
      await expect.poll(options.unsent).toMatch(/^Two.*one note at a time/);
    });
  });
});
