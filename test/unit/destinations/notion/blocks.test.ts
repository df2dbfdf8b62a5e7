import fc from 'fast-check';
import { expect, test } from 'vitest';
import { lex } from '../../../../src/destinations/note/lex.ts';
import { toBatches } from '../../../../src/destinations/notion/batches.ts';
import { toBlocks } from '../../../../src/destinations/notion/blocks.ts';
import { notionFault, notionText } from '../../../stand-ins/notion.ts';

function convert(markdown: string) {
  const { batches, unindented } = toBatches(toBlocks(lex(markdown)));
  for (const children of batches) expect(notionFault({ children })).toBeUndefined();
  const blocks: any[] = batches.flat();
  return { blocks, unindented, text: notionText(blocks), types: blocks.map(({ type }) => type) };
}

const repeat = (count: number, line: (index: number) => string, joint = '\n') =>
  Array.from({ length: count }, (_, index) => line(index)).join(joint);

test('inline markup becomes annotated text', () => {
  const { blocks } = convert('A **b *c*** [`d&amp;`](https://example.com/?a=1&b=2) $x^2$ ~~e~~');
  expect(blocks[0].paragraph.rich_text.filter((run) => run.text?.content !== ' ')).toEqual([
    { text: { content: 'A ' } },
    { text: { content: 'b ' }, annotations: { bold: true } },
    { text: { content: 'c' }, annotations: { bold: true, italic: true } },
    { text: { content: 'd&amp;', link: { url: 'https://example.com/?a=1&b=2' } }, annotations: { code: true } },
    { equation: { expression: 'x^2' } },
    { text: { content: 'e' }, annotations: { strikethrough: true } },
  ]);
});

test.each([
  ['\\<b\\> \\*a\\* &lt;i&gt; &amp;amp; $5 and $6', ['paragraph'], '<b> *a* <i> &amp; $5 and $6'],
  ['10<sup>2</sup> H<sub>2</sub>  \nnext', ['paragraph'], '10^2 H_2\nnext'],
  ['## Two\n\n###### Six\n\n---', ['heading_2', 'heading_4', 'divider'], 'Two\nSix\n'],
  ['- [x] done\n- [ ] open', ['to_do', 'to_do'], 'done\nopen'],
  ['1. a\n2. b\n   - c', ['numbered_list_item', 'numbered_list_item'], 'a\nb\nc'],
  ['3. a\n7. b', ['paragraph', 'paragraph'], '3. a\n7. b'],
  ['> [!WARNING]\n> Hot\n>\n> Very', ['callout'], 'Hot\nVery'],
  ['> one\n>\n> two', ['quote'], 'one\ntwo'],
  ['$$\na_1 * b_2\n$$', ['equation'], 'a_1 * b_2'],
  ['Fact[^1]\n\n[^1]: Ibid.\n\n    More.', ['paragraph', 'paragraph'], 'Fact[^1]\n[^1] Ibid.\nMore.'],
  ['| a | b |\n|-|-|\n| 1 \\| 2 | x<br>y |', ['table'], '\na b\n1 | 2 x\ny'],
  ['a ![Moon](https://example.com/m.png?w=1) b', ['paragraph', 'image', 'paragraph'], 'a \nMoon\n b'],
  ['![Moon](https://example.com/image/1)', ['paragraph'], 'Moon'],
  ['[![](https://example.com/m.png)](https://example.com/big)', ['image'], 'https://example.com/big'],
  ['[call](tel:123)', ['paragraph'], 'call (tel:123)'],
])('%j becomes %j', (markdown, types, text) => {
  expect(convert(markdown)).toMatchObject({ types, text, unindented: false });
});

test('code keeps its text, in a language that Notion lists', () => {
  const { blocks, text } = convert('```ts\n<a> &amp;\n  b\n```\n\n```zig\nc\n```');
  expect(blocks.map(({ code }) => code.language)).toEqual(['typescript', 'plain text']);
  expect(text).toBe('<a> &amp;\n  b\nc');
});

test.each([
  ['a long paragraph', repeat(40_000, (n) => `w${n}`, ' '), 40_000],
  ['a paragraph of links', repeat(450, (n) => `[w${n}](https://example.com/${'p'.repeat(1500)}${n})`, ' '), 450],
  ['long code', `\`\`\`\n${repeat(40_000, (n) => `w${n} 潮潮潮`)}\n\`\`\``, 40_000],
  ['a long table', `| a |\n|-|\n${repeat(1500, (n) => `| w${n} |`)}`, 1500],
  ['a wide table', `|${repeat(120, (n) => `w${n}`, '|')}|\n|${'-|'.repeat(120)}`, 120],
  ['a deep list', repeat(12, (n) => `${'  '.repeat(n)}- w${n}`), 12],
  ['a bushy list', `- top\n${repeat(3000, (n) => `${n % 50 ? '    ' : '  '}- w${n}`)}`, 3000],
  ['a table deep in quotes', '> > > w0\n> > >\n> > > | w1 |\n> > > |-|\n> > > | w2 |', 3],
  ['long math and a long address', `$$w0 ${'x'.repeat(1200)}$$\n\n[w1](https://example.com/${'p'.repeat(3000)})`, 2],
])('%s fits the limits with every word in order', (_name, markdown, words) => {
  // A block may end within a word.
  const text = convert(markdown).text.replaceAll('\n', '');
  expect(text.match(/w\d+/g)?.join()).toBe(repeat(words, (n) => `w${n}`, ','));
});

test('lost indentation is reported', () => {
  expect(convert('- a\n  - b\n    - c').unindented).toBe(false);
  expect(convert('- a\n  - b\n    - c\n      - d').unindented).toBe(true);
});

test('any nesting of blocks fits the limits and loses no word', () => {
  const indent = (text: string, first: string, rest: string) => first + text.replaceAll('\n', `\n${rest}`);
  const { blocks } = fc.letrec<{ blocks: string; block: string }>((tie) => ({
    blocks: fc.array(tie('block'), { minLength: 1, maxLength: 3 }).map((parts) => parts.join('\n\n')),
    block: fc.oneof(
      { maxDepth: 5 },
      fc.constantFrom(
        'W **W**',
        '# W',
        '```\nW\n```',
        '$$\nW\n$$',
        '| W |\n|-|\n| W |',
        '![W](https://a.example/b.png)',
      ),
      tie('blocks').map((text) => indent(text, '- ', '  ')),
      tie('blocks').map((text) => indent(text, '1. ', '   ')),
      tie('blocks').map((text) => indent(text, '> ', '> ')),
    ),
  }));
  fc.assert(
    fc.property(blocks, (shape) => {
      let count = 0;
      const markdown = shape.replaceAll('W', () => `w${count++}`);
      expect(convert(markdown).text.match(/w\d+/g)).toEqual(markdown.match(/w\d+/g));
    }),
    { seed: 8, numRuns: 200 },
  );
});
