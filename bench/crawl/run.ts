import { execFile, execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { extname, join } from 'node:path';
import { promisify } from 'node:util';
import { projectRoot } from '../../scripts/build/extension.ts';
import { buildCommand } from '../../scripts/build/library.ts';
import { type PageServer, type Route, servePages } from '../../test/support/server.ts';
import { measureNode, type Usage } from '../cli/usage.ts';

/** From Debian's postgresql-doc-15. */
const MANUAL = process.env.WINNOW_MANUAL ?? '/usr/share/doc/postgresql-doc-15/html';
const PAGES = Number(process.env.WINNOW_PAGES ?? 1200);
const MEMORY_PAGES = [200, 2000];
const TYPES: Record<string, string> = { '.html': 'text/html; charset=utf-8', '.css': 'text/css' };

interface Speed {
  pages: number;
  seconds: number;
  processorSeconds: number;
}

/** The manual as often as it takes to have enough pages, each copy with titles of its own. */
function serveCopies(): Promise<PageServer> {
  const files = readdirSync(MANUAL, { recursive: true, encoding: 'utf8' }).filter((file) => extname(file) in TYPES);
  const routes: Record<string, Route> = { '/': '<title>Copies</title><h1>Copies</h1>' };
  for (let copy = 1; (copy - 1) * files.length < 1.1 * Math.max(...MEMORY_PAGES); copy++) {
    routes['/'] += `<p><a href="/${copy}/index.html">Copy ${copy}</a></p>`;
    for (const file of files) {
      // Crawl4AI gives an error message in place of any page that opens with an XML declaration.
      const source = readFileSync(join(MANUAL, file), 'utf8').replace(/^<\?xml.*?>\s*/, '');
      const body = source.replace(/<(?:title|h[12])\b[^>]*>/g, `$&Copy ${copy}: `);
      routes[`/${copy}/${file}`] = { body, headers: { 'content-type': TYPES[extname(file)] as string } };
    }
  }
  return servePages(routes);
}

/** WINNOW_PYTHON names one that has Crawl4AI. Otherwise it is installed into the project's cache. */
function peerPython(): string {
  const folder = join(projectRoot, '.cache/crawl4ai');
  const python = process.env.WINNOW_PYTHON ?? join(folder, 'bin/python');
  if (process.env.WINNOW_PYTHON || existsSync(join(folder, 'bin/crawl4ai-doctor'))) return python;
  console.error(`Installing Crawl4AI into ${folder}…`);
  execFileSync('python3', ['-m', 'venv', folder], { stdio: 'inherit' });
  execFileSync(python, ['-m', 'pip', 'install', '--quiet', 'crawl4ai'], { stdio: 'inherit' });
  return python;
}

async function runPeer(start: string, addresses: string[], home: string): Promise<Speed & { version: string }> {
  const env = { ...process.env, CRAWL4_AI_BASE_DIRECTORY: home, LITELLM_LOCAL_MODEL_COST_MAP: 'True' };
  const args = [join(import.meta.dirname, 'peer.py'), start, String(PAGES)];
  const running = promisify(execFile)(peerPython(), args, { env, maxBuffer: 2 ** 28 });
  running.child.stdin?.end(addresses.join('\n'));
  return JSON.parse((await running).stdout.trim().split('\n').at(-1) as string);
}

const addressesIn = ({ stderr }: Usage): string[] => stderr.match(/(?<=^\[\d+\] )\S+/gm) ?? [];

const row = ({ pages, seconds, processorSeconds }: Speed): Record<string, number> => ({
  pages,
  'pages a second': Number((pages / seconds).toFixed(1)),
  'pages a processor second': Number((pages / processorSeconds).toFixed(1)),
});

export async function run(): Promise<void> {
  if (!existsSync(MANUAL)) return console.log('Install postgresql-doc-15, or set WINNOW_MANUAL to a folder of HTML.');
  const folder = mkdtempSync(join(tmpdir(), 'winnow-bench-'));
  const server = await serveCopies();
  const crawl = (path: string, pages: number, ...flags: string[]): Promise<Usage> =>
    measureNode([
      join(folder, 'cli/winnow.js'),
      server.url(path),
      '--follow',
      'site',
      '--max-pages',
      `${pages}`,
      ...flags,
    ]);
  try {
    writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
    await buildCommand(join(folder, 'cli'));
    const ours = await crawl('/1/index.html', PAGES);
    const addresses = addressesIn(ours);
    const crawling = await runPeer(server.url('/1/index.html'), [], folder);
    const handed = await runPeer('-', addresses, folder);
    console.log(`${MANUAL} on loopback. Winnow's start-up counts, and Crawl4AI's does not.`);
    console.table({
      Winnow: row({ pages: addresses.length, seconds: ours.ms / 1000, processorSeconds: ours.processorMs / 1000 }),
      [`Crawl4AI ${crawling.version}, breadth first`]: row(crawling),
      [`Crawl4AI ${handed.version}, handed the same addresses`]: row(handed),
    });
    const peaks: Record<string, Record<string, number>> = {};
    for (const form of ['one document', 'JSON lines', 'a folder']) {
      for (const pages of MEMORY_PAGES) {
        const flags = { 'JSON lines': ['--json'], 'a folder': ['--out', join(folder, `out-${pages}`)] }[form] ?? [];
        const usage = await crawl('/', pages, ...flags);
        peaks[form] = { ...peaks[form], [`${addressesIn(usage).length} pages`]: Math.round(usage.peakMegabytes) };
      }
    }
    console.log("Winnow's peak resident memory, MB");
    console.table(peaks);
  } finally {
    await server.close();
    rmSync(folder, { recursive: true, force: true });
  }
}
