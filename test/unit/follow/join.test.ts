import { expect, test } from 'vitest';
import { joinPages } from '../../../src/follow/join.ts';
import { originOf } from '../../../src/library/clip-page.ts';
import { compose } from '../../../src/pipeline/compose.ts';
import { importingLoaders } from '../../../src/pipeline/loaders.ts';
import { clipHtml, prose } from '../../support/parsed-page.ts';

async function joined(pages: string[], type = 'none') {
  const clips = pages.map((html, index) =>
    clipHtml(html, { filters: [{ type }] }, `https://post.example/kilns/${index + 1}`),
  );
  const { page, sifting } = joinPages((await Promise.all(clips)).map(originOf));
  return (await compose(page, sifting, {}, importingLoaders)).markdown;
}

const blocks = (markdown) => markdown.trim().split('\n\n');

test('the title, the opening and the ending come once, and the pager not at all', async () => {
  const page = (n, title) => `<title>${title}</title><h1>${title}</h1><p>By Ada</p><p>Page ${n} of 3</p><p>Text ${n}</p>
    <ul>${[1, 2, 3].map((m) => `<li>${m === n ? m : `<a href="${m}">${m}</a>`}`).join('')}</ul><p>Share this</p>`;
  expect(
    blocks(await joined([page(1, 'Kilns (1/3)'), page(2, 'Kilns - Page 2'), page(3, 'Kilns (continued)')])),
  ).toEqual(['# Kilns', 'By Ada', 'Text 1', 'Text 2', 'Text 3', 'Share this']);
});

test('what only happens to come again stays', async () => {
  const page = (n) => `<h1>Kilns</h1><h2>Kiln ${n}</h2><h3>Pros</h3><pre>make fire</pre><p>Page 7</p>
    <table><tr><th>Size<th>Cost<tr><td>${n}<td>9</table>`;
  const markdown = await joined([page(1), page(2)]);
  for (const twice of [/### Pros/g, /make fire/g, /Size/g, /Page 7/g]) expect(markdown.match(twice)).toHaveLength(2);
});

test("a page's own title heads its part", async () => {
  const markdown = await joined([
    '<title>Kilns</title><h1>Kilns</h1><p>One</p>',
    '<title>Glazes</title><h1>Glazes</h1><p>Two</p>',
  ]);
  expect(blocks(markdown)).toEqual(['# Kilns', 'One', '## Glazes', 'Two']);
});

test('notes with one number, or one text, stay apart and come last', async () => {
  const page = (n) =>
    `<h1>Kilns</h1><p>Claim ${n}<sup><a href="#fn1">1</a></sup></p><h2>Notes</h2><ol><li id="fn1">Ibid.</ol>`;
  expect(await joined([page(1), page(2)])).toMatch(
    /^# Kilns\n\nClaim 1\[\^1\]\n\nClaim 2\[\^2\]\n\n\[\^1\]: Ibid.\n+\[\^2\]: Ibid.\n$/,
  );
});

test("a thread's first post comes once, and each author keeps their name", async () => {
  const post = (name, n) => `<article class="post"><a class="username" href="/members/${name}">${name}</a>
    <time datetime="2025-01-0${n}">Jan ${n}, 2025</time><div class="post-body">${prose(`remark ${n}`)}</div></article>`;
  const page = (...posts) =>
    `<script type="application/ld+json">{"@type":"DiscussionForumPosting"}</script><h1>Kilns</h1>${post('ada', 1)}${posts.join('')}`;
  const markdown = await joined([page(post('bo', 2), post('cy', 3)), page(post('bo', 4), post('ada', 5))], 'auto');
  expect(markdown.match(/\[\w+\]|remark \d/g)?.join(' ')).toBe(
    '[ada] remark 1 [bo] remark 2 [cy] remark 3 [bo] remark 4 [ada] remark 5',
  );
});
