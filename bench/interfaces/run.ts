import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { buildExtension, distFolder } from '../../scripts/build/extension.ts';
import { targetOf } from '../../scripts/build/manifest.ts';
import { type BrowserName, browserNames, type Extension, launchExtension } from '../../test/support/extension.ts';
import { type PageServer, servePages } from '../../test/support/server.ts';
import { readHtml, readSamples, type Sample } from '../extraction/samples.ts';
import { percentile, wordsOf } from '../extraction/score.ts';
import { SAVED_PAGE_HEADERS, spreadBySize } from '../extraction/served.ts';
import { memoryOverRounds } from './memory.ts';
import { timeColdCopy, timeCopy, timeKeystrokes, timePreview, timeReader, timeSend, timeTabs } from './timings.ts';

interface Subject {
  url: string;
  query: string;
}

type Timings = Record<string, number[]>;

const realPages = 9;
const tabCount = 30;
const largeBlocks = 2000;

/** The timings poll from a window in the background, where Firefox runs a timer only once a second. */
const unthrottleTimers = `
  Services.prefs.setIntPref('dom.min_background_timeout_value', 4);
  Services.prefs.setIntPref('dom.min_background_timeout_value_without_budget_throttling', 4);
  Services.prefs.setBoolPref('dom.timeout.enable_budget_timer_throttling', false);`;

/** Three longer words from the middle of a text. */
function queryFrom(text: string): string {
  const words = wordsOf(text).filter((word) => word.length > 5);
  return words.slice(words.length >> 1, (words.length >> 1) + 3).join(' ');
}

function serve(server: PageServer, path: string, body: string | Buffer, text: string): Subject {
  server.routes[path] = { body, headers: SAVED_PAGE_HEADERS };
  return { url: server.url(path), query: queryFrom(text) };
}

/** One long article made of real paragraphs. */
function serveLarge(server: PageServer, samples: Sample[]): Subject {
  const lines = samples
    .flatMap(({ reference }) => reference.split('\n').filter((line) => line.length > 100))
    .slice(0, largeBlocks);
  const blocks = lines.map((line) => `<p>${line.replace(/[<&]/g, ' ')}</p>`).join('');
  return serve(
    server,
    '/large',
    `<!doctype html><html lang="en"><title>Large</title><article><h1>Large</h1>${blocks}</article>`,
    lines.join(' '),
  );
}

async function timeSubjects(winnow: Extension, subjects: Subject[]): Promise<Timings> {
  const timings: Timings = {};
  const record = (name: string, ...values: number[]): void => {
    timings[name] = [...(timings[name] ?? []), ...values];
  };
  for (const { url, query } of subjects) {
    const page = await winnow.open(url);
    record('shortcut to clipboard, cold', await timeColdCopy(winnow, page));
    record('shortcut to clipboard, again', await timeCopy(winnow, page));
    await page.reload();
    record('toolbar click to preview', await timePreview(winnow, page));
    const keystrokes = await timeKeystrokes(winnow, url, query);
    record('first keystroke to highlights', ...keystrokes.slice(0, 1));
    record('keystroke to highlights', ...keystrokes.slice(1));
    await page.reload();
    record('shortcut to reader', await timeReader(winnow, page));
    await page.reload();
    record('shortcut to note on disk', await timeSend(winnow, page));
    await winnow.reset();
  }
  return timings;
}

async function withExtension(
  name: BrowserName,
  options: Parameters<typeof launchExtension>[1],
  work: (winnow: Extension) => Promise<void>,
): Promise<void> {
  const winnow = await launchExtension(name, options);
  await work(winnow).finally(() => winnow.close());
}

function printScriptSizes(name: BrowserName): void {
  const folder = join(distFolder(targetOf[name]), 'src/extension/content/entries');
  const sizes = readdirSync(folder).map((file) => `${file} ${Math.round(statSync(join(folder, file)).size / 1000)}`);
  console.log(`Injected scripts in kB (a copy needs core.js only): ${sizes.join(', ')}`);
}

export async function run(dataFolder: string): Promise<void> {
  const samples = readSamples(dataFolder).filter(({ reference }) => reference.length > 500);
  const server = await servePages();
  const served = (count: number) =>
    spreadBySize(samples, count).map((sample) => serve(server, `/${sample.id}`, readHtml(sample), sample.reference));
  const real = served(realPages);
  const large = serveLarge(server, samples);
  const typical = real[realPages >> 1] ?? large;
  const at = (values: number[] = [], share = 0.5): number => Math.round(percentile(values, share));

  for (const name of browserNames) {
    await buildExtension(targetOf[name]);
    console.log(`\n${name}, in ms, on ${realPages} real pages of all sizes and on one of ${largeBlocks} blocks`);
    await withExtension(name, {}, async (winnow) => {
      if (name === 'firefox') await winnow.inFirefox(unthrottleTimers);
      const onReal = await timeSubjects(winnow, real);
      const onLarge = await timeSubjects(winnow, [large, large, large]);
      const rows = Object.entries(onReal).map(([row, values]) => [
        row,
        { median: at(values), '95th percentile': at(values, 0.95), 'large, median': at(onLarge[row]) },
      ]);
      console.table(Object.fromEntries(rows));
      if (name === 'chromium') console.table(await memoryOverRounds(winnow, typical.url, typical.query));
    });
    await withExtension(
      name,
      { grant: { permissions: ['tabs'], origins: ['http://*/*', 'https://*/*'] } },
      async (winnow) => {
        const urls = served(tabCount).map(({ url }) => url);
        console.log(`${tabCount} real tabs read in ${Math.round(await timeTabs(winnow, urls))} ms`);
      },
    );
    printScriptSizes(name);
  }
  await server.close();
}
