import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'puppeteer-core';
import type { Extension } from '../extension.ts';
import { until } from '../host.ts';
import { fill, textOf } from '../notes/user.ts';

/** Picks a file that holds `text`, as the import button's dialog would. */
export async function pickBackup(page: Page, text: string): Promise<void> {
  await until('the file picker', () => page.$('input[type=file]'));
  await page.evaluate('window.pieces = []');
  for (let at = 0; at < text.length; at += 2_000_000)
    await page.evaluate((piece) => void (window as any).pieces.push(piece), text.slice(at, at + 2_000_000));
  await page.$eval('input[type=file]', (input: any) => {
    const picked = new DataTransfer();
    picked.items.add(new File([(window as any).pieces.splice(0).join('')], 'backup.json'));
    input.files = picked.files;
    input.dispatchEvent(new Event('change', { bubbles: true }));
  });
}

/** The history page, as its user works it. */
export function historyPage(winnow: Extension, page: Page) {
  const texts = (selector: string) => page.$$eval(selector, (all) => all.map((each) => each.textContent));
  const press = (selector: string) =>
    until(selector, () => page.$eval(`${selector}:enabled`, (element: any) => element.click() ?? true));
  const outcome = () => until('an outcome', () => textOf(page, '.outcome .notice'));
  return {
    page,
    texts,
    press,
    outcome,
    titles: () => texts('.result .title'),
    search: (text: string) => fill(page, 'search', text),
    show: (view: 'clips' | 'manage') => press(`[name=view][value=${view}]`),
    /** Presses a button, and gives what the page then says. */
    async act(selector: string) {
      await press(selector);
      return outcome();
    },
    async import(text: string) {
      await press('[name=view][value=manage]');
      await pickBackup(page, text);
      return outcome();
    },
    async export(button: 'export-files' | 'export-backup'): Promise<Buffer> {
      await press('[name=view][value=manage]');
      await press(`[name=${button}]`);
      return until('the download', () => {
        const names = readdirSync(winnow.downloads).filter((name) => name.startsWith('winnow-history'));
        if (names.length !== 1 || !/\.(?:zip|json)$/.test(names[0]!)) return undefined;
        const path = join(winnow.downloads, names[0]!);
        const bytes = readFileSync(path);
        if (bytes.length === 0) return undefined;
        rmSync(path);
        return bytes;
      });
    },
  };
}
