import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { marked } from 'marked';
import { parseHtml, readPage } from '../../src/library/node/index.ts';
import { type Check, failedChecks } from '../../test/support/checks.ts';

/** Runs the conversion cases without a browser, and prints the checks that fail. */
export async function runCases(dataFolder: string): Promise<void> {
  const folder = join(dataFolder, 'cases');
  const names = readdirSync(folder).flatMap((file) => /^(.*)\.json$/.exec(file)?.[1] ?? []);
  // The checks are written for a page.
  Object.assign(globalThis, {
    DOMParser: class {
      parseFromString = (html: string): Document => parseHtml(html);
    },
  });
  let passed = 0;
  for (const name of names) {
    const { url, checks }: { url: string; checks: Check[] } = JSON.parse(
      readFileSync(join(folder, `${name}.json`), 'utf8'),
    );
    const { markdown } = await readPage(join(folder, `${name}.html`), { url });
    const failed = failedChecks(markdown, marked.parse(markdown, { async: false }), checks);
    if (failed.length > 0) console.log(`${name} fails ${JSON.stringify(failed)}`);
    else passed++;
  }
  Reflect.deleteProperty(globalThis, 'DOMParser');
  console.log(`${passed} of ${names.length} cases pass without a browser`);
}
