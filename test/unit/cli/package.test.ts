import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { buildCommand, buildModules } from '../../../scripts/build/library.ts';
import { estimateTokens } from '../../../src/text/tokens.ts';
import { startModelServer } from '../../stand-ins/model-server.ts';
import { CHAT_MODEL } from '../../stand-ins/model-services.ts';
import { examplesIn } from '../../support/examples.ts';
import { type PageServer, servePages } from '../../support/server.ts';

const manifest = JSON.parse(readFileSync('package.json', 'utf8'));
const folder = mkdtempSync(join(tmpdir(), 'winnow-package-'));
const installed = join(folder, 'node_modules/winnow');

const article = (title: string, text: string, head = '<meta charset="utf-8">') =>
  `<!doctype html>${head}<title>${title}</title><nav><a href="/">Home</a> <a href="/join">Subscribe</a></nav>
  <article><h1>${title}</h1><p>${text}</p><p>The rest of this story is told at <a href="more">greater length</a> in the printed edition, which comes out each spring.</p></article>`;
const BEES = article(
  'Bees',
  'Bees turn nectar into honey by fanning it with their wings until most of the water has gone.',
);
const ANTS = article(
  'Ants',
  'Ants dig their nests one grain at a time, and the deepest galleries reach several metres down.',
);
const CAFE = 'Le café coûte 3 € dans ce petit établissement, où l’on sert aussi une très bonne crème brûlée.';
const CAFE_1252 = Buffer.from(
  article('Café', CAFE, '<meta charset="windows-1252">').replace('€', '\x80').replace('’', '\x92'),
  'latin1',
);

function node(
  args: string[],
  input: string | Buffer = '',
): Promise<{ status: unknown; stdout: string; stderr: string }> {
  return new Promise((done) => {
    const child = execFile(
      process.execPath,
      args,
      { cwd: folder, env: { ...process.env, FORCE_COLOR: undefined } },
      (error, stdout, stderr) => done({ status: error?.code ?? 0, stdout, stderr }),
    );
    child.stdin?.on('error', () => {}).end(input);
  });
}
const winnow = (args: string[], input?: string | Buffer) =>
  node([join(installed, manifest.bin.winnow), ...args], input);

let server: PageServer;

// The package is laid out as npm would install it, with its dependencies linked so that no registry is needed.
beforeAll(async () => {
  mkdirSync(installed, { recursive: true });
  copyFileSync('package.json', join(installed, 'package.json'));
  await buildModules(join(installed, 'dist/lib'));
  await buildCommand(join(installed, 'dist/cli'));
  symlinkSync(resolve('node_modules'), join(installed, 'node_modules'), 'junction');
  const files = {
    'bees.html': BEES,
    'ants.html': ANTS,
    'paper.html': '%PDF-1.7',
    'data.json': '{"html": "<html><p>Hi"}',
  };
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  server = await servePages({
    '/old': { status: 302, headers: { location: '/new/bees' }, body: '' },
    '/new/bees': BEES,
    '/picture': { headers: { 'content-type': 'image/png' }, body: 'x' },
    '/cyrillic': {
      headers: { 'content-type': 'text/html; charset=windows-1251' },
      body: Buffer.from('<p>\xcc\xb8\xe4', 'latin1'),
    },
    '/slow': (_, response) => void response.writeHead(200, { 'content-type': 'text/html' }).write('<p>'),
  });
}, 300_000);

afterAll(async () => {
  await server?.close();
  rmSync(folder, { recursive: true, force: true });
});

describe('the library', () => {
  test.each(examplesIn(readFileSync('docs/library.md', 'utf8')))(
    'example %# in the docs prints what it says',
    async ({ code, prints }) => {
      const { stdout, stderr } = await node(['--input-type=module'], code);
      expect({ stdout: stdout.trim(), stderr }).toEqual({ stdout: prints.trim(), stderr: '' });
    },
  );

  test('comes with types', async () => {
    writeFileSync(
      join(folder, 'use.mts'),
      `import { and, byDate, clip, type Clip } from 'winnow';
      import { parseHtml } from 'winnow/node';
      const result: Clip = await clip(parseHtml(''), { filters: [(block) => block.kind === 'code'] });
      await and(byDate(), (page) => page.text.length > 0)(result);
      // @ts-expect-error
      await clip(parseHtml(''), { links: 'some' });`,
    );
    const tsc = resolve('node_modules/typescript/bin/tsc');
    expect(await node([tsc, '--noEmit', '--strict', '--module', 'nodenext', 'use.mts'])).toMatchObject({
      status: 0,
      stdout: '',
    });
  });
});

