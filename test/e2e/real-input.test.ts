import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { type Command, defaultKeys } from '../../scripts/build/manifest.ts';
import { hasDesktop } from '../support/desktop.ts';
import { browserNames, type Extension, launchExtension } from '../support/extension.ts';
import { click, downloaded, notesOptions } from '../support/notes/user.ts';
import { article, textOf } from '../support/pages.ts';
import { type PageServer, servePages } from '../support/server.ts';

/** MediaWiki binds nearly every letter. This page binds them all, and records which of them are used. */
const accessKeys = [...'abcdefghijklmnopqrstuvwxyz0123456789']
  .map((key) => `<a href="#" accesskey="${key}" onclick="used.push('${key}'); return false">${key}</a>`)
  .join(' ');

describe.runIf(hasDesktop).each(browserNames)('real keys and prompts in %s', (name) => {
  let winnow: Extension;
  let server: PageServer;

  beforeAll(async () => {
    server = await servePages({ '/wiki': article('Wiki', `<nav>${accessKeys}</nav><script>used = []</script>`) });
    winnow = await launchExtension(name, { headed: true });
  });
  afterEach(() => winnow.reset());
  afterAll(() => Promise.all([winnow?.close(), server?.close()]));

  async function pressOnWiki(command: Command) {
    const page = await winnow.open(server.url('/wiki'));
    await winnow.pressKeys(page, defaultKeys(command));
    return page;
  }

  const popupText = () =>
    winnow.evaluate(() => chrome.extension.getViews({ type: 'popup' })[0]?.document.body?.textContent ?? '');

  test('the copy shortcut copies, and the page keeps its access key of the same letter', async () => {
    const page = await winnow.open(server.url('/wiki'));
    const keys = defaultKeys('copy-page');
    expect(await winnow.copied(() => winnow.pressKeys(page, keys))).toContain('Wiki grain');
    expect(await page.evaluate('used')).toEqual([]);
    await winnow.pressKeys(page, `Alt+Shift+${keys.at(-1)}`);
    await expect.poll(() => page.evaluate('used')).toEqual([keys.at(-1)?.toLowerCase()]);
  });

  test('the reader shortcut opens and closes the reader', async () => {
    const page = await pressOnWiki('toggle-reader');
    await expect.poll(async () => Boolean(await winnow.overlay(page, 'reader'))).toBe(true);
    await winnow.pressKeys(page, defaultKeys('toggle-reader'));
    await expect.poll(async () => Boolean(await winnow.overlay(page, 'reader'))).toBe(false);
    expect(await page.evaluate('used')).toEqual([]);
  });

  test('the notes shortcut saves a note', async () => {
    const page = await pressOnWiki('send-to-notes');
    expect(await downloaded(winnow, 'Clippings/Wiki.md')).toContain('Wiki grain');
    expect(await page.evaluate('used')).toEqual([]);
  });

  test.each([false, true])('the popup shortcut opens the popup (a click copies: %s)', async (toolbarCopies) => {
    const clickOpensPopup = async () => Boolean(await winnow.evaluate(() => chrome.action.getPopup({})));
    await winnow.setSettings('general', { toolbarCopies });
    await expect.poll(clickOpensPopup).toBe(!toolbarCopies);
    await winnow.setClipboard('untouched');
    const page = await pressOnWiki('open-popup');
    await expect.poll(popupText).toContain('Wiki grain');
    expect((await winnow.clipboard()).text).toBe('untouched');
    expect(await page.evaluate('used')).toEqual([]);
    // The popup has the keyboard.
    expect(await winnow.copied(() => winnow.desktop.press('Return'))).toContain('Wiki grain');
    await winnow.evaluate(() => chrome.extension.getViews({ type: 'popup' })[0]?.close());
    if (toolbarCopies) expect(await winnow.copied(() => winnow.clickToolbar(page))).toContain('Wiki grain');
  });

  test("an update moves the default keys and keeps the user's own", async () => {
    const was = (letter: string) => ({ suggested_key: { default: `Alt+Shift+${letter}` }, description: letter });
    const commands = {
      _execute_action: was('K'),
      'copy-page': was('M'),
      'toggle-reader': was('O'),
      'send-to-notes': was('J'),
    };
    const updated = await launchExtension(name);
    onTestFinished(() => updated.close());
    await updated.update({ commands });
    const own = { _execute_action: 'Ctrl+Shift+7', 'copy-page': 'Ctrl+Shift+8' };
    for (const [command, keys] of Object.entries(own)) await updated.bind(command, keys);
    expect(await updated.shortcuts()).toMatchObject({ ...own, 'toggle-reader': 'Alt+Shift+O' });
    await updated.update({ version: '999' });
    expect(await updated.shortcuts()).toEqual({
      ...own,
      'copy-marks': '',
      'mark-selection': '',
      'open-popup': defaultKeys('open-popup'),
      'toggle-reader': defaultKeys('toggle-reader'),
      'send-to-notes': defaultKeys('send-to-notes'),
    });
  });

  test('a host that is refused is not connected, and one that is granted gets the note', async () => {
    server.routes['/hook'] = 'ok';
    const page = await winnow.openPage('options', '#notes');
    const options = notesOptions(winnow, page);
    const origins = async () => (await winnow.evaluate(() => chrome.permissions.getAll())).origins;
    await winnow.raise(page);

    await options.connect('webhook', server.url('/hook'), '');
    await winnow.answerPrompt(page, 'deny');
    await expect.poll(() => textOf(page, 'form .notice')).toContain('permission was refused');
    expect(await origins()).toEqual([]);

    await winnow.raise(page);
    await click(page, '#connect');
    await winnow.answerPrompt(page, 'allow');
    await expect.poll(() => textOf(page, '#connected')).toContain('127.0.0.1');
    expect(await origins()).toEqual(['http://127.0.0.1/*']);
    expect(server.requests).not.toContain('/hook');
    expect(await options.test()).toContain('Saved to 127.0.0.1');
  });
});
