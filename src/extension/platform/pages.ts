import browser from 'webextension-polyfill';

export type ExtensionPage = 'popup' | 'options' | 'tabs' | 'follow' | 'history' | 'pdf' | 'welcome' | 'offscreen';

export function pageUrl(page: ExtensionPage, suffix = ''): string {
  return browser.runtime.getURL(`src/extension/pages/${page}/index.html`) + suffix;
}

/** Content scripts call `coreWorker.openOptions` instead. */
export async function openOptions(section = 'general'): Promise<void> {
  await browser.tabs.create({ url: pageUrl('options', `#${section}`) });
}
