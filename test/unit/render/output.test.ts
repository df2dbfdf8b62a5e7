import { load } from 'js-yaml';
import { expect, test } from 'vitest';
import { clipHtml } from '../../support/parsed-page.ts';

const HTML =
  '<title>Oak: "a" #1 &lt;b&gt;</title><p>See <a href="/a">one</a>, <a href="/b">two</a> and <a href="/a">one again</a> [1].</p><p><img src="/c.png" alt="Stack" onerror="x()"></p><pre>[x](/y)</pre><ul><li><input type="checkbox" checked disabled> Done</li></ul>';
const whole = (options = {}) => clipHtml(HTML, { filters: [{ type: 'none' }], ...options }, 'https://a.example/');

test('citations give one number for each address, and leave code alone', async () => {
  const { markdown } = await whole({ links: 'citations' });
  expect(markdown).toContain('See [one][1], [two][2] and [one again][1] \\[1\\].\n\n![Stack][3]\n\n```\n[x](/y)\n```');
  expect(
    markdown.endsWith('\n\n[1]: https://a.example/a\n[2]: https://a.example/b\n[3]: https://a.example/c.png\n'),
  ).toBe(true);
});

test('links and images can be left out, and the references are still there to read', async () => {
  const { markdown, references } = await whole({ links: 'none', images: false });
  expect(markdown).toContain('See one, two and one again [1].\n\n```');
  expect(references).toEqual([
    { number: 1, url: 'https://a.example/a', text: 'one' },
    { number: 2, url: 'https://a.example/b', text: 'two' },
  ]);
});

test('front matter is YAML whatever the title holds', async () => {
  const [, yaml] = (await whole({ frontMatter: true })).markdown.split('---\n');
  expect(load(yaml)).toEqual({ title: 'Oak: "a" #1 <b>', source: 'https://a.example/' });
});

test('HTML and plain text show the same content', async () => {
  const { html, text } = await whole();
  expect(html).toContain('<h1>Oak: &quot;a&quot; #1 &lt;b&gt;</h1>');
  expect(html).toContain('<img src="https://a.example/c.png" alt="Stack">');
  expect(text).toBe('Oak: "a" #1 <b>\n\nSee one, two and one again [1].\n\n[x](/y)\n\n• ☑ Done');
});
