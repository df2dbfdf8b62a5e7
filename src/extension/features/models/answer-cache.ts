import browser from 'webextension-polyfill';
import { CACHED_ANSWERS, type Cache } from '../../../filters/llm/cache.ts';

const STORAGE_KEY = 'models.answers';

type Entry = [digest: string, keep: boolean[]];

async function digest(text: string): Promise<string> {
  const hash = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(text));
  return btoa(String.fromCharCode(...new Uint8Array(hash)));
}

async function readEntries(): Promise<Entry[]> {
  return ((await browser.storage.session.get(STORAGE_KEY))[STORAGE_KEY] as Entry[] | undefined) ?? [];
}

/** Outlives the worker but not the browser, and holds digests in place of any text. */
export const answerCache: Cache<boolean[]> = {
  async get(key) {
    return new Map(await readEntries()).get(await digest(key));
  },
  async set(key, keep) {
    const entry: Entry = [await digest(key), keep];
    const append = async (): Promise<void> =>
      browser.storage.session.set({ [STORAGE_KEY]: [...(await readEntries()), entry].slice(-CACHED_ANSWERS) });
    // Full storage costs only the caching.
    await navigator.locks.request(STORAGE_KEY, append).catch(() => undefined);
  },
};
