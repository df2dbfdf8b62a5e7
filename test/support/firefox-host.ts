import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'puppeteer-core';
import { keepAddOnData, realFocus } from '../../scripts/browser/launch.ts';
import { firefoxId } from '../../scripts/build/manifest.ts';
import { launchFirefox } from './browsers.ts';
import { type BrowserHost, type HostOptions, until, welcomePath } from './host.ts';

const uuid = '7a1d5c0e-3b52-4f0c-9d57-6f1e0b8a2c44';
const widget = firefoxId.replace(/\W/g, '_');

interface Bidi {
  send(method: string, parameters: object): Promise<{ result: any }>;
}

const readClipboard = `
  const read = (flavor) => {
    const data = Cc['@mozilla.org/widget/transferable;1'].createInstance(Ci.nsITransferable);
    data.init(null);
    data.addDataFlavor(flavor);
    Services.clipboard.getData(data, Services.clipboard.kGlobalClipboard);
    try {
      const found = {};
      data.getTransferData(flavor, found);
      return found.value.QueryInterface(Ci.nsISupportsString).data;
    } catch {
      return '';
    }
  };
  return { text: read('text/plain'), html: read('text/html') };`;

/** The navigation to an extension's page, or to one of Firefox's own, is never reported as finished. */
export async function gotoPrivileged(page: Page, url: string): Promise<void> {
  page.goto(url).catch(() => undefined);
  await until(url, () => page.evaluate(`location.href !== 'about:blank' && document.readyState === 'complete'`));
}

