import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { cachedFolder } from '../cached-folder.ts';
import { npm } from '../npm.ts';

// The dependencies of Joplin 3.6 do not resolve.
const VERSION = '3.5';

/** Gives the main script of Joplin's command-line app. */
export async function installJoplin() {
  const name = `joplin-${VERSION}-${process.platform}-${process.arch}-abi${process.versions.modules}`;
  const home = await cachedFolder(name, async (folder) => {
    await writeFile(join(folder, 'package.json'), JSON.stringify({ private: true }));
    await npm(folder, ['install', `joplin@${VERSION}`, '--ignore-scripts']);
    // Optimising SQLite is most of the build, and a handful of notes does not need it.
    await npm(folder, ['rebuild', 'sqlite3', '--build-from-source'], { JOBS: 'max', CFLAGS: '-O0', CXXFLAGS: '-O0' });
  });
  return join(home, 'node_modules', 'joplin', 'main.js');
}
