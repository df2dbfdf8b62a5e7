import { randomBytes } from 'node:crypto';
import { strFromU8, unzipSync } from 'fflate';
import type { Page } from 'puppeteer-core';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import manifest from '../../manifest.json' with { type: 'json' };
import { estimateTokens } from '../../src/text/tokens.ts';
import { expectAccessible } from '../support/axe.ts';
import { browserNames, type Extension, launchExtension } from '../support/extension.ts';
import { backupOf, clipping, mark, markedPage, ROWS } from '../support/history/clippings.ts';
import { historyPage } from '../support/history/user.ts';
import { until } from '../support/host.ts';
import { downloaded, downloadsIn, fill, reportOn, textOf } from '../support/notes/user.ts';
import { type PageServer, servePages } from '../support/server.ts';

const HOSTILE = '<img src=x onerror="document.title=1"> ../../CON';
const many = (sentence: string) => Array.from({ length: 30 }, (_, line) => `${sentence} Line ${line}.`).join('\n\n');
const CLIPS = [
  clipping('Tides', `Spring tides follow the **full moon**.[^1]\n\n${many('The sea rises.')}\n\n[^1]: And the new.`, {
    url: 'https://sea.example/tides',
    at: '2024-06-10T12:00:00.000Z',
    tags: ['ocean'],
    delivery: { destination: 'folder', state: 'saved', place: 'Downloads/Clippings/Tides.md' },
  }),
  clipping('Orbits', `The moon is falling, and always misses.[^1]\n\n${many('A body moves.')}\n\n[^1]: Newton.`, {
    url: 'https://docs.sky.example/orbits',
    at: '2025-01-20T12:00:00.000Z',
    kind: 'copy',
    problems: [ROWS],
  }),
  markedPage(HOSTILE, 'https://www.sky.example/notes', [mark('a', 'Stars <b>twinkle</b>.', '[why](javascript:x)?')]),
];
const ALL = [HOSTILE, 'Orbits', 'Tides'];

let server: PageServer;
beforeAll(async () => {
  server = await servePages();
});
afterAll(() => server?.close());

function serve(title: string): string {
  server.routes[`/${title}`] = `<!doctype html><html lang="en"><title>${title}</title><article><h1>${title}</h1>
    <p>The keeper of the lighthouse trimmed the wick every night, and logged each passing ship in a ledger.</p></article>`;
  return server.url(`/${title}`);
}

