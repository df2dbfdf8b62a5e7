import browser from 'webextension-polyfill';
import type { ModuleName } from '../content/host.ts';
import { awaitingGrant } from './late-grant.ts';
import { explainUnreachable } from './unreachable.ts';

export type ScriptName = ModuleName | 'core';

async function runScript(tabId: number, name: ScriptName): Promise<void> {
  const [injection] = await browser.scripting.executeScript({
    target: { tabId },
    files: [`/src/extension/content/entries/${name}.js`],
    injectImmediately: true,
  });
  if (!injection || injection.error) throw injection?.error;
}

/** Runs one of the scripts in content/entries in a tab's top frame. */
export async function injectScript(tabId: number, name: ScriptName): Promise<void> {
  try {
    await awaitingGrant(
      () => runScript(tabId, name),
      async () => (await browser.tabs.get(tabId)).url,
    );
  } catch (error) {
    throw await explainUnreachable(tabId, error);
  }
}
