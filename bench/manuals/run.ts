import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { launchChromium } from '../../test/support/browsers.ts';
import { SYSTEM_IDS, SYSTEMS, TIMED_CALL, type Timed } from '../extraction/extraction.ts';
import { bundleSystems } from '../extraction/measure.ts';
import { mean, renderedText, wordScore } from '../extraction/score.ts';

const PAGES_EACH = 15;

/** Debian's packages, where they install their pages, and the element that holds each page's text. */
const MANUALS = [
  { name: 'python3.11-doc', folder: '/usr/share/doc/python3.11/html/library', content: 'div.body' },
  {
    name: 'postgresql-doc-15',
    folder: '/usr/share/doc/postgresql-doc-15/html',
    content: 'body > div:not(.navheader, .navfooter)',
  },
  { name: 'git-doc', folder: '/usr/share/doc/git-doc', content: '#content' },
  {
    name: 'libcommons-lang3-java-doc',
    folder: '/usr/share/doc/libcommons-lang3-java/api/org/apache/commons/lang3',
    content: 'main',
  },
  { name: 'libglib2.0-doc', folder: '/usr/share/gtk-doc/html/gio', content: 'body > div:not(.footer)' },
  { name: 'apache2-doc', folder: '/usr/share/doc/apache2-doc/manual/en/mod', content: '#page-content, #directive-ref' },
];

/** Quality on pages that have their style sheets and scripts, which saved pages lack. It needs no data folder. */
export async function run(): Promise<void> {
  const scripts = await bundleSystems();
  const browser = await launchChromium();
  const page = await browser.newPage();
  const rows: Record<string, Record<string, string>> = {};
  for (const { name, folder, content } of MANUALS) {
    if (!existsSync(folder)) {
      console.log(`Skipped ${name}, which is not installed.`);
      continue;
    }
    const files = readdirSync(folder)
      .filter((file) => file.endsWith('.html'))
      .sort();
    const row: Record<string, string> = {};
    for (const id of SYSTEM_IDS) {
      const scores = [];
      for (const file of files.filter((_, index) => index % Math.ceil(files.length / PAGES_EACH) === 0)) {
        await page.goto(pathToFileURL(join(folder, file)).href);
        // biome-ignore lint/performance/useDomNodeTextContent: the text as laid out is the reference
        const reference = await page.$eval(content, (element) => (element as HTMLElement).innerText);
        await page.evaluate(scripts[id]);
        scores.push(wordScore(renderedText(((await page.evaluate(TIMED_CALL)) as Timed).markdown), reference));
      }
      row[SYSTEMS[id]] =
        `F1 ${mean(scores.map(({ f1 }) => f1)).toFixed(3)}, recall ${mean(scores.map(({ recall }) => recall)).toFixed(3)}`;
    }
    rows[name] = row;
  }
  await browser.close();
  console.table(rows);
}
