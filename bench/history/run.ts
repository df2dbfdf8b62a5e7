import { loadavg } from 'node:os';
import { setTimeout as pause } from 'node:timers/promises';
import type { Page } from 'puppeteer-core';
import { buildExtension } from '../../scripts/build/extension.ts';
import { targetOf } from '../../scripts/build/manifest.ts';
import type { Clipping } from '../../src/extension/features/history/store/records.ts';
import { type BrowserName, browserNames, type Extension, launchExtension } from '../../test/support/extension.ts';
import { backupOf, clipping } from '../../test/support/history/clippings.ts';
import { pickBackup } from '../../test/support/history/user.ts';
import { readSamples } from '../extraction/samples.ts';
import { percentile, wordsOf } from '../extraction/score.ts';

const CLIPS = 5000;
const QUERIES = 12;
const BETWEEN_KEYS_MS = 80;
const HOUR_MS = 3_600_000;
const PATIENCE = { timeout: 900_000, polling: 100 };

/** The main texts of real pages, each as often as it takes. */
function clipsFrom(dataFolder: string): Clipping[] {
  const pages = readSamples(dataFolder).filter(({ reference }) => reference);
  return Array.from({ length: CLIPS }, (_, number) => {
    const { reference = '', url = '', kind = '' } = pages[number % pages.length] ?? {};
    const at = new Date(Date.UTC(2025, 0) + number * 3 * HOUR_MS).toISOString();
    const title = reference.trim().split('\n', 1)[0]?.slice(0, 70) ?? '';
    return clipping(title, reference.replace(/\n+/g, '\n\n'), { id: String(number), url, at, tags: [kind] });
  });
}

/** Words from the middle of evenly spaced clips, then the costliest kinds of search. */
function queriesFrom(clips: Clipping[]): string[] {
  const spaced = clips.filter((_, number) => number % Math.ceil(CLIPS / QUERIES) === 0);
  const plain = spaced.map(({ body }) => {
    const words = wordsOf(body.markdown);
    return words
      .slice(words.length >> 1, (words.length >> 1) + 3)
      .join(' ')
      .slice(0, 24);
  });
  return [...plain, '"one of the"', 'the site:com after:2025-06', 'tag:article (price OR cost) -free'];
}

/** From the input event until the results are in the page and laid out. */
const keystroke = (text: string): string => `(async () => {
  const [field, list] = ['[name=search]', '[aria-busy]'].map((selector) => document.querySelector(selector));
  const answered = new Promise((resolve) => {
    const watch = new MutationObserver(() => list.ariaBusy === 'false' && resolve(watch.disconnect()));
    watch.observe(list, { attributeFilter: ['aria-busy'] });
  });
  const start = performance.now();
  field.value = ${JSON.stringify(text)};
  field.dispatchEvent(new Event('input', { bubbles: true }));
  await answered;
  list.getBoundingClientRect();
  return performance.now() - start;
})()`;

/** Reads the processor time of the page's thread in milliseconds, which other programs do not inflate. Chromium only. */
async function threadClock(page: Page): Promise<() => Promise<number>> {
  const session = await page.createCDPSession();
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  return async () => {
    const { metrics } = await session.send('Performance.getMetrics');
    return 1000 * (metrics.find(({ name }) => name === 'ThreadTime')?.value ?? Number.NaN);
  };
}

function spread(times: number[]): string {
  return `${[0.5, 0.95, 1].map((share) => Math.round(percentile(times, share))).join(' / ')} ms`;
}

async function secondsUntil(page: Page, condition: string): Promise<string> {
  const start = performance.now();
  await page.waitForFunction(condition, PATIENCE);
  return `${((performance.now() - start) / 1000).toFixed(1)} s`;
}

/** From the start of its navigation. The page may have been ready a moment before it could be asked. */
async function timeOpening(winnow: Extension): Promise<[Page, string]> {
  const page = await winnow.openPage('history');
  const listed = await page.waitForFunction(`document.querySelector('.result') && performance.now()`, {
    polling: 'mutation',
  });
  return [page, `${Math.round((await listed.jsonValue()) as number)} ms`];
}

async function measure(name: BrowserName, clips: Clipping[]): Promise<Record<string, string>> {
  await buildExtension(targetOf[name]);
  const winnow = await launchExtension(name);
  try {
    const first = await winnow.openPage('history', '#manage');
    await pickBackup(first, backupOf(clips));
    const imported = await secondsUntil(first, `document.querySelector('.outcome .notice.success')`);
    await secondsUntil(first, `document.querySelector('.indexing')`);
    const indexed = await secondsUntil(first, `!document.querySelector('.indexing')`);
    await winnow.restart();

    const [page, opened] = await timeOpening(winnow);
    await pause(1000);
    const clock = name === 'chromium' ? await threadClock(page) : undefined;
    const [times, work]: [number[], number[]] = [[], []];
    for (const query of queriesFrom(clips)) {
      for (let length = 1; length <= query.length; length++) {
        const before = (await clock?.()) ?? 0;
        times.push((await page.evaluate(keystroke(query.slice(0, length)))) as number);
        if (clock) work.push((await clock()) - before);
        await pause(BETWEEN_KEYS_MS);
      }
    }
    return {
      import: imported,
      'first indexing': indexed,
      'open to list': opened,
      'keystroke: median / 95th / slowest': spread(times),
      'the same in processor time': clock ? spread(work) : 'not measured',
      'over 100 ms': `${times.filter((time) => time > 100).length} of ${times.length}`,
      'load average': (loadavg()[0] ?? 0).toFixed(1),
    };
  } finally {
    await winnow.close();
  }
}

export async function run(dataFolder: string): Promise<void> {
  const clips = clipsFrom(dataFolder);
  const megabytes = clips.reduce((sum, { body }) => sum + Buffer.byteLength(body.markdown), 0) / 1e6;
  console.log(`${CLIPS} clips, ${megabytes.toFixed(0)} MB of Markdown`);
  for (const name of browserNames) console.log(name, await measure(name, clips));
}
