import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { marked } from 'marked';
import { type Check, failedChecks } from '../../test/support/checks.ts';
import { bundleLibrary } from '../extraction/bundle.ts';
import { visitSavedPages } from '../extraction/saved-page-tab.ts';

/** Runs the conversion cases with default options, and prints the Markdown of any that fails. */
export async function run(dataFolder: string): Promise<void> {
  const folder = join(dataFolder, 'cases');
  const names = readdirSync(folder).flatMap((file) => /^(.*)\.json$/.exec(file)?.[1] ?? []);
  const library = await bundleLibrary();
  const totals = { cases: 0, checks: 0, failed: 0 };
  await visitSavedPages(names, 1, async (tab, name) => {
    const { url, checks }: { url: string; checks: Check[] } = JSON.parse(
      readFileSync(join(folder, `${name}.json`), 'utf8'),
    );
    await tab.load(url, readFileSync(join(folder, `${name}.html`)));
    await tab.run(library);
    const markdown = await tab.run<string>('Winnow.clip(document).then((clip) => clip.markdown)');
    const failed = await tab.page.evaluate(failedChecks, markdown, marked.parse(markdown, { async: false }), checks);
    totals.cases += Number(failed.length === 0);
    totals.checks += checks.length;
    totals.failed += failed.length;
    if (failed.length > 0) console.log(`\n${name} fails ${JSON.stringify(failed)}\n${markdown}`);
  });
  console.log(
    `${totals.cases} of ${names.length} cases pass, and ${totals.checks - totals.failed} of ${totals.checks} checks`,
  );
}
