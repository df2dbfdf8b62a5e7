import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import type { Page, Target } from 'puppeteer-core';
import { launchChromium } from './browsers.ts';
import { type BrowserHost, type Grant, type HostOptions, until, welcomePath } from './host.ts';

/** Against slips of the hand, a prompt takes no yes for its first half second. */
const PROMPT_GUARD_MS = 1000;

/**
 * Nothing can answer a permission prompt in headless Chromium. But it remembers what an extension once held, so the
 * build is installed once with the grant as required, then again as it is.
 */
function requireGrant(manifestJson: string, { permissions = [], origins = [] }: Grant): string {
  const manifest = JSON.parse(manifestJson);
  return JSON.stringify({
    ...manifest,
    permissions: [...new Set([...manifest.permissions, ...permissions])],
    host_permissions: origins,
  });
}

export async function startChromiumHost(options: HostOptions): Promise<BrowserHost> {
  const { folder, grant, privateWindows, keepWelcome, desktop, language } = options;
  const userDataDir = join(folder, 'profile');
  const build = join(folder, 'build');
  mkdirSync(join(userDataDir, 'Default'), { recursive: true });
  const preferences = {
    download: { default_directory: join(folder, 'downloads') },
    extensions: { ui: { developer_mode: true } },
  };
  try {
    writeFileSync(join(userDataDir, 'Default/Preferences'), JSON.stringify(preferences), { flag: 'wx' });
  } catch {
    // A restart keeps the profile as the browser left it.
  }
  const browser = await launchChromium({
    userDataDir,
    ...(desktop && { headless: false, env: desktop.env }),
    ...(language && { env: { ...(desktop?.env ?? process.env), LANGUAGE: language } }),
    enableExtensions: true,
    defaultViewport: null,
    args: ['--window-size=1280,940', '--screen-info={1920x1200}', ...(language ? [`--lang=${language}`] : [])],
  });
  const root = await browser.target().createCDPSession();
  const load = () => root.send('Extensions.loadUnpacked', { path: build, enableInIncognito: privateWindows });
  const manifestPath = join(build, 'manifest.json');
  const manifest = readFileSync(manifestPath, 'utf8');
  if (grant) writeFileSync(manifestPath, requireGrant(manifest, grant));
  const { id } = await load();
  const origin = `chrome-extension://${id}`;

  const findTarget = async (kind: string, path = '') =>
    (await root.send('Target.getTargets')).targetInfos.find(
      ({ type, url }) => type === kind && url.startsWith(origin + path),
    );
  const findWorker = () => findTarget('service_worker');

  async function inWorker(expression: string): Promise<unknown> {
    const { targetId } = await until('the worker', findWorker);
    const { sessionId } = await root.send('Target.attachToTarget', { targetId, flatten: true });
    try {
      const session = root.connection()?.session(sessionId);
      // A worker that stops never answers.
      const answer = await session?.send(
        'Runtime.evaluate',
        { expression, awaitPromise: true, returnByValue: true },
        { timeout: 15_000 },
      );
      if (answer?.exceptionDetails) throw new Error(answer.exceptionDetails.exception?.description);
      return answer?.result.value;
    } finally {
      await root.send('Target.detachFromTarget', { sessionId }).catch(() => undefined);
    }
  }

  const workerReady = () => until('the worker to listen', () => inWorker('chrome.commands.onCommand.hasListeners()'));
  await workerReady();
  if (!keepWelcome) {
    const { targetId } = await until('the welcome page', () => findTarget('page', welcomePath));
    await root.send('Target.closeTarget', { targetId });
    await until('the welcome page to close', async () => !(await findTarget('page', welcomePath)));
  }

  async function reload(): Promise<void> {
    const old = await findWorker();
    await load();
    await until('the new worker', async () => (await findWorker())?.targetId !== old?.targetId);
    await workerReady();
  }

  if (grant) {
    writeFileSync(manifestPath, manifest);
    await reload();
  }

  // Pasting into a tab in the background reads the clipboard without taking the focus from a page or popup.
  const pad = await browser.newPage();
  const padSession = await pad.createCDPSession();
  await pad.setContent('<textarea></textarea>');
  await pad.focus('textarea');
  const edit = (command: string) => padSession.send('Input.dispatchKeyEvent', { type: 'keyDown', commands: [command] });

  async function clickToolbar(page: Page): Promise<void> {
    await page.bringToFront();
    const extension = (await browser.extensions()).get(id);
    if (!extension) throw new Error('The extension is not installed.');
    await page.triggerExtensionAction(extension);
  }

  const isPopup = (target: Target): boolean => target.url() === `${origin}/src/extension/pages/popup/index.html`;

  async function openPopup(page: Page): Promise<Page> {
    for (const old of browser.targets().filter(isPopup)) await (await old.asPage()).close().catch(() => undefined);
    await until('the last popup to close', () => !browser.targets().some(isPopup));
    await clickToolbar(page);
    return (await browser.waitForTarget(isPopup, { timeout: 60_000 })).asPage();
  }

  return {
    browser,
    origin,
    clickToolbar,
    openPopup,
    install: reload,
    async openWindow(url) {
      const page = await browser.newPage({ type: 'window' });
      await page.goto(url);
      return page;
    },
    async press(page, _command, shortcut) {
      await page.bringToFront();
      const keys = shortcut.replace('⌃', 'Ctrl+').replace('⇧', 'Shift+').split('+');
      const letter = keys.pop() ?? '';
      const modifiers = keys.reduce((bits, key) => bits | ({ Alt: 1, Ctrl: 2, Shift: 8 }[key] ?? 0), 0);
      const code = letter.charCodeAt(0);
      const key = {
        modifiers,
        key: letter,
        code: `Key${letter}`,
        windowsVirtualKeyCode: code,
        nativeVirtualKeyCode: code,
      };
      const session = await page.createCDPSession();
      await session.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', ...key });
      await session.send('Input.dispatchKeyEvent', { type: 'keyUp', ...key }).catch(() => undefined);
      await session.detach().catch(() => undefined);
    },
    raise: (page) => page.bringToFront(),
    // The prompt shows only in that it takes the focus, which it gives to Deny.
    async answerPrompt(page, { press }, allow) {
      await until('the prompt', () => page.evaluate('!document.hasFocus()'));
      await pause(PROMPT_GUARD_MS);
      await press(...(allow ? ['Tab', 'space'] : ['space']));
    },
    // Native menus cannot be driven. The toolbar gives the grant that a menu would, and the click is dispatched.
    async clickMenu(page, menuItemId) {
      await (await openPopup(page)).close();
      await inWorker(`(async () => {
        await chrome.contextMenus.update(${JSON.stringify(menuItemId)}, {});
        const tab = (await chrome.tabs.query({ active: true })).find(({ url }) => url === ${JSON.stringify(page.url())});
        chrome.contextMenus.onClicked.dispatch(${JSON.stringify({ menuItemId, frameId: 0 })}, tab);
      })()`);
    },
    async clipboard() {
      await pad.evaluate(`window.pasted = { text: '', html: '' }; document.onpaste = (event) => {
        event.preventDefault();
        pasted = { text: event.clipboardData.getData('text/plain'), html: event.clipboardData.getData('text/html') };
      }`);
      await edit('paste');
      return (await pad.evaluate('pasted')) as { text: string; html: string };
    },
    async setClipboard(text) {
      await pad.evaluate(
        `{ const area = document.querySelector('textarea'); area.value = ${JSON.stringify(text)}; area.select(); }`,
      );
      await edit('copy');
    },
    async exposeShadowRoot(page, selector) {
      const session = await page.createCDPSession();
      try {
        const { result } = await session.send('Runtime.evaluate', {
          expression: `document.querySelector('${selector}')`,
        });
        if (!result.objectId) return;
        const { node } = await session.send('DOM.describeNode', { objectId: result.objectId, pierce: true });
        const { object } = await session.send('DOM.resolveNode', {
          backendNodeId: node.shadowRoots?.[0]?.backendNodeId,
        });
        const functionDeclaration = 'function () { window.winnowTestRoot = this; }';
        await session.send('Runtime.callFunctionOn', { objectId: object.objectId, functionDeclaration });
      } finally {
        await session.detach();
      }
    },
    async stopWorker() {
      const worker = await findWorker();
      if (!worker) return;
      let stopped = false;
      const onUpdate = ({ versions }: { versions: { scriptURL: string; runningStatus: string }[] }): void => {
        stopped ||= versions.some(
          ({ scriptURL, runningStatus }) => scriptURL.startsWith(origin) && runningStatus === 'stopped',
        );
      };
      await padSession.send('ServiceWorker.enable');
      padSession.on('ServiceWorker.workerVersionUpdated', onUpdate);
      await padSession.send('ServiceWorker.stopAllWorkers');
      await until('the worker to stop', async () => stopped || !(await findWorker()));
      padSession.off('ServiceWorker.workerVersionUpdated', onUpdate);
      await padSession.send('ServiceWorker.disable');
    },
  };
}
