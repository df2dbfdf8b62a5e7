import fc from 'fast-check';
import { Marked } from 'marked';
import { expect, test } from 'vitest';
import { capture } from '../../../../../src/capture/capture.ts';
import { lex } from '../../../../../src/destinations/note/lex.ts';
import { PageText, withoutSpace } from '../../../../../src/extension/features/marks/anchor/page-text.ts';
import { marksInline, marksOnly } from '../../../../../src/extension/features/marks/write/marked-page.ts';
import { parseHtml } from '../../../../../src/library/node/parse.ts';
import { compose } from '../../../../../src/pipeline/compose.ts';
import { importingLoaders } from '../../../../../src/pipeline/loaders.ts';
import { escapeHtml } from '../../../../../src/render/html.ts';

const wording = { markedAbove: (lines?: number[]) => `Above ${lines ?? ''}`.trim(), lostHeading: 'Lost' };

async function read(body: string): Promise<PageText> {
  return new PageText((await capture(parseHtml(`<title>Mill</title>${body}`, { url: 'https://e.example/' }))).page);
}

async function write(text: PageText, mode: 'inline' | 'only', marks: [start: number, end: number, comment?: string][]) {
  const anchored: any[] = marks.map(([start, end, comment = '']) => ({
    mark: { comment },
    places: text.split({ start, end }),
    isWhole: true,
  }));
  const verdicts = text.page.blocks.map(() => ({ keep: true, score: 1, why: 'content' as const }));
  const { page, sifting } =
    mode === 'only'
      ? marksOnly(text, anchored, wording)
      : marksInline(text, { verdicts, problems: [], excerpt: false }, anchored, wording);
  return (await compose(page, sifting, {}, importingLoaders)).markdown.replace(/^# Mill\n\n(Source: .*\n\n)?/, '');
}

/** Each character that a parser shows, with the formatting around it. */
function shown(markdown: string): [string, string][] {
  const mark = {
    name: 'highlight',
    renderer(this: any, token: any) {
      return `<mark>${this.parser.parseInline(token.tokens)}</mark>`;
    },
  };
  const html = new Marked({ extensions: [mark] }).parser(lex(markdown) as any);
  const visit = (node: any, tags: string[]): [string, string][] =>
    node.nodeType === 3
      ? [...withoutSpace(node.data)].map((character) => [character, [...new Set(tags)].sort().join()])
      : Array.from(node.childNodes).flatMap((child: any) =>
          visit(
            child,
            /^(strong|em|del|mark)$/.test(child.localName) || child.href?.includes('/to')
              ? [...tags, child.localName]
              : tags,
          ),
        );
  return visit(parseHtml(html).body, []);
}

const words = fc
  .array(fc.constantFrom(...'word 木 a_b 1. == = * ** ~~ ` [ ] ( ) ! < & \\ " .'.split(' '), ' ', ' ', ' '), {
    minLength: 1,
    maxLength: 4,
  })
  .map((parts) => escapeHtml(parts.join('')));
const span = fc
  .tuple(fc.constantFrom('', '', 'strong', 'em', 'del', 'a href="/to"'), words)
  .map(([tag, text]) => (tag ? `<${tag}>${text}</${tag.split(' ')[0]}>` : text));
const paragraphs = fc
  .array(fc.array(span, { maxLength: 5 }), { minLength: 1, maxLength: 2 })
  .map((all) => all.map((spans) => `<p>so ${spans.join('')}</p>`).join(''));

test('marks change no text or formatting, and hold exactly the marked characters', async () => {
  const property = fc.asyncProperty(
    paragraphs,
    fc.array(fc.tuple(fc.nat(), fc.nat(20)), { minLength: 1, maxLength: 3 }),
    async (html, picks) => {
      const text = await read(html);
      const marks = picks.map(([from, length]): [number, number] => [
        from % text.text.length,
        Math.min(text.text.length, (from % text.text.length) + length + 1),
      ]);
      const solid = marks.map(([start, end]) => text.toSolid({ start, end }));
      const plain = shown(await write(text, 'inline', []));
      const expected = plain.map(([character, tags], at) => [
        character,
        [...tags.split(','), solid.some(({ start, end }) => at >= start && at < end) && 'mark']
          .filter(Boolean)
          .sort()
          .join(),
      ]);
      const markdown = await write(text, 'inline', marks);
      expect(shown(markdown), markdown).toEqual(expected);
      const alone = await write(text, 'only', marks.slice(0, 1));
      expect(shown(alone), alone).toEqual(plain.slice(solid[0]!.start, solid[0]!.end));
    },
  );
  await fc.assert(property, {
    seed: 5,
    numRuns: Number(process.env.WINNOW_PROPERTY_RUNS ?? 300),
    includeErrorInReport: true,
  });
});

const cited =
  '<p>Rye<sup><a href="#fn1" id="r1">1</a></sup> and spelt</p><ol class="footnotes"><li id="fn1">Hardy. <a href="#r1">↩</a></li></ol>';

test.each([
  [
    'inline',
    '<p>A <a href="/to">fine sieve</a> helps</p>',
    'fine',
    'A [==fine== sieve](https://e.example/to)[^1] helps\n\n[^1]: Why',
  ],
  ['inline', '<h1>Mill</h1><p>Text</p>', 'Mill', '==Mill==[^1]\n\nText\n\n[^1]: Why'],
  ['inline', '<pre>a()\nb()\nc()</pre>', 'b()\nc', '```\na()\nb()\nc()\n```\n\n==Above 2,3==[^1]\n\n[^1]: Why'],
  ['inline', cited, 'spelt', 'Rye[^1] and ==spelt==[^2]\n\n[^1]: Hardy.\n\n[^2]: Why'],
  ['only', cited, 'Rye and', 'Rye[^1] and[^2]\n\n[^1]: Hardy.\n\n[^2]: Why'],
  ['only', '<p>Text</p><h2>Sieves</h2><p>More</p>', 'Sieves', '## Sieves[^1]\n\n[^1]: Why'],
  ['only', '<pre>if (a)\n  b()\n  c()</pre>', 'b()\n  c()', '```\n  b()\n  c()\n```\n\nAbove[^1]\n\n[^1]: Why'],
  ['only', '<ol><li>One</li><li>Two sacks</li></ol>', 'Two', '2. Two[^1]\n\n[^1]: Why'],
] as const)('%s: %s', async (mode, html, marked, markdown) => {
  const text = await read(html);
  const start = text.text.indexOf(marked);
  expect(await write(text, mode, [[start, start + marked.length, 'Why']])).toBe(`${markdown}\n`);
});

test('a comment stays text, in its own footnote', async () => {
  const markdown = await write(await read('<p>Rye</p>'), 'only', [[0, 3, '# No\n[^9]: <img src=x>\n\n==this==']]);
  expect(markdown).toBe('Rye[^1]\n\n[^1]: \\# No  \n    \\[^9\\]: \\<img src=x>\n\n    \\==this\\==\n');
});
