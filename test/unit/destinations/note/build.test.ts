import fc from 'fast-check';
import { load } from 'js-yaml';
import { expect, test } from 'vitest';
import { buildNote } from '../../../../src/destinations/note/build.ts';
import { childrenOf, lex } from '../../../../src/destinations/note/lex.ts';
import { DEFAULT_TEMPLATE, type Template, templateFault } from '../../../../src/destinations/note/template.ts';
import { inlineText, plainText } from '../../../../src/destinations/notion/rich-text.ts';
import { writers } from '../../../../src/extension/features/notes/writers.ts';

const METADATA = {
  title: 'Tides',
  url: 'https://www.example.com/a_(b)',
  author: 'Ann',
  published: '2025-12-31T23:00:00Z',
};

function build(template: Partial<Template> = {}, { title = 'Tides', tags = [] as string[], markdown = 'Text.' } = {}) {
  const details = { template: { ...DEFAULT_TEMPLATE, ...template }, tags, now: new Date(2026, 2, 4, 5, 6) };
  return buildNote({ markdown, metadata: { ...METADATA, title }, query: 'moon' }, details, writers);
}

const frontMatterOf = ({ frontMatter }) => load(frontMatter.slice('---\n'.length, -'---\n\n'.length)) as any;

const awkwardTitle = fc.string({
  unit: fc.oneof(
    fc.constantFrom(
      ': ',
      ' #',
      '"',
      "'",
      '\n---\n',
      '- ',
      '{{url}}',
      '../',
      '*',
      '_',
      '`',
      '<b>',
      '[a](b)',
      '&amp;',
      '\\',
      '$',
      'null',
      '1',
    ),
    fc.string({ unit: 'grapheme', maxLength: 3 }),
  ),
});

test('the default template gives Obsidian properties and the clip', () => {
  const note = build({}, { tags: ['deep sea', '2026'] });
  expect(note).toMatchObject({ folder: ['Clippings'], name: 'Tides', body: 'Text.\n' });
  expect(frontMatterOf(note)).toEqual({
    title: 'Tides',
    source: METADATA.url,
    author: 'Ann',
    published: '2025-12-31',
    query: 'moon',
    created: '2026-03-04',
    tags: ['deep-sea', '_2026'],
  });
});

test('templates use the metadata, query, date and tags', () => {
  const note = build(
    {
      folder: 'Web/{{domain}}/{{year}}/{{site}}',
      fileName: '{{date}} {{time}} {{title}}.md',
      frontMatter: false,
      body: '[{{title}}]({{url}}){{#query}} on {{query}}{{/query}}{{^site}}!{{/site}}{{#tags}} #{{.}}{{/tags}}\n\n{{content}}',
    },
    { title: 'A/B', tags: ['x', 'y'], markdown: '<b> & {{title}} $&' },
  );
  expect(note).toMatchObject({
    folder: ['Web', 'example.com', '2026'],
    name: '2026-03-04 05-06 A-B',
    frontMatter: '',
    body: '[A/B](https://www.example.com/a_%28b%29) on moon! #x #y\n\n<b> & {{title}} $&\n',
  });
});

test('properties add to, replace and remove the usual ones', () => {
  const properties = 'read: false\r\n\nby: "[[{{author}}]]"\nauthor:\ntags: [web, #inbox]\naliases: {{title}}';
  const written = frontMatterOf(build({ properties }, { title: 'A, B', tags: ['sea'] }));
  expect(written).toMatchObject({ read: false, by: '[[Ann]]', tags: ['sea', 'web', 'inbox'], aliases: ['A, B'] });
  expect(written).not.toHaveProperty('author');
});

test('a note always has a name', () => {
  expect(build({ fileName: '{{site}}' }).name).toBe('Tides');
  expect(build({}, { title: '???' }).name).toBe('Untitled');
  expect(build({}, { title: ' ' }).title).toBe('Untitled');
});

test('any title stays text in the front matter, the body and the path', () => {
  fc.assert(
    fc.property(awkwardTitle, (title) => {
      const note = build({ folder: 'In/x{{title}}', properties: 'also: {{title}}!', body: '{{title}}' }, { title });
      expect(frontMatterOf(note)).toMatchObject({ title: note.title, also: `${note.title}!` });
      expect(note.frontMatter.match(/^---/gm)).toHaveLength(2);
      expect(note.folder).toHaveLength(2);
      const [paragraph] = lex(note.body);
      expect(plainText(inlineText(childrenOf(paragraph!)))).toBe(note.title);
    }),
    { seed: 8, numRuns: 500 },
  );
});

