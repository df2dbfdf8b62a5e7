import { mkdirSync, mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import type { BrowserName } from '../../scripts/browser/find.ts';
import { defaultKeys } from '../../scripts/build/manifest.ts';
import { startChromiumHost } from '../../test/support/chromium-host.ts';
import { startFirefoxHost } from '../../test/support/firefox-host.ts';
import { type BrowserHost, until } from '../../test/support/host.ts';

const SETTLE_MS = 400;

/** A browser with one extension in it. */
export interface Copier {
  /** Milliseconds from the shortcut to the clipboard, in a new tab, with nothing of the extension running. */
  timeColdCopy(url: string): Promise<number>;
  close(): Promise<void>;
}

/** Without its pages and its worker, Chromium ends the extension's process. */
async function putToSleep(host: BrowserHost, name: BrowserName): Promise<void> {
  if (name === 'chromium') {
    const session = await host.browser.target().createCDPSession();
    for (const { targetId, type, url } of (await session.send('Target.getTargets')).targetInfos)
      if (url.startsWith(host.origin) && type !== 'service_worker')
        await session.send('Target.closeTarget', { targetId });
    await session.detach();
  }
  await host.stopWorker();
}

export async function startCopier(name: BrowserName, writeBuild: (folder: string) => void): Promise<Copier> {
  const folder = mkdtempSync(join(tmpdir(), 'winnow-'));
  mkdirSync(join(folder, 'downloads'));
  writeBuild(join(folder, 'build'));
  const host = await (name === 'chromium' ? startChromiumHost : startFirefoxHost)({ folder, keepWelcome: true });
  return {
    async timeColdCopy(url) {
      const page = await host.browser.newPage();
      await page.goto(url);
      await host.setClipboard('-');
      await page.bringToFront();
      await putToSleep(host, name);
      await pause(SETTLE_MS);
      const start = performance.now();
      await host.press(page, 'copy-page', defaultKeys('copy-page'));
      await until(`a copy of ${url}`, async () => (await host.clipboard()).text !== '-', 4);
      const ms = performance.now() - start;
      await page.close();
      return ms;
    },
    async close() {
      await host.browser.close();
      await rm(folder, { recursive: true, force: true, maxRetries: 20, retryDelay: 250 });
    },
  };
}
