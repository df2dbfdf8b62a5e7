import { afterAll, expect, test } from 'vitest';
import { saveImages } from '../../../../src/destinations/folder/images.ts';
import { startLoopback } from '../../../stand-ins/loopback.ts';

const server = await startLoopback(({ path, query }) => {
  const type = query.get('type') ?? 'image/png';
  const body = path === '/huge.png' ? 'x'.repeat(21 * 2 ** 20) : `pixels of ${path}`;
  return { status: path === '/gone.png' ? 404 : 200, headers: { 'content-type': type }, body };
});
afterAll(server.close);

async function save(markdown: string) {
  const files: Record<string, string> = {};
  const result = await saveImages(markdown.replaceAll('@', server.url), async (name, image) => {
    expect(files).not.toHaveProperty([name]);
    files[name] = await image.text();
    return name;
  });
  const readable = result.markdown.replace(/images\/([\w.]+)/g, (_, name) => `{${files[name]} as ${name.slice(17)}}`);
  return { markdown: readable.replaceAll(server.url, '@'), problems: result.problems };
}

test('images are saved once and linked wherever they stand', async () => {
  const { markdown, problems } = await save(
    '![a \\[1\\]](@/a.png "Title")\n\n> - [![b](<@/b c>)](@/a.png)\n\n| ![](@/d\\(1\\).png) |\n|-|\n\n[^1]: ![](@/a.png?v=2)',
  );
  expect(markdown).toBe(
    '![a \\[1\\]]({pixels of /a.png as png} "Title")\n\n> - [![b]({pixels of /b%20c as png})](@/a.png)\n\n| ![]({pixels of /d(1).png as png}) |\n|-|\n\n[^1]: ![]({pixels of /a.png as png})',
  );
  expect(problems).toEqual([]);
});

test('code and escaped text that look like images are left alone', async () => {
  const text = '`![](@/code.png)` and !\\[x](@/code.png)\n\n```md\n![](@/code.png)\n```';
  expect((await save(text)).markdown).toBe(text);
  expect(server.received.map(({ path }) => path)).not.toContain('/code.png');
});

test('an image of unnamed type is known by its extension', async () => {
  expect((await save('![](@/e.JPEG?type=binary/octet-stream)')).markdown).toBe('![]({pixels of /e.JPEG as jpg})');
});

test('one that fails keeps its web address, and the cause is given', async () => {
  const failing = '![](@/gone.png) ![](@/login.png?type=text/html) ![](@/huge.png)';
  const { markdown, problems } = await save(`${failing} ![](@/a.png)`);
  expect(markdown).toBe(`${failing} ![]({pixels of /a.png as png})`);
  for (const part of ['3 of 4 images', 'HTTP 404', 'not an image', 'larger than 20 MB']) {
    expect(problems[0]?.message).toContain(part);
  }
});