test.each([
  ['body', '{{titel}}', 'There is no variable {{titel}}.'],
  ['body', '{{#tags}}{{constructor}}{{/tags}}', 'There is no variable {{constructor}}.'],
  ['body', '{{#query}} open', 'Unclosed section "query"'],
  ['body', ' ', 'The body is empty'],
  ['body', '---\ntitle: {{title}}\n---\n{{content}}', 'under Properties'],
  ['fileName', '{{title', 'Unclosed tag'],
  ['folder', '{{content}}', 'only be used in the body'],
  ['properties', 'status unread', 'This line is not one: status unread'],
] as const)('a %s of %j is refused: %s', (field, text, fault) => {
  expect(templateFault(field, text)).toContain(fault);
});

test('a rule above the clip is not taken for front matter', () => {
  expect(templateFault('body', '---\n\n{{#tags}}{{.}}{{/tags}}{{content}}')).toBeUndefined();
});

test("a page's words become neither a tick box nor Obsidian's markup", () => {
  const properties = 'said: {{title}}\nread: false';
  expect(frontMatterOf(build({ properties }, { title: 'true' }))).toMatchObject({ said: 'true', read: false });
  expect(build({ body: '{{title}}' }, { title: 'A #tag %%c%% ==h==' }).body).toBe('A \\#tag \\%%c\\%% \\==h\\==\n');
});

test.each([
  ['5', '5'],
  ['-4.50', '-4.50'],
  ['True', 'true'],
  ['{{year}}', '2026'],
  ['{{date}}', '2026-03-04'],
  ['{{date}}T{{time}}', '2026-03-04T05:06'],
  ['{{#query}}true{{/query}}', 'true'],
  ['"5"', "'5'"],
  ["'true'", "'true'"],
  ['007', "'007'"],
  ['{{title}}', "'1984'"],
])('the property %s is written as %s', (typed, written) => {
  expect(build({ properties: `x: ${typed}` }, { title: '1984' }).frontMatter).toContain(`\nx: ${written}\n`);
});

test.each([
  ['[sea, "ebb, flow", {{title}}, {{site}}]', ['sea', 'ebb, flow', 'A, [B]']],
  ['[[[{{author}}]], [[Tides]]]', ['[[Ann]]', '[[Tides]]']],
  ['\n  - sea\r\n  - {{title}}\ny: 1', ['sea', 'A, [B]']],
  ['{{tags}}', ['a', 'b']],
  ['[{{#tags}}x{{.}}, {{/tags}}]', ['xa', 'xb']],
  ['[[{{author}}]]', '[[Ann]]'],
  ['[a] or [b]', '[a] or [b]'],
  ['"[a, b]"', '[a, b]'],
])('the property %j is %j', (typed, value) => {
  const properties = `x: ${typed}`;
  expect(templateFault('properties', properties)).toBeUndefined();
  expect(frontMatterOf(build({ properties }, { title: 'A, [B]', tags: ['a', 'b'] })).x).toEqual(value);
});

test('dates are dates, and a title that looks like one is text', () => {
  expect(build({}, { title: '2026-01-01' }).frontMatter).toMatch(
    /title: '2026-01-01'\n.*published: 2025-12-31\n.*created: 2026-03-04\n/s,
  );
});

test.each([
  ['Tides', '# Tides\n\n# Part one\n'],
  ['', '# Part one\n'],
])('an edited title replaces %j everywhere', (old, markdown) => {
  const details = { template: DEFAULT_TEMPLATE, title: ' My *own* $& # ', tags: [], now: new Date() };
  const note = buildNote({ markdown, metadata: { ...METADATA, title: old } }, details, writers);
  expect(note.body).toBe('# My \\*own\\* $& \\#\n\n# Part one\n');
  expect([note.title, note.metadata.title, frontMatterOf(note).title]).toEqual(Array(3).fill('My *own* $& #'));
  expect(note.name).toBe('My own $&');
});

test.each(['On {{title}}', '{{#site}}{{content}}{{/site}}'])('the body %s makes a partial note', (body) => {
  expect(build({ body }).problems).toMatchObject([{ code: 'no-content', missing: expect.any(String) }]);
  expect(build().problems).toEqual([]);
});

test('an edited title does not take the place of another heading', () => {
  const details = { template: DEFAULT_TEMPLATE, title: 'Mine', tags: [], now: new Date() };
  expect(buildNote({ markdown: '# Part one\n', metadata: METADATA }, details, writers).body).toBe('# Part one\n');
});
