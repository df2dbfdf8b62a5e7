import type { LookUp } from '../../page/message-source.ts';

/** What a script that an update has left behind still has to say. */
const LAST_WORDS = ['extensionUpdated', 'close'];

let lastWords: Map<string, string> | undefined;

/** The first lookup waits for the browser, so none is made while a script loads. */
const inBrowserLanguage: LookUp = (key, values) => {
  if (!chrome.runtime?.id) return lastWords?.get(key) ?? '';
  lastWords ??= new Map(LAST_WORDS.map((each) => [each, chrome.i18n.getMessage(each)]));
  return chrome.i18n.getMessage(key, values);
};

/** The messages in the browser's language. Threads and Chromium's offscreen page have none. */
export const lookUp: LookUp | undefined = globalThis.chrome?.i18n && inBrowserLanguage;
