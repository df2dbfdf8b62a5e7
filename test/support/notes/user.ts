import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'puppeteer-core';
import { expect } from 'vitest';
import type { Progress } from '../../../src/destinations/destination.ts';
import type { Note } from '../../../src/page/note.ts';
import type { Extension } from '../extension.ts';
import { until } from '../host.ts';

export function textOf(page: Page, selector: string): Promise<string> {
  return page.$$eval(selector, (elements) => elements.map((element) => element.textContent).join('\n'));
}

/** A real click, since permission requests need one. */
export async function click(page: Page, selector: string): Promise<void> {
  if (await page.evaluate('document.hidden')) await page.bringToFront();
  await until(selector, () => page.click(`${selector}:enabled`).then(() => true));
}

/** Sets a text field, or a select by the text of its option, as typing or choosing would. */
export async function fill(page: Page, name: string, text: string): Promise<void> {
  await until(`${name} to take “${text.slice(0, 40)}”`, () =>
    page.$eval(
      `[name="${name}"], #${name}`,
      (field: any, typed) => {
        field.value = field.options ? [...field.options].find((option) => option.text === typed).value : typed;
        for (const type of ['input', 'change']) field.dispatchEvent(new Event(type, { bubbles: true }));
        return true;
      },
      text,
    ),
  );
}

/** The notes page of the options, as its user works it. */
export function notesOptions(winnow: Extension, page: Page) {
  const show = (destination: string) => click(page, `[name="set-up"][value="${destination}"]`);
  return {
    page,
    show,
    unsent: () => textOf(page, '.outbox [data-state="failed"]'),
    async connect(service: string, address: string, secret: string) {
      await show(service);
      await fill(page, `${service}-address`, address);
      await fill(page, `${service}-secret`, secret);
      await click(page, '#connect');
    },
    async choose(destination: string) {
      await fill(page, 'destination', destination);
      const stored = () => winnow.evaluate(() => chrome.storage.local.get('settings.notes'));
      await expect
        .poll(stored)
        .toMatchObject({ 'settings.notes': { value: { destination: destination.toLowerCase() } } });
    },
    async test() {
      await click(page, '#test-destination button');
      return until('the test to end', () => textOf(page, '#test-destination .notice'));
    },
    /** Presses a button of the one unsent clip. */
    press: (button: string) => click(page, `.outbox [data-state="failed"] [name="${button}"]`),
    emptied: () => expect.poll(() => textOf(page, '.outbox li:not([data-state="handed"])')).toBe(''),
  };
}

export function downloaded(winnow: Extension, path: string): Promise<string> {
  return until(path, () => readFileSync(join(winnow.downloads, path), 'utf8'));
}

export function downloadsIn(winnow: Extension, folder: string): string[] {
  const path = join(winnow.downloads, folder);
  return existsSync(path) ? readdirSync(path).sort() : [];
}

/** What the page is told when a send has ended. */
export function reportOn(winnow: Extension, page: Page): Promise<string> {
  return until(
    'the report',
    async () => /^(Saved|Handed|Partial|.*(outbox|send it again)).*/s.exec(await winnow.toast(page))?.[0],
  );
}

/** Stores what a worker leaves when it stops just after writing a file: a moment too brief for a test to hit. */
export function leaveInterrupted(winnow: Extension, note: Note, progress: Progress): Promise<void> {
  return storeEntry(winnow, note, { destination: 'folder', state: 'sending', progress });
}

/** Stores a clip with only the fields that release 0.1.0 wrote. */
export async function storeEntry(winnow: Extension, note: Note, fields: object): Promise<void> {
  const { id, title, clippedAt, metadata } = note;
  const entry = {
    version: 1,
    id,
    title,
    url: metadata.url,
    clippedAt,
    ...fields,
  };
  const store = (rows: object) =>
    new Promise((resolve) => {
      const opening = indexedDB.open('winnow-outbox');
      opening.onsuccess = () => {
        const write = opening.result.transaction('outbox', 'readwrite');
        for (const [key, value] of Object.entries(rows)) write.objectStore('outbox').put(value, key);
        write.oncomplete = () => resolve(new BroadcastChannel('outbox').postMessage('changed'));
      };
    });
  await winnow.evaluate(store, { [`entry.${id}`]: entry, [`note.${id}`]: note });
}

/** Chooses a file named mine.json in a page's file field. */
export async function pickFile(page: Page, content: string): Promise<void> {
  await until('the file field', () =>
    page.evaluate(`{
      const [input, transfer] = [document.querySelector('[type="file"]'), new DataTransfer()];
      transfer.items.add(new File([${JSON.stringify(content)}], 'mine.json'));
      input.files = transfer.files;
      input.dispatchEvent(new Event('change'));
    }`),
  );
}

/** Lets the time pass until Winnow's next retry, with its worker stopped. Gives how long that was, in milliseconds. */
export async function skipToRetry(winnow: Extension): Promise<number> {
  const [alarm] = await winnow.evaluate(() => chrome.alarms.getAll());
  const skippedMs = alarm!.scheduledTime - Date.now();
  const age = (ms: number) =>
    new Promise((resolve) => {
      const opening = indexedDB.open('winnow-outbox');
      opening.onsuccess = () => {
        const write = opening.result.transaction('outbox', 'readwrite');
        const rows = write.objectStore('outbox').openCursor();
        rows.onsuccess = () => {
          const row = rows.result;
          if (row?.value.retryAt) row.update({ ...row.value, retryAt: row.value.retryAt - ms });
          row?.continue();
        };
        write.oncomplete = () => resolve(true);
      };
    });
  await winnow.evaluate(age, skippedMs);
  await winnow.stopWorker();
  await winnow.evaluate((name) => chrome.alarms.create(name, { when: Date.now() + 100 }), alarm!.name);
  return skippedMs;
}