describe('the command line', () => {
  test('prints the article of a file, of standard input and of a redirected address', async () => {
    const file = await winnow(['bees.html', '--base-url', server.url('/new/bees')]);
    expect(file).toMatchObject({ status: 0, stderr: '', stdout: expect.stringMatching(/^# Bees\n\nBees turn nectar/) });
    expect(file.stdout).toContain(`[greater length](${server.url('/new/more')})`);
    expect(file.stdout).not.toContain('Subscribe');
    expect(await winnow(['-b', server.url('/new/bees')], BEES)).toEqual(file);
    expect(await winnow([server.url('/old')])).toEqual(file);
  });

  test.each(['article', 'pruning', 'none', 'pruning,bm25'])('--filter %s keeps the article', async (filter) => {
    expect((await winnow(['bees.html', '-f', filter])).stdout).toContain('Bees turn nectar');
  });

  test('each bad input gets one line, and the others go on', async () => {
    const bad = ['none.html', '.', 'paper.html', 'data.json', server.url('/gone'), server.url('/picture')];
    const { status, stdout, stderr } = await winnow([...bad, 'ants.html', '--quiet']);
    const causes = ['no such file', 'a folder', 'PDF is cut short', 'not HTML', '404', 'image/png'];
    expect(stderr.trim().split('\n')).toEqual(causes.map((cause) => expect.stringContaining(cause)));
    expect([status, stdout]).toEqual([1, expect.stringContaining('Ants dig')]);
  });

  test('no password and no terminal escape is passed on', async () => {
    const secured = server.url('/gone').replace('//', '//ann:hunter2@');
    const { stdout, stderr } = await winnow([secured, 'https://ann:hunter2@', 'a\x1b[2J\x9b\u202e.html', '--json']);
    expect(stdout + stderr).not.toContain('hunter2');
    expect(stderr).toContain(`${server.url('/gone')}: The server answered 404`);
    expect(stderr).not.toMatch(/[^\P{C}\n]/u);
  });

  test('a closed standard error does not stop the run', async () => {
    const child = spawn(process.execPath, [join(installed, manifest.bin.winnow), 'bees.html', 'ants.html'], {
      cwd: folder,
    });
    child.stderr.destroy();
    const [stdout, [status]] = await Promise.all([text(child.stdout), once(child, 'exit')]);
    expect([status, stdout]).toEqual([0, expect.stringContaining('Ants dig')]);
  });

  test('the bundle reads MHTML, whose code it loads late', async () => {
    expect((await winnow([], `MIME-Version: 1.0\nContent-Type: text/html\n\n${BEES}`)).stdout).toContain('Bees turn');
  });

  test('millions of elements are refused before they fill the memory', async () => {
    const command = ['--max-old-space-size=128', join(installed, manifest.bin.winnow), '-'];
    const { status, stderr } = await node(command, '<p>a</p>'.repeat(3_000_000));
    expect(stderr).toContain('more than 1,000,000 elements');
    expect(status).toBe(1);
  });

  test('a download that never ends times out', async () => {
    expect(await winnow([server.url('/slow'), '--timeout', '0.2'])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('Timed out after 0.2 s'),
    });
  });

  test('reads other encodings, and warns when it cannot', async () => {
    const utf16 = Buffer.from(`\ufeff${article('Café', CAFE)}`, 'utf16le');
    for (const bytes of [CAFE_1252, utf16]) expect((await winnow([], bytes)).stdout).toContain(CAFE);
    expect((await winnow([server.url('/cyrillic')])).stdout).toContain('Мёд');
    expect((await winnow(['--encoding', 'utf-8'], CAFE_1252)).stderr).toContain('--encoding');
  });

  test('runs no script, and reads shadow roots and srcdoc frames', async () => {
    const html = `<body><script>document.body.textContent = 'ran'</script><p hidden>Secret</p><iframe srcdoc="<p>Framed</p>"></iframe>
      <div><template shadowrootmode="open"><p>Inside</p><slot></slot></template><p>Slotted</p></div>`;
    expect((await winnow(['-f', 'none'], html)).stdout).toMatch(/^(?:# .*\n\n)?Framed\n\nInside\n\nSlotted\n$/);
  });

  test('reads style attributes as a browser would', async () => {
    const hidden = [
      'font-size:1pt',
      'font:0/0 a',
      'height:0;overflow-y:hidden',
      'color:#fff;background:#fff',
      'position:absolute;left:-100em',
      'display:none ! important',
      '/* a;b */display:none',
      'transform:scale(0.001)',
    ];
    const shown = ['height:1.5em;overflow:hidden', 'font:italic 1.2em/0 serif', 'height:0;overflow-x:clip'];
    const styled = (styles, text) =>
      styles.map((style) => `<p style="${style}">${text} words of some length</p>`).join('');
    const html = `<body>${styled(hidden, 'Secret')}<div popover>Secret</div><noscript><p>Secret needs scripts.</p></noscript>${styled(shown, 'Shown')}`;
    const { stdout } = await winnow(['-f', 'none'], html);
    expect(stdout.match(/Secret|Shown/g)).toEqual(shown.map(() => 'Shown'));
  });

  test('reads XHTML past a self-closed script', async () => {
    const xhtml =
      '<?xml version="1.0"?><html><head><title/></head><body><p>One<br/>two</p><script src="a.js"/><p>Three</p></body></html>';
    expect((await winnow(['-f', 'none'], xhtml)).stdout).toMatch(/^One *\\?\ntwo\n\nThree\n$/);
  });

  test('several inputs share a query and a budget, with progress on stderr', async () => {
    const { stdout, stderr } = await winnow(['bees.html', 'ants.html', '-q', 'deep nests', '-m', '100']);
    expect(stdout).toMatch(/^# Ants\n\nSource: .*\n\nAnts dig[^\n]*\n$/);
    expect(estimateTokens(stdout)).toBeLessThanOrEqual(100);
    expect(stderr).toBe('[1/2] bees.html\n[2/2] ants.html\nwinnow: bees.html: Left out: no passage matches.\n');
  });

  test('--json gives a line for each page', async () => {
    const { stdout } = await winnow(['bees.html', 'ants.html', 'none.html', '--json', '-p', 'honey']);
    expect(
      stdout
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line)),
    ).toMatchObject([
      { input: 'bees.html', status: 'kept', metadata: { title: 'Bees' }, markdown: expect.stringContaining('nectar') },
      { status: 'dropped', reason: 'does not mention “honey”' },
      { status: 'failed', error: { code: 'unreadable-file' } },
    ]);
  });

  test('a query that matches nothing prints nothing and fails', async () => {
    expect(await winnow(['bees.html', '-q', 'zebra'])).toMatchObject({
      status: 1,
      stdout: '',
      stderr: expect.stringContaining('Nothing'),
    });
  });

  test('--instruction asks the model', async () => {
    const model = await startModelServer('ollama');
    const flags = [
      '--instruction',
      'No sales talk',
      '--provider',
      'ollama',
      '--provider-url',
      model.provider.baseUrl!,
      '--model',
      CHAT_MODEL,
    ];
    const { stdout } = await winnow(['-f', 'none', ...flags], '<title>T</title><p>Knead well.</p><p>Buy now!</p>');
    await model.close();
    expect(stdout).toBe('# T\n\nKnead well.\n');
  });

  test.each([
    [['--colour'], 'Unknown option'],
    [['-f', 'magic'], 'no filter "magic"'],
    [['-f', 'cosine'], 'needs --query'],
    [['--min-words', '3'], 'needs --filter pruning'],
    [['-m', 'lots'], 'whole number'],
    [['-b', 'example.com'], 'full address'],
    [['-p', 'a after:1/2/2025'], 'column 9'],
  ])('%j is wrong usage', async (args, message) => {
    expect(await winnow(['bees.html', ...args])).toEqual({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining(message),
    });
  });
});
