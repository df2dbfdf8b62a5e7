import type { LookUp } from '../../page/message-source.ts';

/** A script that an update leaves behind loses the messages, and still needs these to say so. */
const LAST_WORDS = ['extensionUpdated', 'close', 'languageTag', 'languageDirection'];
/** A tab's first look-up blocks for some 10 ms, so a script that has said nothing makes it only once its work is done. */
const QUIET_MS = 1000;

let lastWords: Map<string, string> | undefined;

function ask(key: string, values?: string[]): string {
  if (!chrome.runtime?.id) return lastWords?.get(key) ?? '';
  lastWords ??= new Map(LAST_WORDS.map((name) => [name, chrome.i18n.getMessage(name)]));
  return chrome.i18n.getMessage(key, values);
}

/** The messages in the browser's language. Threads and Chromium's offscreen page have none. */
export const lookUp: LookUp | undefined = globalThis.chrome?.i18n && ask;

if (globalThis.chrome?.i18n) setTimeout(ask, QUIET_MS, 'close');
