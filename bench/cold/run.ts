import { cpSync } from 'node:fs';
import { buildExtension, distFolder } from '../../scripts/build/extension.ts';
import { targetOf } from '../../scripts/build/manifest.ts';
import { browserNames } from '../../test/support/extension.ts';
import { servePages } from '../../test/support/server.ts';
import { SYSTEM_IDS, SYSTEMS } from '../extraction/extraction.ts';
import { bundleSystems } from '../extraction/measure.ts';
import { readHtml, readSamples } from '../extraction/samples.ts';
import { percentile } from '../extraction/score.ts';
import { SAVED_PAGE_HEADERS, spreadBySize } from '../extraction/served.ts';
import { writeBareExtension } from './bare-extension.ts';
import { startCopier } from './copier.ts';

const PAGES = 30;

/** From the shortcut to the clipboard: the real extension, beside a bare one around each peer. */
export async function run(dataFolder: string): Promise<void> {
  const server = await servePages();
  const samples = readSamples(dataFolder).filter(({ reference }) => reference.length > 500);
  const urls = spreadBySize(samples, PAGES).map((sample) => {
    server.routes[`/${sample.id}`] = { body: readHtml(sample), headers: SAVED_PAGE_HEADERS };
    return server.url(`/${sample.id}`);
  });
  const scripts = await bundleSystems();
  for (const name of browserNames) {
    await buildExtension(targetOf[name]);
    const systems = await Promise.all(
      SYSTEM_IDS.map(async (id) => ({
        id,
        times: [] as number[],
        copier: await startCopier(name, (folder) =>
          id === 'winnow'
            ? cpSync(distFolder(targetOf[name]), folder, { recursive: true })
            : writeBareExtension(folder, name, scripts[id]),
        ),
      })),
    );
    for (const [index, url] of urls.entries()) {
      const first = index % systems.length;
      for (const { copier, times } of [...systems.slice(first), ...systems.slice(0, first)])
        times.push(await copier.timeColdCopy(url));
    }
    console.log(`${name}: cold shortcut to clipboard, in ms, on ${urls.length} real pages of all sizes`);
    const rows = systems.map(({ id, times }) => [
      SYSTEMS[id],
      { median: Math.round(percentile(times, 0.5)), '90th percentile': Math.round(percentile(times, 0.9)) },
    ]);
    console.table(Object.fromEntries(rows));
    await Promise.all(systems.map(({ copier }) => copier.close()));
  }
  await server.close();
}
