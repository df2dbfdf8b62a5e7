import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { browserNames, findBrowser } from '../../../scripts/browser/find.ts';
import { useCommand } from '../../support/command.ts';
import { prose } from '../../support/parsed-page.ts';
import { type PageServer, servePages } from '../../support/server.ts';
import { listOf, redirect, sitePage, typed } from '../../support/site.ts';

const { winnow } = useCommand();
const ROWS = `<div id="list" style="height:400px;overflow:auto"><div style="height:2400px;position:relative"></div></div><script>
  const draw = () => {
    const first = Math.floor(list.scrollTop / 40);
    list.firstChild.innerHTML = Array.from({ length: Math.min(12, 60 - first) }, (_, at) =>
      '<div style="position:absolute;height:40px;top:' + 40 * (first + at) + 'px">Firing number ' + (first + at) + ' went well.</div>').join('');
  };
  list.onscroll = () => requestAnimationFrame(draw);
  draw();
</script>`;
let server: PageServer;
let other: PageServer;

beforeAll(async () => {
  other = await servePages({ '/frame': `<body>${prose('framed kiln')}` });
  const drawn = `<h1>App</h1>${prose('drawn kiln')}<div id="host"></div><iframe src="${other.url('/frame')}" width="900" height="500"></iframe>
    <p style="position:absolute;left:-9999px">Planted words that nobody sees.</p>${listOf('rows', 'notes.md', 'gone', 'moved')}`;
  server = await servePages({
    '/app/': {
      headers: { 'content-security-policy': "script-src 'self'" },
      body: '<!doctype html><title>App</title><main id="root">Loading…</main><script src="/app.js"></script>',
    },
    '/app.js': typed(
      'text/javascript',
      `JSON.stringify = null; alert('Hello');
      setTimeout(() => {
        root.innerHTML = ${JSON.stringify(drawn)};
        host.attachShadow({ mode: 'closed' }).innerHTML = ${JSON.stringify(prose('closed kiln'))};
      }, 900);`,
    ),
    '/app/rows': sitePage('Rows', ROWS),
    '/app/notes.md': typed('text/markdown', '# Notes\n\n- *One*'),
    '/app/moved': redirect('/elsewhere'),
  });
});
afterAll(() => Promise.all([server.close(), other.close()]));

test('without it, a shell names the flag', async () => {
  expect(await winnow([server.url('/app/')])).toEqual({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining('--browser'),
  });
});

describe.each(browserNames.filter((name) => (process.env.WINNOW_BROWSERS ?? name).includes(name)))(
  '--browser in %s',
  (name) => {
    test('crawls what scripts draw, with the capture of the extension', async () => {
      const env = { WINNOW_CHROMIUM: '', [`WINNOW_${name.toUpperCase()}`]: await findBrowser(name) };
      const { stdout, stderr } = await winnow(
        [server.url('/app/'), '--browser', '--follow', 'site', '-f', 'none', '--timeout', '100'],
        env,
      );
      expect(stdout.match(/\w+ kiln|Planted/g), stderr).toEqual(['drawn kiln', 'closed kiln', 'framed kiln']);
      expect(stdout.match(/Firing number/g)).toHaveLength(60);
      expect(stdout).toMatch(/# Notes.*- [*_]One/s);
      expect(stderr).toMatch(/gone: The server answered 404.*moved: Skipped: it redirects out of the section/s);
      expect(server.requests).not.toContain('/elsewhere');
    });
  },
);
