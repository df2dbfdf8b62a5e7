import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { buildExtension, projectRoot } from '../../scripts/build/extension.ts';
import { buildCommand } from '../../scripts/build/library.ts';
import { targetOf } from '../../scripts/build/manifest.ts';
import { launchChromium } from '../../test/support/browsers.ts';
import { browserNames, launchExtension } from '../../test/support/extension.ts';
import { servePages } from '../../test/support/server.ts';
import { bundleLibrary } from '../extraction/bundle.ts';
import { SENTENCE, times } from '../growth/text.ts';
import { longestHolds } from './holds.ts';

const HEAP_CAP = '--max-old-space-size=768';
const TIME_CAP_MS = 30_000;
const SECTIONS = 12_000;

const paragraph = `<p>The <a href="#d">term</a> <code>value</code> ${SENTENCE.repeat(3)}</p>`;
const SPECIFICATION = `<!doctype html><title>Large</title><main><h1>Large</h1>${times(
  SECTIONS,
  (mark, index) => `<section><h2>Clause ${index}</h2>${paragraph.repeat(5)}<pre>${mark}()</pre></section>`,
)}</main>`;

const PAGES: Record<string, string> = {
  [`a ${Math.round(SPECIFICATION.length / 1e6)} MB specification`]: SPECIFICATION,
  '1.2 million elements': '<p>a</p>'.repeat(1_200_000),
  '31 million characters': `<p>${'word '.repeat(200)}</p>`.repeat(31_000),
};

interface Outcome {
  ms: number;
  /** The Markdown, or the reason for a refusal. */
  said: string;
}

function summary({ ms, said }: Outcome): string {
  const sections = new Set(said.match(/item\d+/g)).size;
  const result = sections > 0 ? `${SECTIONS - sections} sections lost` : /more than [^,]*(?:,\d+)* \w+/.exec(said)?.[0];
  return `${Math.round(ms)} ms, ${result ?? `failed: ${said.slice(0, 60)}`}`;
}

async function inLibrary(library: string, html: string): Promise<Outcome> {
  const browser = await launchChromium({ args: [`--js-flags=${HEAP_CAP}`] });
  const page = await browser.newPage();
  await page.evaluate(
    `${library}; globalThis.large = new DOMParser().parseFromString(${JSON.stringify(html)}, 'text/html'); 0`,
  );
  const outcome = await page.evaluate(`(async () => {
    const start = performance.now();
    const signal = AbortSignal.timeout(${TIME_CAP_MS});
    const said = await Winnow.clip(large, { signal }).then(({ markdown }) => markdown, ({ message }) => message);
    return { ms: performance.now() - start, said };
  })()`);
  await browser.close();
  return outcome as Outcome;
}

function onCommandLine(html: string): Outcome {
  const start = performance.now();
  const { stdout, stderr } = spawnSync(process.execPath, [HEAP_CAP, join(projectRoot, 'dist/cli/winnow.js'), '-'], {
    input: html,
    encoding: 'utf8',
    timeout: TIME_CAP_MS,
    maxBuffer: Infinity,
  });
  return { ms: performance.now() - start, said: stdout || stderr };
}

/** From the shortcut until the page says that it is copied. */
async function inExtension(name: (typeof browserNames)[number]): Promise<Outcome> {
  await buildExtension(targetOf[name]);
  const [server, winnow] = await Promise.all([servePages({ '/': SPECIFICATION }), launchExtension(name)]);
  const page = await winnow.open(server.url('/'));
  await page.evaluate('new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)))');
  const start = performance.now();
  await winnow.press(page, 'copy-page');
  await winnow.nextToast(page);
  const outcome = { ms: performance.now() - start, said: (await winnow.clipboard()).text };
  await Promise.all([winnow.close(), server.close()]);
  return outcome;
}

/** The largest page that must work, and pages past the limits, under caps on the heap and on time. It needs no data. */
export async function run(): Promise<void> {
  const [library] = await Promise.all([bundleLibrary(), buildCommand()]);
  const rows: Record<string, object> = {};
  for (const [name, html] of Object.entries(PAGES))
    rows[name] = { library: summary(await inLibrary(library, html)), 'command line': summary(onCommandLine(html)) };
  console.table(rows);
  for (const name of browserNames) {
    console.log(`The specification in ${name}: ${summary(await inExtension(name))}`);
    console.log('The longest time between two frames, in ms, on pages of 20,000');
    console.table(await longestHolds(name));
  }
}
