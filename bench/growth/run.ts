import type { Browser } from 'puppeteer-core';
import { launchChromium } from '../../test/support/browsers.ts';
import { bundleLibrary } from '../extraction/bundle.ts';
import { SavedPageTab } from '../extraction/saved-page-tab.ts';
import { largePage, SHAPES } from './shapes.ts';

const SIZES = [2000, 20_000] as const;

interface Cost {
  ms: number;
  megabytes: number;
  found: number;
}

/** Memory is the heap after the call less the heap before it, with the clip still held. */
async function costOf(browser: Browser, library: string, body: string): Promise<Cost> {
  const tab = await SavedPageTab.open(browser);
  const heap = async (): Promise<number> => {
    await tab.session.send('HeapProfiler.collectGarbage');
    return (await tab.session.send('Runtime.getHeapUsage')).usedSize;
  };
  await tab.load('https://example.com/', Buffer.from(largePage(body)));
  await tab.run(library);
  const before = await heap();
  const ms = await tab.run<number>(
    '(async () => { const start = performance.now(); globalThis.held = await Winnow.clip(document); return performance.now() - start; })()',
  );
  const megabytes = ((await heap()) - before) / 1e6;
  const found = await tab.run<number>('new Set(held.markdown.match(/item\\d+/g)).size');
  await tab.page.close();
  return { ms, megabytes, found };
}

/** How time and memory grow with ten times the input, with default options. It needs no data. */
export async function run(): Promise<void> {
  const library = await bundleLibrary();
  const browser = await launchChromium();
  const rows: Record<string, object> = {};
  for (const [name, shape] of Object.entries(SHAPES)) {
    const small = await costOf(browser, library, shape(SIZES[0]));
    const large = await costOf(browser, library, shape(SIZES[1]));
    rows[name] = {
      '2,000: ms': Math.round(small.ms),
      '20,000: ms': Math.round(large.ms),
      'time ratio': (large.ms / small.ms).toFixed(1),
      'memory ratio': (large.megabytes / small.megabytes).toFixed(1),
      lost: SIZES[0] + SIZES[1] - small.found - large.found,
    };
  }
  console.table(rows);
  await browser.close();
}
