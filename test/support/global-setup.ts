import { findBrowser } from '../../scripts/browser/find.ts';
import { buildExtension } from '../../scripts/build/extension.ts';
import { targetOf } from '../../scripts/build/manifest.ts';
import { installDesktop } from './desktop.ts';
import { browserNames } from './extension.ts';

async function prepare(): Promise<void> {
  for (const name of browserNames) await findBrowser(name);
  installDesktop();
  await Promise.all(browserNames.map((name) => buildExtension(targetOf[name])));
}

/** Several projects name this file, and each loads it afresh. */
export function setup(): Promise<void> {
  const run = globalThis as { winnowPrepared?: Promise<void> };
  run.winnowPrepared ??= prepare();
  return run.winnowPrepared;
}
