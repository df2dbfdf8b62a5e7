import type { LookUp } from '../../page/message-source.ts';

/**
 * The messages in the browser's language. Threads and Chromium's offscreen page have none, and a script that an update
 * has left behind has lost them.
 */
export const lookUp: LookUp | undefined =
  globalThis.chrome?.i18n && ((key, values) => (chrome.runtime?.id ? chrome.i18n.getMessage(key, values) : ''));
