import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';

const cache = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'winnow');

/** A folder that is slow to fill, so it is filled once and kept in the user's cache. */
export async function cachedFolder(name: string, fill: (folder: string) => Promise<void>): Promise<string> {
  const home = join(cache, name);
  if (existsSync(home)) return home;
  console.log(`Building ${home}. This takes a few minutes, once.`);
  await mkdir(cache, { recursive: true });
  // Filled aside and moved into place, so that an interrupted build is never taken for a finished one.
  const draft = await mkdtemp(`${home}-draft-`);
  try {
    await fill(draft);
    if (!existsSync(home)) await rename(draft, home);
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
  return home;
}
