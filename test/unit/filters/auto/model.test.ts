import fc from 'fast-check';
import { expect, test } from 'vitest';
import { judgeAuto } from '../../../../src/filters/auto/auto.ts';
import { doubtOf } from '../../../../src/filters/auto/doubt.ts';
import { FEATURE_NAMES } from '../../../../src/filters/auto/feature.ts';
import stored from '../../../../src/filters/auto/model.json' with { type: 'json' };
import { loadModel } from '../../../../src/filters/auto/model.ts';
import { MAX_FEATURES } from '../../../../src/filters/auto/trees.ts';
import { sift } from '../../../../src/pipeline/sift.ts';
import { decisionOn, pageOf } from './decide.ts';
import { paragraph, prose, SITES, times } from './sites.ts';

test('a model for other features, or for the same in another order, is refused', () => {
  expect(() => loadModel({ ...stored, features: stored.features.toReversed() })).toThrow(/other features/);
  expect(() => loadModel({ ...stored, features: stored.features.slice(1) })).toThrow(/other features/);
});

test('the model is small, can address every feature, and has not seen the old news', () => {
  expect(JSON.stringify(stored).length).toBeLessThan(250_000);
  expect(FEATURE_NAMES.length).toBeLessThanOrEqual(MAX_FEATURES);
  expect(Object.keys(stored.provenance.pages)).toEqual(['wcxb', 'multilingual', 'world-news', 'manuals']);
});

test('an article is kept whole and alone, in any alphabet and at any length', async () => {
  const alphabets = fc.constantFrom(0x61, 0x3b1, 0x430, 0x5d0, 0x627, 0x915);
  const property = fc.asyncProperty(
    alphabets,
    fc.integer({ min: 2, max: 300 }),
    fc.constantFrom(...Object.values(SITES)),
    async (first, length, site) => {
      const html = site(`<h1>Winter stores</h1>${prose(length)}`).replace(/>[^<]+/g, (text) =>
        text.replace(/[a-z]/g, (letter) => String.fromCharCode(first + ((letter.charCodeAt(0) * 7) % 17))),
      );
      const page = await pageOf(html);
      const { verdicts } = await judgeAuto({ type: 'auto' }, page.blocks, { page });
      const kept = page.blocks.filter(({ id, kind }) => verdicts[id].keep && kind !== 'heading');
      expect(kept.map(({ text }) => Number(/(\d+)\.\)$/.exec(text)?.[1]))).toEqual([...Array(length).keys()]);
    },
  );
  await fc.assert(property, { seed: 17, numRuns: 25 });
});

const nearly = (count) =>
  times(
    count,
    (index) => `<div>NEARLY kept, ${index}: ${'a passage that the model is not sure about, '.repeat(3)}</div>`,
  );
const withDoubt = (html) => decisionOn(SITES['a busy site'](`<h1>Winter stores</h1>${prose(8)}${html}`));

test('only much text that was nearly kept, and is not set apart, is in doubt', async () => {
  expect(doubtOf(await withDoubt(nearly(4)))?.problem).toMatchObject({
    code: 'dropped-in-doubt',
    missing: '4 passages left out in doubt',
    message: expect.stringContaining('“NEARLY kept, 0'),
  });
  expect(doubtOf(await withDoubt(nearly(1)))).toBeUndefined();
  expect(doubtOf(await withDoubt(`<div class="related">${nearly(4)}</div>`))).toBeUndefined();
});

test('short lines are in doubt as passages are, and links only in a list', async () => {
  const lines = (write) => times(24, (index) => `<div>${write(`MAYBE not, says line number ${index}`)}</div>`);
  const doubtOn = async (html, type) => {
    const decision = await decisionOn(SITES['a busy site'](`<h1>Winter stores</h1>${prose(2)}${html}`), type);
    for (const line of decision.candidates) line.isKept &&= line.chance > 0.9;
    return doubtOf(decision)?.problem.missing;
  };
  const links = lines((text) => `<a href="/a">${text}</a>`);
  expect(await doubtOn(lines(String), 'article')).toBe('24 passages left out in doubt');
  expect(await doubtOn(links, 'listing')).toBe('24 passages left out in doubt');
  expect(await doubtOn(links, 'article')).toBeUndefined();
});

test('passages that the model is sure of are in doubt too, once they come to a quarter of the copy', async () => {
  const sure = (paragraphs) =>
    decisionOn(
      SITES['a busy site'](`<h1>Winter stores</h1>${prose(paragraphs)}${nearly(4).replaceAll('NEARLY', 'Not')}`),
    );
  expect(doubtOf(await sure(4))?.problem.missing).toBe('4 passages left out in doubt');
  expect(doubtOf(await sure(16))).toBeUndefined();
});

test('a doubt is reported unless the user has settled it or is searching', async () => {
  const page = await pageOf(`${paragraph(0)}${paragraph(1)}`);
  const problem = { code: 'dropped-in-doubt', message: '', missing: '1 passage' };
  const judge = (_, blocks) => ({
    verdicts: blocks.map(({ id }) => ({ keep: id === 0, score: 1, why: 'content' })),
    doubt: { blocks: [1], problem },
  });
  const judges = { auto: judge, bm25: judge };
  const auto = { type: 'auto' };
  expect((await sift(page, [auto], judges)).problems).toEqual([problem]);
  expect((await sift(page, [auto], judges, { corrections: new Map([[1, true]]) })).problems).toEqual([]);
  expect((await sift(page, [auto, { type: 'bm25', query: 'honey' }], judges)).problems).toEqual([]);
});
