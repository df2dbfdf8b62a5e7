import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { BrowserName } from '../../scripts/browser/find.ts';
import { withoutNoncharacters } from '../../scripts/build/injected.ts';
import { defaultKeys, firefoxId } from '../../scripts/build/manifest.ts';

const READ = `(await chrome.scripting.executeScript({ target: { tabId: tab.id }, files: ['peer.js'], injectImmediately: true }))[0].result`;

const WORKERS: Record<BrowserName, string> = {
  chromium: `chrome.commands.onCommand.addListener(async (_, tab) => {
    const opening = chrome.offscreen.createDocument({ url: 'clipboard.html', reasons: ['CLIPBOARD'], justification: 'Copy' });
    const text = ${READ};
    await opening;
    await chrome.runtime.sendMessage(text);
  });`,
  firefox: `chrome.commands.onCommand.addListener(async (_, tab) => navigator.clipboard.writeText(${READ}));`,
};

const CLIPBOARD = `chrome.runtime.onMessage.addListener((text) => {
  document.oncopy = (event) => { event.preventDefault(); event.clipboardData.setData('text/plain', text); };
  document.execCommand('copy');
});`;

/** The least that an extension around a peer can do: a command, one injection, and the clipboard, opened meanwhile. */
export function writeBareExtension(folder: string, browser: BrowserName, script: string): void {
  const permissions = ['activeTab', 'scripting', 'clipboardWrite'];
  const manifest = {
    manifest_version: 3,
    name: 'Peer',
    version: '1',
    commands: { 'copy-page': { suggested_key: { default: defaultKeys('copy-page') }, description: 'Copy' } },
    ...(browser === 'chromium'
      ? { permissions: [...permissions, 'offscreen'], background: { service_worker: 'worker.js' } }
      : {
          permissions,
          background: { scripts: ['worker.js'] },
          browser_specific_settings: { gecko: { id: firefoxId } },
        }),
  };
  const files = {
    'manifest.json': JSON.stringify(manifest),
    'worker.js': WORKERS[browser],
    'peer.js': `${withoutNoncharacters(script)};System.extract().markdown`,
    'clipboard.html': '<script src="clipboard.js"></script>',
    'clipboard.js': CLIPBOARD,
  };
  mkdirSync(folder, { recursive: true });
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
}
