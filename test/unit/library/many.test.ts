import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { bySemanticSimilarity, clip, clipAll, clipStream, digest, estimateTokens } from '../../../src/library/index.ts';
import { parseHtml } from '../../../src/library/node/index.ts';

const filters = [{ type: 'none' as const }];
const clipOf = (name: string, body: string) =>
  clip(parseHtml(`<title>${name}</title><h1>${name}</h1>${body}`, { url: `https://example.com/${name}` }), { filters });

describe('many pages', () => {
  test('a result is yielded without waiting for later sources, and stopping closes them', async () => {
    let release = () => {};
    let closed = false;
    async function* sources() {
      try {
        yield parseHtml('<p>First</p>');
        await new Promise<void>((resolve) => {
          release = resolve;
        });
        for (;;) yield parseHtml('<p>Later</p>');
      } finally {
        closed = true;
      }
    }
    for await (const result of clipStream(sources(), { filters })) {
      expect(result).toMatchObject({ index: 0, status: 'kept' });
      break;
    }
    release();
    await expect.poll(() => closed, { timeout: 30_000 }).toBe(true);
  });

  test('an abort stops the batch, and a filter that throws fails only its page', async () => {
    const pages = [parseHtml('<p>One</p>'), parseHtml('<p>Two</p>')];
    await expect(clipAll(pages, { signal: AbortSignal.abort() })).rejects.toThrow('aborted');
    const pageFilter = ({ text }) => text.includes('Two') || JSON.parse('{');
    expect((await clipAll(pages, { pageFilter })).map(({ status }) => status)).toEqual(['failed', 'kept']);
  });

  test('semantic similarity takes your own embeddings', async () => {
    const embed = async (texts: string[]) => texts.map((text) => (/honey|sweet/.test(text) ? [1, 0] : [0, 1]));
    const results = await clipAll([parseHtml('<p>honey</p>'), parseHtml('<p>salt</p>')], {
      pageFilter: bySemanticSimilarity('sweet', embed),
    });
    expect(results.map(({ status }) => status)).toEqual(['kept', 'dropped']);
  });

  test('mistaken arguments are named', async () => {
    await expect(clip('<p>Hi</p>' as any)).rejects.toThrow('takes a Document');
    await expect(clip(parseHtml('<p>Hi'), { filters: ['auto'] as any })).rejects.toThrow('A filter is');
  });
});

test('without a browser, the article filter keeps every part of an article that is split in siblings', async () => {
  const part = (number: number) =>
    `<aside>Advert</aside><li class="content">${`<p>Part ${number}, ${'with more words, '.repeat(12)}ends.</p>`.repeat(3)}</li>`;
  const { text } = await clip(parseHtml(`<div>${[1, 2].map(part).join('')}</div>`), { filters: [{ type: 'article' }] });
  expect(text).toMatch(/Part 1.*Part 2/s);
  const { body } = parseHtml('<i></i><b></b>');
  body.children[0]!.remove();
  expect(body.children[0]!.localName).toBe('b');
});

test('an address may be a URL object', async () => {
  const url = new URL('https://example.com/a/');
  const html = '<p>See <a href="b">this</a>.</p>';
  for (const { markdown } of [await clip(parseHtml(html, { url })), await clip(parseHtml(html), { url })])
    expect(markdown).toContain('(https://example.com/a/b)');
});

test("the password in a page's address is in no output", async () => {
  const url = 'https://ann:hunter2@example.com/a/';
  const { markdown, metadata } = await clip(parseHtml('<p>See <a href="b">this</a>.</p>', { url }), {
    frontMatter: true,
  });
  expect(metadata.url).toBe('https://example.com/a/');
  expect(markdown).toContain('[this](https://example.com/a/b)');
  expect(markdown).not.toContain('hunter2');
});

describe('digest', () => {
  test('footnotes and citations are numbered through the document', async () => {
    const body = (name: string) =>
      `<p>See <a href="/${name}-more">more</a>.<sup><a href="#fn1" id="ref1">1</a></sup></p>
      <section class="footnotes"><ol><li id="fn1">Note on ${name}. <a href="#ref1">↩</a></li></ol></section>`;
    const { markdown, parts } = await digest([await clipOf('a', body('a')), await clipOf('b', body('b'))], {
      links: 'citations',
    });
    expect(markdown.match(/^\[\^\d\]: .*/gm)).toEqual(['[^1]: Note on a.', '[^2]: Note on b.']);
    const numbers = markdown.match(/^\[\d+\]:/gm)!;
    expect(numbers).toEqual([...new Set(numbers)]);
    expect(parts[1]!.markdown).toContain('[^1]: Note on b.');
  });

  const long = (name: string) =>
    clipOf(
      name,
      Array.from(
        { length: 12 },
        (_, index) =>
          `<h2>Part ${index}</h2><p>${name} ${index} ${'word '.repeat(5 + index * 3)}<a href="/a/long/address/${index}">link</a></p>`,
      ).join(''),
    );

  test('without a query the pages share the budget from their tops', async () => {
    const { markdown, problems } = await digest([await long('alpha'), await long('beta')], { maxTokens: 200 });
    expect(markdown).toMatch(/alpha 0.*alpha 1.*beta 0.*beta 1/s);
    expect(problems).toMatchObject([{ code: 'over-budget' }]);
  });

  test('any budget is kept to, and every passage has its heading', async () => {
    const clips = [await long('alpha'), await long('beta')];
    await fc.assert(
      fc.asyncProperty(
        fc.integer({ min: 100, max: 1500 }),
        fc.constantFrom('', 'beta link'),
        async (maxTokens, query) => {
          const { markdown } = await digest(clips, { maxTokens, query });
          expect(estimateTokens(markdown)).toBeLessThanOrEqual(maxTokens);
          for (const [, name, part] of markdown.matchAll(/^(alpha|beta) (\d+)/gm))
            expect(markdown).toContain(`## Part ${part}\n\n${name} ${part}`);
        },
      ),
      { seed: 3, numRuns: 40 },
    );
  });

  test('says when nothing matches or fits', async () => {
    const clips = [await long('alpha')];
    expect(await digest(clips, { query: 'zebra' })).toMatchObject({ markdown: '', problems: [{ code: 'no-match' }] });
    await expect(digest(clips, { maxTokens: 3 })).rejects.toThrow('Raise the budget');
  });
});
