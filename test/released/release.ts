import { execFileSync } from 'node:child_process';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Target } from '../../scripts/build/manifest.ts';
import { cachedFolder } from '../support/cached-folder.ts';
import { npm } from '../support/npm.ts';

/** `git archive` of commit a8a8d39: what its extension is built from, and two of its docs. A checkout may have no history. */
const archive = join(import.meta.dirname, 'winnow-0.1.0.tar.gz');

export function releasedFile(path: string): string {
  return execFileSync('tar', ['-xzOf', archive, path], { encoding: 'utf8' });
}

/** The extension as it was released, built by its own scripts from its own lock file. */
export async function releasedBuild(target: Target): Promise<string> {
  const home = await cachedFolder('release-0.1.0', async (folder) => {
    execFileSync('tar', ['-xzf', archive, '-C', folder]);
    await npm(folder, ['ci', '--ignore-scripts']);
    await npm(folder, ['run', 'build:extension']);
    await rm(join(folder, 'node_modules'), { recursive: true });
  });
  return join(home, 'dist', target);
}
