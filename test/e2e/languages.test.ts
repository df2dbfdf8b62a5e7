import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { installWithApt } from '../../scripts/browser/find.ts';
import { readMessages } from '../../scripts/build/locales.ts';
import { browserNames, type Extension, launchExtension } from '../support/extension.ts';

const arabic = readMessages('ar');

/** Debian ships each browser's languages apart from it. */
const PACKS = {
  chromium: ['chromium-l10n', '/usr/lib/chromium', 'locales/ar.pak'],
  firefox: [
    'firefox-esr-l10n-ar',
    '/usr/lib/firefox-esr',
    'browser/extensions/langpack-ar@firefox-esr.mozilla.org.xpi',
  ],
} as const;

describe.each(browserNames)('%s in Arabic', (name) => {
  let winnow: Extension;
  const server = createServer((request, response) =>
    response.setHeader('content-type', 'text/html').end(request.url === '/blank' ? '<p>' : '<p>Wheat, rice and oats.'),
  );
  const open = (path: string) => winnow.open(`http://127.0.0.1:${(server.address() as AddressInfo).port}${path}`);

  beforeAll(async () => {
    const [pack, folder, file] = PACKS[name];
    if (existsSync(folder) && !existsSync(`${folder}/${file}`)) installWithApt([pack]);
    server.listen(0, '127.0.0.1');
    winnow = await launchExtension(name, { language: 'ar' });
  });
  afterAll(async () => {
    await winnow.close();
    server.close();
  });

  test('words counts and core errors in Arabic, from right to left, and leaves the copy as it is', async () => {
    const page = await open('/');
    expect(await winnow.copyPage(page)).toBe('Wheat, rice and oats.\n');
    expect(await winnow.nextToast(page)).toContain(arabic.words_few?.replace('$1', '4'));
    const toast = await winnow.overlay(page, 'toast');
    expect(await toast?.$eval('.toast', (box) => getComputedStyle(box).direction)).toBe('rtl');

    const blank = await open('/blank');
    await winnow.press(blank, 'copy-page');
    expect(await winnow.nextToast(blank)).toBe(arabic.pageEmpty);

    const options = await winnow.openPage('options');
    await expect.poll(() => options.evaluate('document.body.textContent')).toContain(arabic.modelTranslated);
    expect(await options.evaluate('[document.dir, document.title].join()')).toBe(`rtl,${arabic.settingsTitle}`);
  });
});
