import { load } from 'js-yaml';
import { expect, test } from 'vitest';
import { buildNote } from '../../../../../src/destinations/note/build.ts';
import { childrenOf, lex } from '../../../../../src/destinations/note/lex.ts';
import { DEFAULT_TEMPLATE, templateFault } from '../../../../../src/destinations/note/template.ts';
import { inlineText } from '../../../../../src/destinations/notion/rich-text.ts';
import { writers } from '../../../../../src/extension/features/notes/writers.ts';

const values = {
  marks: 'Rye[^1]\n\n[^1]: Why\n',
  eachMark: [{ text: 'Rye *', comment: 'Why', colour: 'blue' }],
  meta: [['dc.title', 'a/b: [c]']] as [string, string][],
  schema: [
    { '@type': 'Person', '@id': '#ada', name: 'Ada' },
    {
      '@type': ['Recipe'],
      name: 'Loaf',
      author: { '@id': '#ada' },
      steps: [{ text: 'Mix, well' }, { text: 'Bake' }],
      yield: 2,
    },
  ],
};

function note(template: object, source: object = { values }) {
  const clip = { markdown: 'Text', metadata: { title: 'Mill', url: 'https://e.example/' }, ...source };
  return buildNote(clip, { template: { ...DEFAULT_TEMPLATE, ...template }, tags: [], now: new Date() }, writers);
}

test.each([
  ['{{marks}}', 'Rye[^1]\n\n[^1]: Why'],
  ['{{#eachMark}}{{text}} ({{colour}}): {{comment}}{{/eachMark}}', 'Rye \\* (blue): Why'],
  ['{{meta:name:DC.title}}', 'a/b: \\[c\\]'],
  ['{{schema:@Recipe:name}} by {{schema:author}} for {{schema:yield}}', 'Loaf by Ada for 2'],
  ['{{schema:steps[1].text}}; {{#schema:steps[*].text}}<{{.}}>{{/schema:steps[*].text}}', 'Bake; <Mix, well><Bake>'],
  ['a{{schema:constructor.name}}{{meta:none}}{{^meta:none}}b{{/meta:none}}', 'ab'],
])('the body %s', (body, expected) => {
  expect(templateFault('body', body)).toBeUndefined();
  expect(note({ body }).body).toBe(`${expected}\n`);
});

test("a page's values stay text in properties and names", () => {
  const { frontMatter, folder } = note({
    properties: 'dc: {{meta:dc.title}}\nsteps: [{{schema:steps}}]',
    folder: '{{meta:dc.title}}',
  });
  expect(load(frontMatter.replaceAll('---', ''))).toMatchObject({ dc: 'a/b: [c]', steps: ['Mix, well', 'Bake'] });
  expect(folder).toHaveLength(1);
});

test('a note of marks alone is whole, unless there are none or the page could not be asked', () => {
  const codes = (source?: object) => note({ body: '{{marks}}' }, source).problems?.map(({ code }) => code);
  expect(codes()).toEqual([]);
  expect(codes({ values: { ...values, marks: '' } })).toEqual(['no-content']);
  expect(codes({})).toContain('no-page-values');
  expect(templateFault('fileName', '{{marks}}')).toMatch(/only be used in the body/);
  expect(templateFault('body', '{{comment}}')).toMatch(/no variable/);
});

test('Notion shows a mark as a yellow ground', () => {
  expect(inlineText(childrenOf(lex('a == b ==c==')[0]!))).toEqual([
    { text: { content: 'a == b ' } },
    { text: { content: 'c' }, annotations: { color: 'yellow_background' } },
  ]);
});
