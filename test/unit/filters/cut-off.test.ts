import fc from 'fast-check';
import { expect, test } from 'vitest';
import { leastWorthKeeping, stretch } from '../../../src/filters/query/cut-off.ts';

const keptOf = (odds) => odds.filter((each) => each >= leastWorthKeeping(odds));

test('a passage far ahead is kept alone, and near equals together', () => {
  expect(keptOf([0, 5, 1, -Infinity])).toEqual([5]);
  expect(keptOf([4.8, 5, 4.7, 0])).toEqual([4.8, 5, 4.7]);
  expect(keptOf([-Infinity])).toEqual([]);
});

test('a long tail of weak matches does not change what is kept', () => {
  const page = (tail) => [5, 4.6, 4.2, ...Array.from({ length: tail }, (_, at) => 1 - at / 1e4)];
  expect(keptOf(page(5000))).toEqual([5, 4.6, 4.2]);
  expect(keptOf(page(30))).toEqual([5, 4.6, 4.2]);
});

test('stretched scores reach 0.5 just where a block is kept, and otherwise keep their order', () => {
  const block = fc.record({ share: fc.integer({ min: 0, max: 1000 }).map((each) => each / 1000), kept: fc.boolean() });
  fc.assert(
    fc.property(fc.array(block), (blocks) => {
      const scores = stretch(
        blocks.map(({ share }) => share),
        blocks.map(({ kept }) => kept),
      );
      for (const [at, { share, kept }] of blocks.entries()) {
        expect(scores[at] >= 0.5 && scores[at] <= 1).toBe(kept);
        const weaker = scores.filter((_, other) => blocks[other].kept === kept && blocks[other].share < share);
        expect(Math.max(...weaker)).toBeLessThan(scores[at]);
      }
    }),
    { seed: 3 },
  );
});
