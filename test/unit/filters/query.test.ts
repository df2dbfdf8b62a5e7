import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { pageOf } from '../../../bench/query/pages.ts';
import { judgeBm25 } from '../../../src/filters/query/bm25.ts';
import { judgeCosine } from '../../../src/filters/query/cosine.ts';
import { wordFinder } from '../../../src/filters/query/marks.ts';
import { pageText } from '../../../src/filters/query/page-text.ts';
import { Pace } from '../../../src/page/pace.ts';
import { loadStemmer } from '../../../src/text/stemmers.ts';

/** A line that starts with `#` signs is a heading. */
function pageFrom(lines, title = '', language = undefined) {
  const sources = lines.map((line) => {
    const [, signs, text] = /^(#*) ?(.*)/s.exec(line)!;
    return { tag: signs ? `h${signs.length}` : 'p', text };
  });
  return pageOf(sources, title, language);
}

async function kept(page, query, options = {}, judge: any = judgeBm25) {
  const { verdicts } = await judge({ type: 'bm25', query, ...options }, page.blocks, { page });
  return page.blocks.filter((block) => verdicts[block.id].keep).map((block) => block.text);
}

const BLOCKS = {
  cpp: 'The engine is written in C++ for speed.',
  c: 'A small C library wraps the air sensor.',
  effect: 'Call React.useEffect to subscribe.',
  use: 'Use the pedal for a fuzz effect.',
  snake: 'Names follow snake_case throughout.',
  ai: 'Our AI policy is short.',
  v21: 'Streaming arrived in v2.1.',
  v22: 'Caching arrived in v2.2, with 1 or 2 fixes.',
  accents: 'Le café sert une crème brûlée.',
  install: 'Installation takes a minute on a quantity of machines.',
  hamlet: 'To be, or not to be: that is the question.',
  hints: 'Type hints help large programs.',
  reversed: 'The error hints at the type of fault.',
  it: 'Ask the IT department.',
  chinese: '区块链技术可以记录每一笔交易。',
  otherChinese: '这个地区的机器学习课程很受欢迎。',
  japanese: '東京のラーメン屋は夜遅くまで開いている。',
  thai: 'ประเทศไทยมีอาหารอร่อยมากมาย',
  korean: '서울에서 김치를 먹었다.',
};
const page = pageFrom(Object.values(BLOCKS), '', 'en');

describe('bm25', () => {
  test.each([
    ['C++', 'cpp'],
    ['useEffect', 'effect'],
    ['useeffect', 'effect'],
    ['snake_case', 'snake'],
    ['AI', 'ai'],
    ['ai', 'ai'],
    ['v2.1', 'v21'],
    ['2.1', 'v21'],
    ['creme brulee', 'accents'],
    ['insta', 'install'],
    ['installing', 'install'],
    ['subscirbe', 'effect'],
    ['deparment ', 'it'],
    ['polocy', 'ai'],
    ['"type hints"', 'hints'],
    ['“to be or not to be”', 'hamlet'],
    ['IT', 'it'],
    ['区块链', 'chinese'],
    ['机器学习是什么', 'otherChinese'],
    ['ラーメン', 'japanese'],
    ['ラー', 'japanese'],
    ['อาหาร', 'thai'],
    ['김치', 'korean'],
  ])('%s finds only its block', async (query, name) => {
    expect(await kept(page, query)).toEqual([BLOCKS[name]]);
  });

  test.each([
    'the',
    'what is it',
    '?!',
    '""',
    '___',
    'quantum',
    'v2.3',
    'useState',
    'insta ',
    '"hints type"',
    '的',
    '量子力学',
    'constructor',
    '__proto__',
  ])('“%s” matches nothing', async (query) => expect(await kept(page, query)).toEqual([]));

  test('works on pages of no, one and two blocks', async () => {
    expect(await kept(pageFrom([]), 'ferry')).toEqual([]);
    expect(await kept(pageFrom(['The ferry left.']), 'ferry')).toEqual(['The ferry left.']);
    expect(await kept(pageFrom(['The ferry left.', 'It rained.']), 'ferry')).toEqual(['The ferry left.']);
  });

  test('stemming follows the page, the language option, or is off', async () => {
    const spanish = pageFrom(['Ellos cantaban juntos.', 'Llueve.'], '', 'es');
    expect(await kept(spanish, 'cantaremos')).toEqual(['Ellos cantaban juntos.']);
    expect(await kept(spanish, 'cantaremos', { language: 'english' })).toEqual([]);
    expect(await kept(spanish, 'cantaremos', { stemming: false })).toEqual([]);
  });

  test('without a query it looks for the title and description', async () => {
    const titled = pageFrom(['Bees make honey.', 'Subscribe now.', 'Hives need shade.'], 'Bees');
    titled.metadata.description = 'All about hives';
    expect(await kept(titled, undefined)).toEqual(['Bees make honey.', 'Hives need shade.']);
  });

  const manual = pageFrom([
    '# Kettle manual',
    'Read first.',
    '## Descaling',
    'Use vinegar.',
    '### Rinse',
    'Twice.',
    '## Warranty',
    'The kettle is covered for a year.',
  ]);

  test('a matching heading brings its section', async () => {
    expect(await kept(manual, 'descale')).toEqual(['Descaling', 'Use vinegar.', 'Rinse', 'Twice.']);
  });

  test('the title brings the whole page only when nothing else matches', async () => {
    expect(await kept(manual, 'kettle')).toEqual(['Kettle manual', 'The kettle is covered for a year.']);
    expect(await kept(manual, 'manual')).toHaveLength(manual.blocks.length);
  });

  test('a clear answer is kept alone, and near equals together', async () => {
    const lines = ['Ripe mango chutney keeps for a year.', 'Mango chutney.', 'A pear keeps.', 'Ripe figs.', 'Bread.'];
    expect(await kept(pageFrom(lines), 'ripe mango chutney keeps')).toEqual([lines[0]]);
    expect(await kept(pageFrom(lines), 'pear figs bread')).toHaveLength(3);
  });

  test('says when the matches hold little of the question', async () => {
    const codes = async (query) =>
      (await judgeBm25({ type: 'bm25', query }, manual.blocks, { page: manual })).problems?.map(({ code }) => code);
    expect(await codes('which year did Napoleon invade Russia')).toEqual(['weak-match']);
    expect(await codes('how long is the kettle covered')).toEqual([]);
  });

  test('a conclusion ranks lower only in a paper, and not when the query names it', async () => {
    const lines = ['## Conclusion', 'Oak wears best.', '## Tests', 'Oak wears best.'];
    const lowered = async (page, query) => {
      const { verdicts } = await judgeBm25({ type: 'bm25', query }, page.blocks, { page });
      return verdicts[1].score < verdicts[3].score;
    };
    const paper = pageFrom([...lines, '## Abstract', 'We compare floors.']);
    expect(await lowered(pageFrom(lines), 'oak')).toBe(false);
    expect(await lowered(paper, 'oak')).toBe(true);
    expect(await lowered(paper, 'conclusion on oak')).toBe(false);
  });

  test('the threshold runs from every match to the best', async () => {
    const fruit = pageFrom(['Ripe mango chutney keeps well.', 'A ripe pear.', 'Ripe figs.', 'Bread.']);
    expect(await kept(fruit, 'ripe mango chutney', { threshold: 0 })).toHaveLength(3);
    expect(await kept(fruit, 'ripe mango chutney', { threshold: 1 })).toEqual(['Ripe mango chutney keeps well.']);
  });

  test('judges only the blocks it is given, and reads a page once', async () => {
    const { verdicts } = await judgeBm25({ type: 'bm25', query: 'C++' }, page.blocks.slice(1, 4), { page });
    expect(verdicts.map((verdict) => verdict.keep)).toEqual([false, false, false]);
    expect(await pageText(page, new Pace(), loadStemmer)).toBe(await pageText(page, new Pace(), loadStemmer));
  });

  test.each([judgeBm25, judgeCosine])('indexing a long page can be cancelled, and begun again', async (judge: any) => {
    const long = pageFrom(Array.from({ length: 40_000 }, (_, index) => `Ferry w${index} leaves the quay at dawn.`));
    const cancel = new AbortController();
    const searching = judge({ query: 'ferry' }, long.blocks, { page: long, signal: cancel.signal });
    cancel.abort();
    await expect(searching).rejects.toMatchObject({ name: 'AbortError' });
    expect(await kept(long, 'w39999', {}, judge)).toContain('Ferry w39999 leaves the quay at dawn.');
  });

  test('a megabyte-long word is no trouble', async () => {
    expect(await kept(pageFrom(['x'.repeat(1e6), '漢'.repeat(1e5), 'A ferry.']), 'ferry')).toEqual(['A ferry.']);
  });

  test('any query gives scores from 0 to 1, and a higher threshold never keeps more', async () => {
    const word = fc.oneof(
      fc.constantFrom(...Object.values(BLOCKS).join(' ').split(' '), '"'),
      fc.string({ unit: 'grapheme' }),
    );
    await fc.assert(
      fc.asyncProperty(fc.array(word, { maxLength: 6 }), async (words) => {
        const query = words.join(' ');
        const { verdicts } = await judgeBm25({ type: 'bm25', query }, page.blocks, { page });
        expect(verdicts.every(({ score }) => score >= 0 && score <= 1)).toBe(true);
        expect(await kept(page, query)).toEqual(expect.arrayContaining(await kept(page, query, { threshold: 0.8 })));
      }),
      { seed: 5, numRuns: 300 },
    );
  });
});

describe('cosine', () => {
  const fruit = pageFrom(['apples apples pears', 'apple', 'plums']);

  test('scores are the cosine of term frequencies', async () => {
    const { verdicts } = await judgeCosine({ type: 'cosine', query: 'the apple' }, fruit.blocks, { page: fruit });
    expect(verdicts.map(({ score }) => score)).toEqual([expect.closeTo(2 / Math.sqrt(5)), 1, 0]);
  });

  test('the threshold is absolute, and a block with no shared word never passes', async () => {
    expect(await kept(fruit, 'apple', { threshold: 0.9 }, judgeCosine)).toEqual(['apple']);
    expect(await kept(fruit, 'the', { threshold: 0 }, judgeCosine)).toEqual([]);
  });
});

test.each([
  ['installing creme', 'The  CRÈME\ninstallation', ['CRÈME', 'installation']],
  ['"type hints" C++', 'Type\n  hints in C or C++', ['Type\n  hints', 'C++']],
  ['区块链', '地区的区块链技术', ['区块链']],
  ['what is the', 'what is the', []],
])('marks for %s', async (query, text, expected) => {
  const find = await wordFinder(page, { type: 'bm25', query }, loadStemmer);
  expect(find(text).map(([start, end]) => text.slice(start, end))).toEqual(expected);
});
