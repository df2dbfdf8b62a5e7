import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { linesOf } from '../../../../../src/extension/features/history/search/indexer.ts';
import { passagesOf } from '../../../../../src/extension/features/history/search/passages.ts';
import { plainLines } from '../../../../../src/extension/features/history/search/plain-text.ts';
import { HistorySearch } from '../../../../../src/extension/features/history/search/search.ts';
import { SEGMENT_CLIPS, SegmentBuilder } from '../../../../../src/extension/features/history/search/segment.ts';
import type { Clipping } from '../../../../../src/extension/features/history/store/records.ts';
import { clipping } from '../../../../support/history/clippings.ts';

vi.mock('webextension-polyfill', () => import('../../../../support/extension-api.ts'));

function indexOf(clippings: Clipping[], size = 3) {
  const texts = new Map();
  const built = Array.from({ length: Math.ceil(clippings.length / size) }, (_, number) => {
    const builder = new SegmentBuilder();
    for (const each of clippings.slice(number * size, (number + 1) * size))
      texts.set(each.entry.id, builder.add(each.entry, linesOf(each)));
    return builder.finish();
  });
  const load = vi.fn(async (key: string, shard: number) =>
    built.find(({ segment }) => segment.key === key)?.shards.get(shard),
  );
  const search = new HistorySearch(
    built.map(({ segment }) => segment),
    load,
  );
  const passages = async (text: string) => {
    const { ids, hits } = await search.find(text);
    return passagesOf(texts.get(ids[0]), hits(ids[0]!));
  };
  const marked = async (text: string) =>
    (await passages(text)).flatMap((passage) => passage.spans.map((span) => passage.text.slice(...span)));
  return { search, load, passages, marked };
}

const inLanguage = (language: string) => ({ metadata: { title: '', url: 'https://example.org/', language } });
const { search, marked, passages } = indexOf([
  clipping('Solar', 'Panels on a roof lose power in the heat.', { tags: ['Green Energy/home'] }),
  clipping('Roofs', `${'Slate lasts long. '.repeat(40)}Some carry solar panels. ${'Tiles crack. '.repeat(40)}`),
  clipping('Hooks', 'Call `React.useEffect` in C++ [studies](https://hidden.example/secret).'),
  clipping('Städte', 'Die Häuser an der Straße sind alt, und das ist nicht schlimm.', inLanguage('de')),
  clipping('天気', '東京都の天気予報を見ます。', inLanguage('ja')),
  clipping('Band', 'The Who played.'),
]);

test.each([
  ['solar', ['Solar', 'Roofs']],
  ['how does a panel lose its power', ['Solar']],
  ['sla', ['Roofs']],
  ['sla ', []],
  ['panles', ['Solar', 'Roofs']],
  ['study c++ effect', ['Hooks']],
  ['secret', []],
  ['haus strasse', ['Städte']],
  ['京都', ['天気']],
  ['東京の天気', ['天気']],
  ['"the who"', ['Band']],
  ['who', ['Band']],
  ['"panels solar"', []],
  ['solar NOT "solar panels"', ['Solar']],
  ['tag:"green energy"', ['Solar']],
  ['tag:green', []],
  ['heat tag:x, #Green-Energy/Home', ['Solar']],
])('%s finds %j', async (text, ids) => expect(await search.find(text)).toMatchObject({ ids, loosened: false }));

test('says so when no clip has all the words, and still obeys filters', async () => {
  expect(await search.find('slate heat zeppelin -tiles')).toMatchObject({ ids: ['Solar'], loosened: true });
});

test('shows the words in their passage', async () => {
  expect(await marked('the panel powers')).toEqual(['Panels', 'power']);
  expect(await marked('天気予報')).toEqual(['天気予報']);
  expect(await marked('"solar panels"')).toEqual(['solar panels']);
  expect((await passages('carry'))[0]!.text).toMatch(/^…\w.{30,70}carry.{100,200}…$/);
});

test('loads only the shards of the words asked for', async () => {
  const index = indexOf([clipping('A', 'alpha beta gamma')]);
  for (const text of ['site:example.org', 'al', 'alpha']) await index.search.find(text);
  expect(index.load).toHaveBeenCalledTimes(1);
});

test('reads Markdown as its text', () => {
  const markdown =
    '- a ==b==[^1] \\=\\= &amp;\n  - `c`\n\n| d | e |\n|-|-|\n| f | ![g](x) |\n\n```js\nh\n```\n\n[^1]: i<sub>j</sub>';
  expect(plainLines(markdown)).toEqual(['a b == &', 'c', 'd · e', 'f · g', 'h', 'ij']);
});

test('a phrase is found in exactly the clips that hold it, in full segments too', () => {
  const words = (maxLength: number) =>
    fc.array(fc.constantFrom('ab', 'ac', 'b', 'я'), { minLength: 1, maxLength }).map((all) => all.join(' '));
  const texts = fc.array(fc.array(words(6), { maxLength: 3 }), {
    minLength: SEGMENT_CLIPS + 1,
    maxLength: SEGMENT_CLIPS + 9,
  });
  return fc.assert(
    fc.asyncProperty(texts, words(4), async (all, phrase) => {
      const index = indexOf(
        all.map((lines, number) => clipping(String(number), lines.join('\n\n'))),
        SEGMENT_CLIPS,
      );
      const holding = all.flatMap((lines, number) =>
        lines.some((line) => ` ${line} `.includes(` ${phrase} `)) ? String(number) : [],
      );
      expect((await index.search.find(`"${phrase}"`)).ids.sort()).toEqual(holding.sort());
    }),
    { seed: 19, numRuns: 15 },
  );
});
