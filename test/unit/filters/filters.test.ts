import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { estimateTokens } from '../../../src/text/tokens.ts';
import { clipHtml, prose } from '../../support/parsed-page.ts';

const MENU =
  '<div><ul><li><span><a href="/a">Home page</a></span></li><li><span><a href="/b">Shop for kilns</a></span></li></ul></div>';
const ARTICLE = `<article><header><h1>Oak</h1></header>${prose('vent')}<p>You must <b>never</b> open the door during a run.</p><p>Too brief.</p><pre>a  =  1</pre><table><tr><th>A</th><th>B</th></tr><tr><td></td><td>2</td></tr></table><p><img src="/a.png" alt="Stack"></p>${prose('fan')}${prose('wick')}${prose('roof')}</article>`;
const PAGE = `<form>${MENU}${ARTICLE}<div class="sidebar ads">${prose('offer')}</div><footer class="legal">Small print</footer></form>`;
const pruned = async (options = {}) => (await clipHtml(PAGE, { filters: [{ type: 'pruning', ...options }] })).markdown;
const codes = ({ problems }) => problems.map(({ code }) => code);

describe('pruning', () => {
  test.each(['fixed', 'dynamic'])(
    '%s: keeps the article whole, and drops menus and named clutter however long',
    async (thresholdType) => {
      const markdown = await pruned({ thresholdType });
      for (const kept of ['# Oak', 'Too brief.', 'a  =  1', '| | 2 |', '![Stack]']) expect(markdown).toContain(kept);
      for (const dropped of ['Home page', 'offer', 'Small print']) expect(markdown).not.toContain(dropped);
    },
  );

  test('a word minimum drops short paragraphs, and never words inside one', async () => {
    const markdown = await pruned({ minWords: 5 });
    expect(markdown).toContain('must **never** open');
    expect(markdown).not.toContain('Too brief');
  });

  test('a higher threshold keeps less, and the dynamic one spares paragraphs', async () => {
    expect(await pruned({ threshold: 0.96 })).not.toContain('Too brief');
    expect(await pruned({ threshold: 0.96, thresholdType: 'dynamic' })).toContain('Too brief');
  });

  test('preserved tags and classes stay', async () => {
    expect(await pruned({ preserveTags: ['footer'] })).toContain('Small print');
    expect(await pruned({ preserveClasses: ['ads'] })).toContain('offer');
  });
});

test('article keeps what Readability does', async () => {
  const { markdown } = await clipHtml(PAGE, { filters: [{ type: 'article' }] });
  expect(markdown).toContain('The fan matters');
  expect(markdown).not.toContain('Home page');
});

test('each filter of a chain sees only the survivors of the one before', async () => {
  const seen = [];
  await clipHtml(PAGE, { filters: [{ type: 'pruning' }, ({ text }) => seen.push(text) > 0] });
  expect(seen).toContain('Too brief.');
  expect(seen).not.toContain('Home page');
});

test('a filter that keeps nothing falls back to the whole page, and says so', async () => {
  const clip = await clipHtml(PAGE, { filters: [() => false] });
  expect(clip.markdown).toBe(clip.unfilteredMarkdown);
  expect(codes(clip)).toEqual(['fell-back']);
});

test('what is kept brings its heading, header row, number and footnote', async () => {
  const html = `<title>T</title><h2>Loads</h2><table><tr><th>Wood</th><th>Days</th></tr><tr><td rowspan="2">Oak</td><td>70</td></tr><tr><td>keep 90</td></tr></table><h2>Steps</h2><ol><li>keep one</li><li>two</li><li>keep three<sup><a href="#n">1</a></sup></li></ol><h2>Other</h2><p id="n">The note.</p>`;
  const { markdown } = await clipHtml(html, { filters: [({ text }) => text.includes('keep')] });
  expect(markdown).toBe(
    '# T\n\n## Loads\n\n| Wood | Days |\n| --- | --- |\n| Oak | keep 90 |\n\n## Steps\n\n1. keep one\n\n<!-- -->\n\n3. keep three[^1]\n\n[^1]: The note.\n',
  );
});

test('reader comments under an article are left out unless asked for', async () => {
  const comment = (name) =>
    `<li class="comment"><div class="comment-author">${name}</div><div class="comment-body"><p>I tried this last spring, says ${name}, and it worked well for me.</p></div></li>`;
  const html = `<article><h1>Oak</h1>${['vent', 'fan', 'wick', 'door', 'roof'].map(prose).join('')}</article><div id="comments"><h2>3 comments</h2><ol>${['alder', 'birch', 'cedar'].map(comment).join('')}</ol></div>`;
  expect((await clipHtml(html)).markdown).not.toContain('birch');
  expect((await clipHtml(html, { filters: [{ type: 'auto', comments: true }] })).markdown).toMatch(
    /birch\s+I tried this last spring, says birch/,
  );
});

describe('a token budget', () => {
  const html = `<h1>Oak</h1>${Array.from({ length: 12 }, (_, index) => `<h2>Part ${index}</h2>${prose(`part ${index}`)}<p><a href="/${index}">More on this</a></p>`).join('')}`;

  test('is never passed, cuts only between blocks, and says what it left out', async () => {
    const property = fc.asyncProperty(
      fc.integer({ min: 80, max: 600 }),
      fc.constantFrom('inline', 'citations', 'none'),
      async (maxTokens, links) => {
        const clip = await clipHtml(html, { filters: [{ type: 'none' }], maxTokens, links });
        expect(estimateTokens(clip.markdown)).toBeLessThanOrEqual(maxTokens);
        for (const { text } of clip.blocks.filter(({ kept }) => kept)) expect(clip.markdown).toContain(text);
        expect(codes(clip)).toEqual(['over-budget']);
      },
    );
    await fc.assert(property, { seed: 2, numRuns: 30 });
  });

  test('keeps the best blocks', async () => {
    const { markdown } = await clipHtml(html, {
      filters: [({ text }) => ({ keep: true, score: text.includes('part 7') ? 9 : 2 })],
      maxTokens: 70,
    });
    expect(markdown).toContain('## Part 7\n\nThe part 7 matters');
  });

  test('that nothing fits is refused', async () => {
    await expect(clipHtml(html, { maxTokens: 3 })).rejects.toMatchObject({ code: 'budget-too-small' });
  });
});