describe.each(browserNames)('history in %s', (name) => {
  let winnow: Extension;
  let history: ReturnType<typeof historyPage>;

  const listed = (titles: string[]) => expect.poll(history.titles).toEqual(titles);
  const row = (number: number, control: string) => `.result:nth-child(${number}) ${control}`;
  const send = async (page: Page) => {
    await winnow.press(page, 'send-to-notes');
    return reportOn(winnow, page);
  };
  const seed = async () => {
    expect(await history.import(backupOf(CLIPS))).toContain('Imported 3 clips');
    await history.show('clips');
    await listed(ALL);
  };
  /** Every record of every table, as text. */
  const stored = () =>
    winnow.evaluate(async () => {
      const done = (request: IDBRequest) =>
        new Promise<any>((resolve) => request.addEventListener('success', () => resolve(request.result)));
      const database = await done(indexedDB.open('winnow-history'));
      const tables = [...database.objectStoreNames].map((table) =>
        done(database.transaction(table).objectStore(table).getAll()),
      );
      return JSON.stringify((await Promise.all(tables).finally(() => database.close())).flat());
    });

  beforeAll(async () => {
    winnow = await launchExtension(name, {
      grant: { permissions: ['tabs'], origins: ['http://*/*', 'https://*/*'] },
      privateWindows: true,
    });
  });
  beforeEach(async () => {
    history = historyPage(winnow, await winnow.openPage('history'));
    await expect.poll(() => textOf(history.page, '.count')).toContain('Nothing here yet');
  });
  afterEach(async () => {
    await winnow.reset();
    await winnow.evaluate(
      () =>
        new Promise((resolve) =>
          indexedDB.deleteDatabase('winnow-history').addEventListener('success', () => resolve(true)),
        ),
    );
  });
  afterAll(() => winnow?.close());

  test('a sent note is listed and found after the worker stops, and the popup says where it went', async () => {
    await winnow.setSettings('notes', { tags: 'coast' });
    const url = serve('Lighthouse');
    expect(await send(await winnow.open(url))).toBe('Saved to Downloads/Clippings/Lighthouse.md.');
    await winnow.stopWorker();
    await history.search('trimming tag:coast date:today');
    await expect.poll(() => history.texts('.passage mark')).toEqual(['trimmed']);
    expect(await history.texts('.fate')).toEqual(['Saved to Downloads/Clippings/Lighthouse.md']);
    await expect
      .poll(() => history.page.$eval('.preview', (pane: any) => pane.value))
      .toMatch(/^# Lighthouse\n\nThe keeper/);

    const popup = await winnow.openPopup(await winnow.open(`${url}?utm_source=mail#top`));
    await expect
      .poll(() => textOf(popup, '.clipped-before'))
      .toMatch(/^Clipped .*\d{4} · Saved to Downloads\/Clippings\/Lighthouse.md$/);
    await expectAccessible(popup);
    await popup.close();
    const other = await winnow.openPopup(await winnow.open(serve('Other')));
    await until('the preview', async () => (await textOf(other, 'main')).includes('keeper'));
    expect(await other.$('.clipped-before')).toBeNull();
  });

  test('a passage marked on a page is listed and found', async () => {
    const page = await winnow.open(serve('Marked'));
    await page.evaluate(`getSelection().selectAllChildren(document.querySelector('p'))`);
    await winnow.clickMenu(page, 'mark-yellow');
    await history.search('ledger');
    await expect.poll(() => history.texts('.fate, .passage mark')).toEqual(['1 mark', 'ledger']);
    expect(await winnow.copied(() => history.press('[name=copy-clip]'))).toMatch(/^# Marked\n.*The keeper of the/s);
  });

  test('a note that fails is listed as not delivered', async () => {
    await winnow.setSettings('notes', { destination: 'webhook' });
    await send(await winnow.open(serve('Stuck')));
    await expect.poll(() => history.texts('.fate')).toEqual(['Not delivered to Webhook']);
    await winnow.evaluate(async () => {
      const ask = (call: string, input?: string) =>
        chrome.runtime.sendMessage({ to: 'worker', feature: 'notes', call, input });
      await ask('remove', (await ask('outbox')).value[0].id);
    });
  });

  test('copies are kept only once asked for, and nothing from a private window is', async () => {
    await winnow.copyPage(await winnow.open(serve('Unkept')));
    await history.show('manage');
    await history.press('[name=keep-copies]');
    await expect
      .poll(() => winnow.evaluate(() => chrome.storage.local.get('settings.general')))
      .toMatchObject({ 'settings.general': { value: { keepCopies: true } } });
    const secret = await winnow.openPrivate(serve('Secret'));
    expect(await send(secret)).toContain('Saved');
    await winnow.press(secret, 'copy-page');
    await expect.poll(() => winnow.toast(secret)).toContain('Copied');
    await secret.close();

    await winnow.setSettings('general', { keepCopies: true, frontMatter: true });
    const page = await winnow.open(serve('Kept'));
    await winnow.copyPage(page);
    await listed(['Kept']);
    const first = await stored();
    expect(await winnow.copyPage(page)).toMatch(/^---\n/);
    await expect
      .poll(async () => JSON.parse(await stored()).find((each: any) => each.kind)?.id)
      .toSatisfy((id: string) => !first.includes(id));
    await listed(['Kept']);
    expect(await stored()).toContain('"markdown":"# Kept');
    expect(await stored()).not.toMatch(/secret|unkept/i);
  });

  test('searches, narrows, shows passages, and keeps page text as text', async () => {
    await seed();
    for (const [text, titles] of [
      ['moon site:sky.example', ['Orbits']],
      ['"full moon"', ['Tides']],
      ['moon -falling', ['Tides']],
      ['tag:ocean OR twink', [HOSTILE, 'Tides']],
      ['after:2025-01 before:2025-02', ['Orbits']],
      ['page:"https://sea.example/tides/?gclid=1"', ['Tides']],
      ['zeppelin', []],
      ['why stars', [HOSTILE]],
    ] as const) {
      await history.search(text);
      await listed([...titles]);
    }
    expect(await history.texts('.passage')).toEqual(['Stars <b>twinkle</b>.']);
    expect(await history.page.$('.result img, .result b')).toBeNull();
    expect(await history.page.$eval('.source', (link: any) => link.href)).toBe('https://www.sky.example/notes');
    await history.search('moon colour:red');
    await expect.poll(() => history.texts('.fault-place mark')).toEqual(['colour:']);
    await history.search('moon');
    await expect.poll(() => history.texts('.result .problem')).toEqual(['Partial copy: 40 of 500 rows']);
    await expectAccessible(history.page);
  });

  test('copies a result, sends it again, and puts several into a budget, each still partial', async () => {
    await seed();
    expect(await winnow.copied(() => history.press(row(2, '[name=copy-clip]')))).toBe(CLIPS[1]!.body.markdown);
    expect(await history.outcome()).toMatch(/^Partial copy: 40 of 500 rows/);

    for (const number of [2, 3]) await history.press(row(number, 'input'));
    await fill(history.page, 'budget', '150');
    await expect.poll(() => textOf(history.page, '.document .notice')).toContain('did not fit the budget');
    const document = await winnow.copied(() => history.press('[name=copy-document]'));
    expect(estimateTokens(document)).toBeLessThanOrEqual(150);
    expect(document).toMatch(/^# Orbits\n.*misses\.\[\^1\].*\[\^1\]: Newton.*---\n\n# Tides\n.*\[\^2\]: And the new/s);
    expect(await history.outcome()).toMatch(/^Partial copy: .*did not fit the budget; 40 of 500 rows in “Orbits”/);
    await expectAccessible(history.page);

    expect(await history.act(row(2, '[name=send-clip]'))).toMatch(/^Partial note: 40 of 500 rows.*Saved to/);
    expect(await downloaded(winnow, 'Clippings/Orbits.md')).toContain(CLIPS[1]!.body.markdown);
    await listed(['Orbits', ...ALL]);
    expect(downloadsIn(winnow, 'Clippings')).toContain('Orbits.md');
  });

  test('deletes one, a site, a period and all, leaves no word behind, and undoes each', async () => {
    await seed();
    await expect.poll(stored).toContain('\\ntides');
    expect(await history.act(row(3, '[name=delete-clip]'))).toContain('Deleted 1 clip.');
    expect(await stored()).not.toMatch(/tides|ocean/i);
    await listed([HOSTILE, 'Orbits']);
    await history.act('[name=undo]');
    await listed(ALL);

    const deleting = async (count: string, left: string[]) => {
      await expect.poll(() => history.texts('[name=delete-many]:enabled')).toEqual([`Delete ${count}`]);
      await history.act('[name=delete-many]');
      await listed(left);
    };
    await history.show('manage');
    await fill(history.page, 'site', 'https://www.Sky.example/');
    await deleting('2 clips', ['Tides']);
    await history.act('[name=undo]');
    await history.press('[name=extent][value=period]');
    await fill(history.page, 'from', 'Jan 2025');
    await fill(history.page, 'to', '2025-01');
    await deleting('1 clip', [HOSTILE, 'Tides']);
    await expectAccessible(history.page);
    await history.press('[name=extent][value=all]');
    await deleting('2 clips', []);
    expect(await stored()).toBe('[]');
    expect(await history.act('[name=undo]')).toBe('Restored 2 clips.');
    expect(await history.act('[name=undo]')).toBe('Restored 1 clip.');
    await history.search('moon OR stars');
    await expect.poll(async () => (await history.titles()).sort()).toEqual(ALL);
  });

  test('exports Markdown files, and a backup that a fresh profile imports whole', async () => {
    await seed();
    await send(await winnow.open(serve('Beacon')));
    const files = unzipSync(await history.export('export-files'));
    expect(Object.keys(files).sort()).toEqual([
      'Copies/Orbits.md',
      expect.stringMatching(/^Marks\/[^/<>"]+\.md$/),
      'Notes/Beacon.md',
      'Notes/Tides.md',
    ]);
    expect(strFromU8(files['Copies/Orbits.md']!)).toContain(
      `partial: 40 of 500 rows\n---\n\n${CLIPS[1]!.body.markdown}`,
    );
    const backup = String(await history.export('export-backup'));

    const fresh = await launchExtension(name);
    try {
      const other = historyPage(fresh, await fresh.openPage('history'));
      expect(await other.import(backup)).toBe('Imported 4 clips from backup.json.');
      expect(await other.import(backup)).toContain('4 were here already');
      await fresh.restart();
      const later = historyPage(fresh, await fresh.openPage('history'));
      expect(JSON.parse(String(await later.export('export-backup')))).toEqual(JSON.parse(backup));
    } finally {
      await fresh.close();
    }
  });

  test('a bad backup changes nothing and names its fault', async () => {
    const bad = backupOf(CLIPS).replace('"colour":"yellow"', '"colour":7');
    expect(await history.import(bad)).toMatch(
      /^Clip 3 of the backup has a fault in “marks.0.colour”.*Nothing was changed/,
    );
    expect(await history.import(bad.slice(0, -20))).toMatch(/cut short.*Nothing was changed/);
    expect(await stored()).toBe('[]');
  });

  test('a write that fails part-way leaves nothing of itself', async () => {
    await history.page.evaluate(`{
      const put = IDBObjectStore.prototype.put;
      IDBObjectStore.prototype.put = function (value, key) {
        if (key === 'Orbits') throw new DOMException('', 'QuotaExceededError');
        return put.call(this, value, key);
      };
    }`);
    expect(await history.import(backupOf(CLIPS))).toMatch(/^The disk is full.*Nothing was changed/);
    expect(await stored()).toBe('[]');
  });

  test.runIf(name === 'chromium')(
    'with no room left, a note is sent, what is saved stays, and deleting works',
    async () => {
      await seed();
      await expect.poll(stored).toContain('"listings"');
      // A quota stands in for the disk, and holds only without this permission.
      await winnow.update({ permissions: manifest.permissions.filter((each) => each !== 'unlimitedStorage') });
      // A running browser goes on using the room that it last saw.
      await winnow.restart();
      history = historyPage(winnow, await winnow.openPage('history'));
      const session = await history.page.createCDPSession();
      await session.send('Storage.overrideQuotaForOrigin', { origin: winnow.origin, quotaSize: 1 });
      const large = clipping('Large', randomBytes(300_000).toString('base64'));
      expect(await history.import(backupOf([large]))).toMatch(/^The disk is full/);
      const page = await winnow.open(serve('Crowded'));
      expect(await send(page)).toMatch(/^Saved to .*It was not added to the history. The disk is full/s);
      await listed(ALL);
      expect(await history.act(row(3, '[name=delete-clip]'))).toContain('Deleted 1 clip.');
      await session.send('Storage.overrideQuotaForOrigin', { origin: winnow.origin });
      await history.act('[name=undo]');
      await listed(ALL);
    },
  );

  test('the tabs page drops a second tab of one page, but not another route or other text', async () => {
    const url = serve('Twin');
    server.routes['/Changing'] = (_, response) =>
      response
        .setHeader('content-type', 'text/html')
        .setHeader('cache-control', 'no-store')
        .end(`<title>Changing</title><p>This load of the page drew the number ${Math.random()}.`);
    const urls = [
      url,
      `${url}?utm_source=feed#end`,
      `${url}#/settings`,
      server.url('/Changing'),
      server.url('/Changing?fbclid=1'),
    ];
    const windowId = await winnow.evaluate(async (all) => (await chrome.windows.create({ url: all }))!.id!, urls);
    await until('the tabs to load', () =>
      winnow.evaluate(
        async (id) =>
          (await chrome.tabs.query({ windowId: id })).every(
            (tab) => tab.status === 'complete' && tab.url?.startsWith('http'),
          ),
        windowId,
      ),
    );
    await winnow.setSettings('general', { keepCopies: true });
    const tabs = historyPage(winnow, await winnow.openPage('tabs', `?window=${windowId}`));
    await expect.poll(() => tabs.texts('.count')).toEqual(['4 of 5 included']);
    expect(await tabs.texts('.tab:nth-child(2) .reason')).toEqual(['Left out: another tab shows the same page.']);
    expect((await winnow.copied(() => tabs.press('[name=copy]'))).match(/^# /gm)).toHaveLength(4);
    await expect.poll(history.titles).toHaveLength(4);
    await winnow.evaluate((id) => chrome.windows.remove(id), windowId);
  });
});
