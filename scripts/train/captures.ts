import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { bundle } from '../../bench/extraction/bundle.ts';
import { readHtml, type Sample } from '../../bench/extraction/samples.ts';
import { visitSavedPages } from '../../bench/extraction/saved-page-tab.ts';
import type { Page } from '../../src/page/page.ts';
import { CACHE } from './files.ts';

/** Captures each page in Chromium with the shipping code. Captures are kept until that code changes. */
export async function capturePages(samples: Sample[]): Promise<Map<Sample, Page>> {
  const script = await bundle(new URL('../../src/capture/capture.ts', import.meta.url), 'Capture');
  const folder = join(CACHE, `captures-${createHash('sha1').update(script).digest('hex').slice(0, 10)}`);
  const fileOf = ({ id }: Sample): string => join(folder, `${id}.json`);
  mkdirSync(folder, { recursive: true });
  const pending = samples.filter((sample) => !existsSync(fileOf(sample)));
  await visitSavedPages(pending, availableParallelism(), async (tab, sample) => {
    await tab.load(sample.url, readHtml(sample));
    await tab.run(script);
    const json = await tab.run<string>(
      `Capture.capture(document).then(({ page }) => JSON.stringify(page), (error) => error.code ? 'null' : Promise.reject(error))`,
    );
    writeFileSync(fileOf(sample), json);
  });
  const pages = samples.map((sample) => [sample, JSON.parse(readFileSync(fileOf(sample), 'utf8'))] as const);
  return new Map(pages.filter(([, page]) => page));
}
