import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Plugin } from 'vite';
import { projectRoot } from './extension.ts';

interface PackageFile {
  name: string;
  version: string;
  license?: string;
  homepage?: string;
  dependencies?: Record<string, string>;
}

const packageOf = (path: string): string | undefined => path.match(/^[^\0].*\/node_modules\/(@[^/]+\/)?[^/]+/)?.[0];

function readPackage(folder: string): PackageFile {
  return JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
}

/** A part of a package may have a licence of its own beside it, so each of `usedFolders` is searched too. */
function noticeOf(folder: string, usedFolders: string[]): string {
  const { name, version, license, homepage } = readPackage(folder);
  const own = usedFolders.filter((used) => packageOf(used) === folder);
  const texts = [...new Set([folder, ...own])].flatMap((each) =>
    readdirSync(each)
      .filter((file) => /^(licen[cs]e|copying|notice)(?!.*\.[cm]?js$)/i.test(file))
      .map((file) => readFileSync(join(each, file), 'utf8').trim()),
  );
  return [`${name} ${version} (${license})`, homepage ?? `https://www.npmjs.com/package/${name}`, ...texts].join(
    '\n\n',
  );
}

/** Writes LICENSES.txt: our licence and notice, then the licence of each package in the build and of their dependencies. */
export function notices(fileName = 'LICENSES.txt'): Plugin {
  return {
    name: 'winnow:notices',
    generateBundle() {
      const usedFolders = [...new Set([...this.getModuleIds()].filter(packageOf).map(dirname))];
      const folders = new Set(usedFolders.flatMap((used) => packageOf(used) ?? []));
      // A package that ships as one bundle holds its dependencies inside.
      for (const folder of folders) {
        const beside = folder.replace(/(@[^/]+\/)?[^/]+$/, '');
        const dependencies = Object.keys(readPackage(folder).dependencies ?? {});
        for (const name of dependencies) if (existsSync(beside + name)) folders.add(beside + name);
      }
      const ours = ['LICENSE', 'NOTICE.md'].map((file) => readFileSync(join(projectRoot, file), 'utf8').trim());
      const source = `${[...ours, ...[...folders].sort().map((folder) => noticeOf(folder, usedFolders))].join(`\n\n${'='.repeat(80)}\n\n`)}\n`;
      this.emitFile({ type: 'asset', fileName, source });
    },
  };
}
