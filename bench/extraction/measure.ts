import { bundle } from './bundle.ts';
import { SYSTEM_IDS, type SystemId, TIMED_CALL, TIMED_LOAD, type Timed } from './extraction.ts';
import { readHtml, type Sample } from './samples.ts';
import { visitSavedPages } from './saved-page-tab.ts';

export type Measured = { sample: Sample } & Record<SystemId, Timed>;

export async function bundleSystems(): Promise<Record<SystemId, string>> {
  const scripts = SYSTEM_IDS.map(async (id) => [
    id,
    await bundle(new URL(`systems/${id}.ts`, import.meta.url), 'System'),
  ]);
  return Object.fromEntries(await Promise.all(scripts));
}

/** Runs every system on its own fresh load of each page, in rotating order. Times only count from a single lane. */
export async function measure(
  samples: Sample[],
  scriptFor: (id: SystemId, sample: Sample) => string,
  lanes: number,
): Promise<Measured[]> {
  const results: Measured[] = [];
  await visitSavedPages(samples, lanes, async (tab, sample, index) => {
    const html = readHtml(sample);
    const timings = {} as Record<SystemId, Timed>;
    for (const turn of SYSTEM_IDS.keys()) {
      const id = SYSTEM_IDS[(index + turn) % SYSTEM_IDS.length] as SystemId;
      await tab.load(sample.url, html);
      // A script that the browser has seen before would start with its compiled code.
      await tab.run(`globalThis.source = ${JSON.stringify(`${scriptFor(id, sample)} // ${index}`)}; undefined`);
      const loadMs = await tab.run<number>(TIMED_LOAD);
      timings[id] = { ...(await tab.run<Timed>(TIMED_CALL)), loadMs };
    }
    results.push({ sample, ...timings });
  });
  return results;
}
