import { mkdir, mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join, posix } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { originOf } from '../library/clip-page.ts';
import type { Many } from '../library/many.ts';
import { pageKey } from '../page/address.ts';
import { visitInlines } from '../page/inline.ts';
import type { OutputOptions } from '../page/options.ts';
import { WinnowError } from '../page/problem.ts';
import type { SiftedPage } from '../page/verdict.ts';
import { compose } from '../pipeline/compose.ts';
import { importingLoaders } from '../pipeline/loaders.ts';
import { FileNames } from './file-names.ts';
import type { CrawlResult } from './run.ts';

async function makeEmptyFolder(folder: string): Promise<void> {
  try {
    await mkdir(folder, { recursive: true });
    if ((await readdir(folder)).length === 0) return;
  } catch (error) {
    throw new WinnowError('bad-folder', `${folder} cannot be used as a folder: ${(error as Error).message}`);
  }
  throw new WinnowError('bad-folder', `${folder} is not empty. Name a new folder, so that no file is overwritten.`);
}

/** Which file holds the page at an address. */
class Places {
  private readonly files = new Map<string, string>();
  private readonly aliases = new Map<string, string>();

  add(address: string, file: string): void {
    this.files.set(pageKey(address), file);
  }

  alias(address: string, sameAs: string): void {
    if (pageKey(address) !== pageKey(sameAs)) this.aliases.set(pageKey(address), pageKey(sameAs));
  }

  fileOf(address: string): string | undefined {
    const tried = new Set<string>();
    let key: string | undefined = pageKey(address);
    for (; key && !this.files.has(key) && !tried.has(key); key = this.aliases.get(key)) tried.add(key);
    return key && this.files.get(key);
  }
}

/** Points a page's links at the files that hold their pages, and says whether it has any such. */
function relink({ page }: SiftedPage, file: string, places: Places): boolean {
  let isChanged = false;
  for (const block of page.blocks) {
    visitInlines(block, (item) => {
      const target = item.type === 'link' && URL.canParse(item.url) && places.fileOf(item.url);
      if (!target) return;
      const path = posix.relative(posix.dirname(`/${file}`), `/${target}`);
      item.url = encodeURI(path) + new URL(item.url).hash;
      isChanged = true;
    });
  }
  return isChanged;
}

/**
 * Writes each page that was kept to a Markdown file in `folder`, which must be new or empty, and gives their paths.
 * A file is written as its page comes. Only at the end is it known which pages have files, so the links between them are
 * set then, from a copy of each page that has waited on disk. `options` are those that the pages were clipped with.
 */
export async function writeFolder(
  results: Many<CrawlResult> & { section?: string | undefined },
  folder: string,
  options: OutputOptions = {},
): Promise<string[]> {
  await makeEmptyFolder(folder);
  const spool = await mkdtemp(join(tmpdir(), 'winnow-'));
  const [names, places] = [new FileNames(), new Places()];
  const files: string[] = [];
  try {
    for await (const result of results) {
      places.alias(result.linkedAs, result.url);
      if (result.status === 'skipped' && result.sameAs) places.alias(result.url, result.sameAs);
      if (result.status !== 'kept' || !result.clip.markdown) continue;
      // One of several inputs may be a path.
      const address = /^(?:https?|file):/.test(result.url) ? result.url : result.clip.metadata.url;
      const file = names.claim(address, results.section);
      places.add(address, file);
      await mkdir(dirname(join(folder, file)), { recursive: true });
      await Promise.all([
        writeFile(join(folder, file), result.clip.markdown, { flag: 'wx' }),
        writeFile(join(spool, String(files.length)), serialize(originOf(result.clip))),
      ]);
      files.push(file);
    }
    for (const [index, file] of options.links === 'none' ? [] : files.entries()) {
      const sifted: SiftedPage = deserialize(await readFile(join(spool, String(index))));
      if (!relink(sifted, file, places)) continue;
      await writeFile(
        join(folder, file),
        (await compose(sifted.page, sifted.sifting, options, importingLoaders)).markdown,
      );
    }
  } finally {
    await rm(spool, { recursive: true, force: true });
  }
  return files;
}
