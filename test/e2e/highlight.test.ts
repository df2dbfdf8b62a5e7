import type { Frame, Page } from 'puppeteer-core';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { expectAccessible } from '../support/axe.ts';
import { browserNames, type Extension, launchExtension } from '../support/extension.ts';
import { article, paragraphs, samplePage, select, textOf } from '../support/pages.ts';
import { type PageServer, servePages } from '../support/server.ts';

/** The text that the named layers paint. */
function painted(where: Page | Frame, ...layers: string[]): Promise<string[]> {
  return where.evaluate(
    (names) =>
      names
        .flatMap((layer) => [...(CSS.highlights.get(`winnow-${layer}`) ?? [])])
        .filter(({ startContainer }) => startContainer.isConnected)
        .map((range) => (range.startContainer as Text).data.slice(range.startOffset, range.endOffset)),
    layers,
  );
}

const tinted = async (page: Page) => (await painted(page, 'weak', 'fair', 'strong')).join('');
const current = async (page: Page) => (await painted(page, 'current')).join('');

describe.each(browserNames)('highlights in %s', (name) => {
  let winnow: Extension;
  let server: PageServer;

  async function search(path: string, query: string): Promise<{ page: Page; popup: Page }> {
    const page = await winnow.open(server.url(path));
    const popup = await winnow.openPopup(page);
    await popup.type('#query', query);
    await expect.poll(() => bar(page, '.query')).toBe(query);
    return { page, popup };
  }

  async function bar(page: Page, selector: string): Promise<string | undefined> {
    return (await winnow.overlay(page, 'matches'))?.$eval(selector, (element) => element.textContent ?? '');
  }

  async function clickInBar(page: Page, selector: string): Promise<void> {
    await page.bringToFront();
    await (await (await winnow.overlay(page, 'matches'))?.$(selector))?.click();
  }

  beforeAll(async () => {
    server = await servePages({
      '/sample': { body: samplePage, headers: { 'content-security-policy': "default-src 'none'" } },
      '/steps': article(
        'Steps',
        `<p>Some farmers keep a barn owl near the store, and a cat or two as well, to keep the mice away from it.</p>
        ${paragraphs(60)}
        <details><summary>More about birds</summary><p>A barn owl hunts at night. The barn owl nests in the loft.</p></details>`,
      ),
      '/folded': article(
        'Folded',
        `<button aria-expanded="false" aria-controls="panel" onclick="panel.hidden = false">Shipping</button>
        <div id="panel" hidden><p>Sacks travel by barge down the canal, and arrive within the week.</p></div>`,
      ),
      '/composed': article(
        'Composed',
        `<div id="host"></div><iframe src="/inner" width="600" height="200"></iframe>
        <p>The old <b>mill</b>stone was cut from granite and dressed by hand once a year.</p>
        <script>host.attachShadow({ mode: 'open' }).innerHTML = '<p>A millstone in a shadow root turns slowly all day long.</p>'</script>`,
      ),
      '/inner': '<p>A millstone in a frame turns just as slowly all day long.</p>',
      '/japanese':
        '<html lang="ja"><title>穀物</title><p>唐箕は風の力で穀物を選別する農具です。</p><p>今日は天気がとても良いです。</p>',
      '/german':
        '<html lang="de"><title>Korn</title><p>Das Ei liegt am Hof.</p><p>Die Ernte war gut.</p><p>Es regnet.</p>',
      '/live': article(
        'Live',
        '<p id="news">The auction of barley opens at noon in the corn exchange on the square.</p>',
      ),
    });
    winnow = await launchExtension(name);
  });
  afterEach(() => winnow.reset());
  afterAll(() => Promise.all([winnow?.close(), server?.close()]));

  test('follow typing, under a strict CSP, without touching the page', async () => {
    const { page, popup } = await search('/sample', 'weev');
    const body = await page.evaluate(() => document.body.innerHTML);
    await expect.poll(() => painted(page, 'word')).toEqual(['weevil']);
    expect(await tinted(page)).toContain('Keep the grain in a sealed jar');
    await popup.keyboard.type('il freezer');
    await expect.poll(() => painted(page, 'word')).toEqual(['freezer', 'weevil']);
    const colour = () => getComputedStyle(document.querySelector('p')!, '::highlight(winnow-word)').backgroundColor;
    expect(await page.evaluate(colour)).toBe('rgb(255, 212, 59)');
    expect(await page.evaluate(() => document.body.innerHTML)).toBe(body);
    expect(body).not.toMatch(/<mark|winnow-/);

    for (const _ of 'weevil freezer') await popup.keyboard.press('Backspace');
    await expect.poll(() => page.evaluate(() => CSS.highlights.size + document.adoptedStyleSheets.length)).toBe(0);
    expect(await winnow.overlay(page, 'matches')).toBeNull();
  });

  test('Copy gives the matches under their headings, with the source', async () => {
    const { popup } = await search('/sample', 'weevil');
    const markdown = await winnow.copied(() => popup.click('#copy'));
    expect(markdown).toContain(server.url('/sample'));
    expect(markdown).toMatch(/## Storing clean grain\n\nKeep the grain/);
    expect(markdown).not.toContain('Threshing knocks');
  });

  test('the slider moves the cut-off', async () => {
    const { popup } = await search('/sample', 'wind fan bucket');
    const countAt = async (key: 'Home' | 'End', expected: RegExp): Promise<void> => {
      await popup.focus('[name=cut-off]');
      await popup.keyboard.press(key);
      await expect.poll(() => textOf(popup, '#match-count')).toMatch(expected);
    };
    await countAt('End', /^1 match$/);
    await countAt('Home', /^[6-9] matches$/);
  });

  test('word forms can be turned off, and cosine ranks too', async () => {
    const { page, popup } = await search('/sample', 'weevils');
    await expect.poll(() => painted(page, 'word')).toEqual(['weevil']);
    await popup.click('#more');
    await (await popup.waitForSelector('[name=stemming]'))?.click();
    await expect.poll(() => textOf(popup, '#match-count')).toBe('Nothing matches');
    await popup.select('[name=matcher]', 'cosine');
    await expect.poll(() => painted(page, 'word')).toEqual(['weevil']);
  });

  test('Enter and Shift+Enter step best first, opening a closed section', async () => {
    const { page, popup } = await search('/steps', 'barn owl');
    await expect.poll(() => textOf(popup, '#match-count')).toBe('2 matches');
    await popup.keyboard.press('Enter');
    await expect.poll(() => current(page)).toContain('hunts at night');
    expect(await page.evaluate(() => document.querySelector('details')?.open && scrollY > 0)).toBe(true);
    await popup.keyboard.press('Enter');
    await expect.poll(() => current(page)).toContain('Some farmers');
    await expect.poll(() => textOf(popup, '#match-count')).toBe('2 of 2');
    await popup.keyboard.down('Shift');
    await popup.keyboard.press('Enter');
    await popup.keyboard.up('Shift');
    await expect.poll(() => current(page)).toContain('hunts at night');
  });

  test('stepping opens an accordion by its own button', async () => {
    const { page, popup } = await search('/folded', 'barge');
    await popup.keyboard.press('Enter');
    await expect.poll(() => page.$eval('#panel', (panel) => panel.checkVisibility())).toBe(true);
  });

  test('outlive the popup, with a bar that steps, copies and closes', async () => {
    const { page, popup } = await search('/steps', 'barn owl');
    await popup.close();
    await expectAccessible((await winnow.overlay(page, 'matches'))!);
    await page.bringToFront();
    await page.keyboard.press('Enter');
    await expect.poll(() => bar(page, '.count')).toBe('1 of 2');
    await clickInBar(page, '[aria-label^=Next]');
    await expect.poll(() => bar(page, '.count')).toBe('2 of 2');
    const markdown = await winnow.copied(() => clickInBar(page, '.primary'));
    expect(markdown).toMatch(/Some farmers[\s\S]*hunts at night/);
    expect(markdown).not.toContain('Paragraph');

    const again = await winnow.openPopup(page);
    await expect.poll(() => again.$eval('#query', (input) => (input as HTMLInputElement).value)).toBe('barn owl');
    await again.close();
    await clickInBar(page, '[aria-label^=Clear]');
    await expect.poll(() => tinted(page)).toBe('');
    expect(await winnow.copyPage(page)).toContain('Paragraph 60');
  });

  test('Escape clears them', async () => {
    const { page, popup } = await search('/sample', 'weevil');
    await popup.close();
    await page.bringToFront();
    await page.keyboard.press('Escape');
    await expect.poll(() => page.evaluate(() => CSS.highlights.size)).toBe(0);
    expect(await page.$('[data-winnow]')).toBeNull();
  });

  test('reach into shadow roots and frames, and across inline elements', async () => {
    await winnow.setSettings('general', { filters: [{ type: 'none' }] });
    const { page } = await search('/composed', 'millstone');
    await expect.poll(async () => (await painted(page, 'word')).sort()).toEqual(['mill', 'millstone', 'stone']);
    expect(await painted(page.frames()[1]!, 'word')).toEqual(['millstone']);
    const sheets = () =>
      [document.querySelector('#host')?.shadowRoot, frames[0]?.document].map((root) => root?.adoptedStyleSheets.length);
    expect(await page.evaluate(sheets)).toEqual([1, 1]);
  });

  test('follow a frame that loads another page', async () => {
    await winnow.setSettings('general', { filters: [{ type: 'none' }] });
    server.routes['/later'] = '<p>A newer millstone has taken the place of the old one.</p>';
    const { page, popup } = await search('/composed', 'millstone');
    await popup.close();
    await page.evaluate(() => frames[0]?.location.assign('/later'));

    await expect
      .poll(() => painted(page.frames()[1]!, 'weak', 'fair', 'strong'))
      .toEqual([expect.stringContaining('newer')]);
    expect(await winnow.copyPage(page)).not.toContain('in a frame');
  });

  test('find Japanese', async () => {
    const page = await winnow.open(server.url('/japanese'));
    const popup = await winnow.openPopup(page);
    await popup.$eval('#query', (input) => {
      (input as HTMLInputElement).value = '農具';
      input.dispatchEvent(new Event('input'));
    });
    await expect.poll(async () => (await painted(page, 'word')).join('')).toBe('農具');
  });

  test('load the stemmer of another language', async () => {
    // So short a word is found by its stem alone, not by its likeness.
    const { page } = await search('/german', 'Höfen');
    await expect.poll(() => painted(page, 'word')).toEqual(['Hof']);
  });

  test.each(['zeppelin', 'the of', '?!'])('"%s" matches nothing, and leaves the clipboard alone', async (query) => {
    const { page, popup } = await search('/sample', query);
    await expect.poll(() => textOf(popup, '#match-count')).toBe('Nothing matches');
    expect(await popup.$eval('#copy', (button) => (button as HTMLButtonElement).disabled)).toBe(true);
    await popup.close();
    await winnow.setClipboard('untouched');
    await winnow.press(page, 'copy-page');
    await expect.poll(() => winnow.toast(page)).toMatch(/matches/);
    expect((await winnow.clipboard()).text).toBe('untouched');
  });

  test('say when only the rest of the page matches', async () => {
    const { popup } = await search('/sample', 'sourdough');
    await expect.poll(() => textOf(popup, '.notice')).toContain('the whole page was searched');
  });

  test('never paint or copy text that the page has replaced', async () => {
    const { page, popup } = await search('/live', 'barley');
    await popup.close();
    const stillPainted = await page.evaluate(async () => {
      (document.querySelector('#news')!.firstChild as Text).data =
        'The market is closed today, and for the rest of the week.';
      await new Promise((resolve) => setTimeout(resolve));
      return [...CSS.highlights.values()].some((highlight) => highlight.size > 0);
    });
    expect(stillPainted).toBe(false);
    await expect.poll(() => bar(page, '.count')).toBe('Nothing matches');
    await page.$eval('#news', (news) =>
      news.insertAdjacentHTML('afterend', '<p>Barley will be sold again on Monday, from the first light of day.</p>'),
    );
    const markdown = await winnow.copyPage(page);
    expect(markdown).toContain('sold again on Monday');
    expect(markdown).not.toContain('auction');
    await expect.poll(() => tinted(page)).toContain('sold again on Monday');
  });

  test('go when a single-page app navigates, but stay for a jump within the page', async () => {
    const { page, popup } = await search('/live', 'barley');
    await popup.close();
    await page.evaluate(() => location.assign('#news'));
    expect(await winnow.copyPage(page)).not.toContain('Live flour');
    await page.evaluate(
      (html) => {
        history.pushState(null, '', '/next');
        document.querySelector('article')!.innerHTML = html;
      },
      paragraphs(3, 'Next'),
    );
    await expect.poll(() => winnow.overlay(page, 'matches')).toBeNull();
    expect(await page.evaluate(() => CSS.highlights.size)).toBe(0);
    expect(await winnow.copyPage(page)).toContain('Next 3');
  });

  test('stay when the page only rewrites its address', async () => {
    const { page, popup } = await search('/live', 'barley');
    await popup.close();
    await page.evaluate(() => history.replaceState(null, '', '/live/2'));
    const markdown = await winnow.copyPage(page);
    expect(markdown).toContain(server.url('/live/2'));
    expect(markdown).not.toContain('Live flour');
    expect(await bar(page, '.count')).toBe('1 match');
  });

  test('are not narrowed by a selection left over from earlier', async () => {
    const page = await winnow.open(server.url('/sample'));
    await select(page, 'article ol');
    const popup = await winnow.openPopup(page);
    await expect.poll(() => textOf(popup, '#copy')).toContain('selection');
    await popup.type('#query', 'threshing');
    await expect.poll(() => textOf(popup, '#preview')).toContain('Threshing knocks');
    expect(await popup.$('[name=scope][value=page]:checked')).not.toBeNull();
    await popup.click('[name=scope][value=selection]');
    await expect.poll(() => textOf(popup, '.empty')).toContain('Nothing in the selection matches');
  });

  test('stay in a selection that a click has cleared, while the page changes', async () => {
    const page = await winnow.open(server.url('/live'));
    await select(page, '#news');
    const popup = await winnow.openPopup(page);
    await expect.poll(() => textOf(popup, '#copy')).toContain('selection');
    await popup.type('#query', 'barley');
    await expect.poll(() => bar(page, '.query')).toBe('barley');
    await popup.click('[name=scope][value=selection]');
    await expect.poll(() => textOf(popup, '.notice')).toContain('Only the selection was searched');
    await popup.close();
    await page.evaluate(`getSelection().removeAllRanges(); document.body.className = 'changed'`);
    expect(await winnow.copyPage(page)).toContain('auction of barley');
  });

  test('follow text that only a style sheet shows or hides', async () => {
    server.routes['/views'] = article(
      'Views',
      `<style>.view:not(:target){display:none}</style>
      <p class="view" id="a">The first barge of the day carries oats down to the harbour.</p>
      <p class="view" id="b">The last barge of the day carries rye back up to the mill.</p>`,
    );
    const { page, popup } = await search('/views#a', 'barge');
    await popup.close();
    await page.evaluate(() => location.assign('#b'));
    await expect.poll(() => tinted(page)).toContain('last barge');
    expect(await winnow.copyPage(page)).not.toContain('first barge');
  });

  test('mark and reach one paragraph of a long text node', async () => {
    const lines = Array.from(
      { length: 60 },
      (_, index) => `Line ${index} of the log tells of one more day at the ${index === 50 ? 'sluice' : 'mill'}.`,
    );
    server.routes['/log'] = article('Log', `<div style="white-space:pre-wrap">\n${lines.join('\n\n')}</div>`);
    await winnow.setSettings('general', { filters: [{ type: 'none' }] });
    const { page, popup } = await search('/log', 'sluice');
    await expect.poll(() => painted(page, 'word')).toEqual(['sluice']);
    expect((await tinted(page)).trim()).toBe(lines[50]);
    await popup.keyboard.press('Enter');
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(1200);
  });

  test('step into a form whose fields are named after DOM properties', async () => {
    const fields = ['parentElement', 'getRootNode', 'checkVisibility', 'assignedSlot'].map(
      (name) => `<input type="hidden" name="${name}">`,
    );
    server.routes['/form'] = article(
      'Form',
      `${paragraphs(60)}<form>${fields.join('')}<p>Order a barge here.</p></form>`,
    );
    await winnow.setSettings('general', { filters: [{ type: 'none' }] });
    const { page, popup } = await search('/form', 'barge');
    await popup.keyboard.press('Enter');
    await expect.poll(() => current(page)).toBe('Order a barge here.');
    expect(await page.evaluate(() => scrollY)).toBeGreaterThan(0);
  });

  test('keep their place among equal matches as the page changes, and go when it empties', async () => {
    server.routes['/equal'] = article('Equal', '<p class="same">A barge is due at the lock.</p>'.repeat(3));
    await winnow.setSettings('general', { filters: [{ type: 'none' }] });
    const { page, popup } = await search('/equal', 'barge');
    await popup.close();
    await clickInBar(page, '[aria-label^=Next]');
    await expect.poll(() => bar(page, '.count')).toBe('1 of 3');
    await clickInBar(page, '[aria-label^=Next]');
    await expect.poll(() => bar(page, '.count')).toBe('2 of 3');
    await page.$eval('.same', (first) => first.parentElement!.append(first.cloneNode(true)));
    await expect.poll(() => bar(page, '.count')).toBe('2 of 4');
    await page.evaluate(() => document.body.replaceChildren());
    await expect.poll(() => bar(page, '.count')).toBe('Nothing matches');
  });
});
