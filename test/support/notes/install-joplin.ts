import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';

// The dependencies of Joplin 3.6 do not resolve.
const VERSION = '3.5';

const cache = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'winnow');
const home = join(cache, `joplin-${VERSION}-${process.platform}-${process.arch}-abi${process.versions.modules}`);

/** Gives the main script of Joplin's command-line app, which is built once and kept in the user's cache folder. */
export async function installJoplin() {
  if (!existsSync(home)) await build();
  return join(home, 'node_modules', 'joplin', 'main.js');
}

async function build() {
  console.log(`Building Joplin ${VERSION} in ${home}. This takes a few minutes, once.`);
  await mkdir(cache, { recursive: true });
  // Built aside and moved into place, so that an interrupted build is never taken for a finished one.
  const draft = await mkdtemp(`${home}-draft-`);
  const npm = (...args: string[]) =>
    promisify(execFile)('npm', [...args, '--prefix', draft], {
      cwd: draft,
      maxBuffer: 2 ** 26,
      // Optimising SQLite is most of the build, and a handful of notes does not need it.
      env: { ...process.env, JOBS: 'max', CFLAGS: '-O0', CXXFLAGS: '-O0' },
    });
  try {
    await writeFile(join(draft, 'package.json'), JSON.stringify({ private: true }));
    await npm('install', `joplin@${VERSION}`, '--ignore-scripts', '--no-audit', '--no-fund');
    await npm('rebuild', 'sqlite3', '--build-from-source');
    if (!existsSync(home)) await rename(draft, home);
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
}