export async function startFirefoxHost(options: HostOptions): Promise<BrowserHost> {
  const { folder, grant, privateWindows, keepWelcome, desktop, language } = options;
  const userDataDir = join(folder, 'profile');
  mkdirSync(userDataDir, { recursive: true });
  const browser = await launchFirefox({
    userDataDir,
    ...(desktop && { headless: false, env: desktop.env }),
    defaultViewport: null,
    args: ['--remote-allow-system-access', '--width=1280', '--height=890'],
    extraPrefsFirefox: {
      'extensions.webextensions.uuids': JSON.stringify({ [firefoxId]: uuid }),
      // Where nobody can answer them, permission prompts answer yes.
      'extensions.webextOptionalPermissionPrompts': Boolean(desktop),
      ...(desktop && realFocus),
      ...keepAddOnData,
      ...(language && { 'intl.locale.requested': language }),
      'browser.download.folderList': 2,
      'browser.download.dir': join(folder, 'downloads'),
      'browser.download.alwaysOpenPanel': false,
      'browser.download.panel.shown': true,
      'widget.macos.native-context-menus': false,
    },
  });
  const bidi = (browser as unknown as { connection: Bidi }).connection;
  const origin = `moz-extension://${uuid}`;
  const { context } = (await bidi.send('browsingContext.getTree', { 'moz:scope': 'chrome' })).result.contexts[0];

  /** Runs a function body with the browser's own privileges. */
  async function inBrowser(body: string): Promise<any> {
    const expression = `(async () => {
      const extension = WebExtensionPolicy.getByID('${firefoxId}')?.extension;
      ${body}
    })().then((value) => JSON.stringify(value ?? null))`;
    const { result } = await bidi.send('script.evaluate', { expression, target: { context }, awaitPromise: true });
    if (result.type !== 'success') throw new Error(result.exceptionDetails.text);
    return JSON.parse(result.result.value);
  }

  /** Runs a function body in the window of `page`, with its tab selected. */
  async function inWindowOf(page: Page, body: string): Promise<any> {
    const id = (page.mainFrame() as unknown as { _id: string })._id;
    return inBrowser(`
      const { NavigableManager } = ChromeUtils.importESModule('chrome://remote/content/shared/NavigableManager.sys.mjs');
      const frame = NavigableManager.getBrowsingContextById('${id}');
      const owner = frame.topChromeWindow;
      const tab = owner.gBrowser.getTabForBrowser(frame.embedderElement);
      owner.gBrowser.selectedTab = tab;
      owner.focus();
      ${body}`);
  }

  async function install(): Promise<void> {
    await browser.installExtension(join(folder, 'build'));
    await until('the background script', () => inBrowser(`return extension.backgroundState === 'running';`));
  }

  async function openWindow(url: string): Promise<Page> {
    const page = await browser.newPage({ type: 'window' });
    await gotoPrivileged(page, url);
    return page;
  }

  const permit = (permissions: object) =>
    inBrowser(`
      const { ExtensionPermissions } = ChromeUtils.importESModule('resource://gre/modules/ExtensionPermissions.sys.mjs');
      await ExtensionPermissions.add('${firefoxId}', ${JSON.stringify({ permissions: [], origins: [], ...permissions })}, extension);`);

  if (privateWindows) await permit({ permissions: ['internal:privateBrowsingAllowed'] });
  await install();
  if (!keepWelcome)
    await until('the welcome page', () =>
      inBrowser(`
        const tab = gBrowser.tabs.find(({ linkedBrowser }) => linkedBrowser.currentURI.spec === '${origin}${welcomePath}');
        if (tab) gBrowser.removeTab(tab);
        return Boolean(tab);`),
    );
  if (grant) await permit({ ...grant, data_collection: ['websiteContent', 'browsingActivity'] });

  return {
    browser,
    origin,
    install,
    openWindow,
    inBrowser,
    async press(page, _command, shortcut) {
      const key = `#ext-keyset-id-${widget} key[key="${shortcut.at(-1)}"]`;
      // The command goes to the window that is on top, and a window gets there a moment after it asks.
      const pressOnTop = `
        if (Services.wm.getMostRecentWindow('navigator:browser') !== owner) return false;
        owner.document.querySelector('${key}').doCommand();
        return true;`;
      await until(shortcut, () => inWindowOf(page, pressOnTop));
    },
    raise: (page) => inWindowOf(page, 'tab.linkedBrowser.focus();'),
    async answerPrompt(_page, { click }, allow) {
      const findButton = () =>
        inBrowser(`
          const { panel } = Services.wm.getMostRecentWindow('navigator:browser').PopupNotifications;
          const button = panel.state === 'open' && panel.firstElementChild.${allow ? 'button' : 'secondaryButton'};
          return button && { x: button.screenX + button.clientWidth / 2, y: button.screenY + button.clientHeight / 2 };`);
      await until('the prompt', findButton);
      // Against slips of the hand, a prompt ignores clicks at first.
      const clickUnlessGone = (button?: { x: number; y: number }) => (button ? click(button) : true);
      await until('the prompt to close', async () => clickUnlessGone(await findButton()), 1000);
    },
    clickToolbar: (page) =>
      inWindowOf(page, `extension.apiManager.global.browserActionFor(extension).triggerAction(owner);`),
    async clickMenu(page, id) {
      await inWindowOf(page, '');
      const { x, y } = (await page.evaluate(`(() => {
        const box = getSelection().isCollapsed ? undefined : getSelection().getRangeAt(0).getClientRects()[0];
        return box ? { x: box.x + box.width / 2, y: box.y + box.height / 2 } : { x: 2, y: 2 };
      })()`)) as { x: number; y: number };
      await page.mouse.click(x, y, { button: 'right' });
      await until(`the menu item ${id}`, () =>
        inWindowOf(
          page,
          `
          const menu = owner.document.getElementById('contentAreaContextMenu');
          const item = owner.document.getElementById('${widget}-menuitem-_${id}');
          if (menu.state !== 'open' || !item) return false;
          item.doCommand();
          menu.hidePopup();
          return true;`,
        ),
      );
    },
    // BiDi cannot reach the real popup. Its page opens in a window, with the grant that the toolbar button gives.
    async openPopup(page) {
      const tabId = await inWindowOf(
        page,
        `
        extension.tabManager.addActiveTabPermission(tab);
        return extension.tabManager.getWrapper(tab).id;`,
      );
      return openWindow(`${origin}/src/extension/pages/popup/index.html?tab=${tabId}`);
    },
    clipboard: () => inBrowser(readClipboard),
    setClipboard: (text) =>
      inBrowser(
        `Cc['@mozilla.org/widget/clipboardhelper;1'].getService(Ci.nsIClipboardHelper).copyString(${JSON.stringify(text)});`,
      ),
    async exposeShadowRoot(page, selector) {
      const target = { context: (page.mainFrame() as unknown as { _id: string })._id };
      const expression = `document.querySelector('${selector}')`;
      const { result } = await bidi.send('script.evaluate', { expression, target, awaitPromise: false });
      const sharedId = result.result?.value?.shadowRoot?.sharedId;
      if (!sharedId) return;
      const functionDeclaration = '(root) => { window.winnowTestRoot = root; }';
      await bidi.send('script.callFunction', {
        functionDeclaration,
        arguments: [{ sharedId }],
        target,
        awaitPromise: false,
      });
    },
    stopWorker: () =>
      inBrowser(
        'await extension.terminateBackground({ disableResetIdleForTest: true, ignoreDevToolsAttached: true });',
      ),
  };
}
