import { expect, test } from 'vitest';
import { clipHtml, prose } from '../../support/parsed-page.ts';

const search = async (html, query, options = {}) => {
  const page = `<h1>Oak</h1>${prose('vent')}${html}${['fan', 'wick', 'roof'].map(prose).join('')}`;
  return (await clipHtml(page, { filters: [{ type: 'bm25', query }], ...options })).markdown;
};
const table = (head) => `<table>${head}<tr><td>Ash</td><td>40</td></tr><tr><td>Elm</td><td>65</td></tr></table>`;
const HEAD = '<tr><th>Species</th><th>Days</th></tr>';

test.each([
  ['a sample', '<pre>make all</pre>', ['make all']],
  ['a list', '<ul><li>Gloves<ul><li>Thick</li></ul></li><li>Goggles</li></ul>', ['Gloves', 'Thick', 'Goggles']],
  ['a table', table(HEAD), ['| Elm | 65 |']],
])('a match that ends in a colon brings %s, and nothing after that', async (_, html, holds) => {
  const markdown = await search(`<p>To install the controller you need:</p>${html}`, 'install controller');
  for (const text of holds) expect(markdown).toContain(text);
  expect(markdown).not.toContain('The fan');
});

test('a match that ends in a stop brings no list', async () => {
  expect(await search('<p>Install the controller.</p><ul><li>Gloves</li></ul>', 'install controller')).not.toContain(
    'Gloves',
  );
});

test.each([
  ['header', HEAD],
  ['caption', `<caption>By species</caption><tr><th>Wood</th><th>Days</th></tr>`],
])('a table that matches only in its %s comes with its rows', async (_, head) => {
  expect(await search(table(head), 'species')).toMatch(/Ash \| 40.*Elm \| 65/s);
});

test('a table that matches in a row comes with that row only', async () => {
  const markdown = await search(table(HEAD), 'elm');
  expect(markdown).toContain('| Species | Days |');
  expect(markdown).not.toContain('Ash');
});

test('under a budget, a sample ranks with the match that introduces it', async () => {
  const html = '<p>To install the controller run:</p><pre>make all</pre>';
  expect(await search(html, 'install controller', { maxTokens: 60 })).toContain('make all');
});
