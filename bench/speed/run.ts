import { bundleLibrary } from '../extraction/bundle.ts';
import { SYSTEM_IDS, SYSTEMS } from '../extraction/extraction.ts';
import { bundleSystems, measure } from '../extraction/measure.ts';
import { readSamples } from '../extraction/samples.ts';
import { percentile } from '../extraction/score.ts';

const EVERY = 24;

const spread = (values: number[]): string =>
  [0.5, 0.95].map((share) => percentile(values, share).toFixed(0)).join(', ');

/** From the live DOM to Markdown, with each of Winnow's two scripts beside the peers. */
export async function run(dataFolder: string): Promise<void> {
  const samples = readSamples(dataFolder).filter((_, index) => index % EVERY === EVERY >> 1);
  const systems = await bundleSystems();
  const whole = `${await bundleLibrary()};globalThis.System={extract:async()=>({markdown:(await Winnow.clip(document)).markdown})};0`;
  for (const [name, winnow] of Object.entries({ 'winnow/clip/iife': systems.winnow, 'winnow/iife': whole })) {
    const scripts = { ...systems, winnow };
    const results = await measure(samples, (id) => scripts[id], 1);
    console.log(`${name}, on ${results.length} pages. Each time is the median and the 95th percentile, in ms.`);
    const rows = SYSTEM_IDS.map((id) => [
      SYSTEMS[id],
      {
        kB: Math.round(Buffer.byteLength(scripts[id]) / 1000),
        'first call': spread(results.map((result) => result[id].ms)),
        'load and first call': spread(results.map((result) => result[id].ms + result[id].loadMs)),
      },
    ]);
    console.table(Object.fromEntries(rows));
  }
}
