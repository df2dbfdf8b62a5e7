import { exec, execFileSync } from 'node:child_process';
import {
  cpSync,
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import manifest from '../../../package.json' with { type: 'json' };
import { projectRoot } from '../../../scripts/build/extension.ts';
import { releasedFile } from '../../released/release.ts';
import { examplesIn } from '../../support/examples.ts';
import { npm } from '../../support/npm.ts';
import { linesPdf } from '../../support/pdf-tab.ts';
import { type PageServer, servePages } from '../../support/server.ts';

const INSTALL_MS = 15 * 60_000;
const MAX_INSTALLED_MB = 36;
const KEYS = 'To rotate keys, run the Python script once a month and delete the old ones when no client uses them.';
const GUIDE = `<!doctype html><title>Keys</title><meta property="article:published_time" content="2025-06-01">
  <article><h1>Keys</h1><p>${KEYS}</p><p>Backups are written each night, and are kept for a year.</p></article>`;

const root = mkdtempSync(join(tmpdir(), 'winnow-install-'));
const source = join(root, 'source');
let server: PageServer;

const filesIn = (folder: string): string[] =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .map((path) => join(folder, path))
    .filter((path) => lstatSync(path).isFile());

// A repository of its own, since the checkout may have no history, or changes that are not committed.
beforeAll(async () => {
  server = await servePages({ '/guide': GUIDE });
  const filter = (path: string) => !/^(node_modules|dist|\.git|\.cache)$/.test(basename(path));
  cpSync(projectRoot, source, { recursive: true, filter });
  const settings = ['user.name=Test', 'user.email=test@example.test', 'commit.gpgsign=false'].flatMap((each) => [
    '-c',
    each,
  ]);
  for (const step of [
    ['init', '-q'],
    ['add', '-A'],
    ['commit', '-qm', 'Copy'],
  ])
    execFileSync('git', [...settings, ...step], { cwd: source });
}, INSTALL_MS);

afterAll(async () => {
  await server?.close();
  rmSync(root, { recursive: true, force: true });
}, INSTALL_MS);

async function tarball(): Promise<string> {
  symlinkSync(join(projectRoot, 'node_modules'), join(source, 'node_modules'), 'junction');
  await npm(source, ['pack', '--pack-destination', root]);
  return join(root, `winnow-${manifest.version}.tgz`);
}

describe.each([
  ['a git URL', async () => `git+${pathToFileURL(source)}`],
  ['a tarball', tarball],
])('the package, installed from %s', (kind, locate) => {
  const folder = join(root, kind.replace(/\W/g, '-'));
  const installed = join(folder, 'node_modules/winnow');
  const env = {
    ...process.env,
    FORCE_COLOR: undefined,
    PATH: join(folder, 'node_modules/.bin') + delimiter + process.env.PATH,
  };
  const shell = (line: string) => promisify(exec)(line, { cwd: folder, env });

  function node(code: string) {
    writeFileSync(join(folder, 'program.mjs'), code);
    return shell('node program.mjs');
  }

  beforeAll(async () => {
    mkdirSync(join(folder, 'saved'), { recursive: true });
    const files = {
      'package.json': '{}',
      'keys.pdf': linesPdf([KEYS]),
      'page.html': GUIDE,
      'saved/a.html': GUIDE,
      'saved/b.html': GUIDE,
    };
    for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
    await npm(folder, ['install', '--prefer-offline', await locate()]);
  }, INSTALL_MS);

  test.each(['page.html', 'keys.pdf'])('prints %s', async (file) => {
    expect(await shell(`winnow ${file}`)).toEqual({ stdout: expect.stringContaining(KEYS), stderr: '' });
  });

  test('reads a PDF in a program', async () => {
    const code = `import { readFileSync } from 'node:fs'; import { clipPdf } from 'winnow/pdf';
      console.log((await clipPdf(readFileSync('keys.pdf'))).markdown);`;
    expect(await node(code)).toEqual({ stdout: expect.stringContaining(KEYS), stderr: '' });
  });

  test('serves a page to an agent', async () => {
    const client = new Client({ name: 'test', version: '1' });
    const command = join(folder, 'node_modules/.bin/winnow');
    await client.connect(new StdioClientTransport({ command, args: ['mcp', '--allow-private'] }));
    onTestFinished(() => client.close());
    const { content } = await client.callTool({ name: 'read_page', arguments: { url: server.url('/guide') } });
    expect(content).toMatchObject([{ text: expect.stringContaining(KEYS) }]);
  });

  test('is light: it has no native code, and depends only on what the library imports', () => {
    const files = filesIn(join(folder, 'node_modules'));
    expect(files.reduce((sum, path) => sum + lstatSync(path).size, 0) / 1e6).toBeLessThan(MAX_INSTALLED_MB);
    expect(files.filter((path) => path.endsWith('.node'))).toEqual([]);
    const code = filesIn(join(installed, 'dist/lib'))
      .map((path) => readFileSync(path, 'utf8'))
      .join('\n');
    const isImported = (name: string) => new RegExp(`(from|import)[ (]?["'\`]${name}["'\`/]`).test(code);
    expect(Object.keys(manifest.dependencies).filter((name) => !isImported(name))).toEqual([]);
  });

  test('has every file that it exports, and the licences of what it bundles', () => {
    const exported = Object.values(manifest.exports).flatMap((entry) =>
      typeof entry === 'string' ? entry : Object.values(entry),
    );
    expect(exported.filter((path) => !existsSync(join(installed, path)))).toEqual([]);
    for (const path of ['dist/lib/chunks/LICENSES.txt', 'dist/cli/LICENSES.txt'])
      expect(readFileSync(join(installed, path), 'utf8')).toMatch(/pdfjs-dist.*Adobe/s);
  });

  if (kind !== 'a tarball') return;

  describe('follows the docs of release 0.1.0', () => {
    test.each(examplesIn(releasedFile('docs/library.md')))('library example %#', async ({ code, prints }) => {
      const { stdout, stderr } = await node(code);
      expect([stdout.trim(), stderr]).toEqual([prints.trim(), '']);
    });

    test.each(/```sh\n(.*?)\n```/s.exec(releasedFile('docs/cli.md'))![1]!.split('\n'))('%s', async (line) => {
      const local = line.replace(/^curl -s \S+/, 'cat page.html').replaceAll('https://example.com', server.url(''));
      const output = / > (\S+)$/.exec(line)?.[1];
      const { stdout } = await shell(local);
      expect(output ? readFileSync(join(folder, output), 'utf8') : stdout).toContain(KEYS);
    });

    test('every flag of its help', async () => {
      const flagsIn = (help: string) => help.match(/(-\w, )?--[a-z-]+/g) ?? [];
      const { stdout } = await shell('winnow --help');
      expect(flagsIn(stdout)).toEqual(expect.arrayContaining(flagsIn(releasedFile('src/cli/help.ts'))));
    });
  });
});
