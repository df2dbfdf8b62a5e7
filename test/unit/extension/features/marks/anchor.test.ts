import fc from 'fast-check';
import { expect, test } from 'vitest';
import { align } from '../../../../../src/extension/features/marks/anchor/align.ts';
import { anchor, describePassage } from '../../../../../src/extension/features/marks/anchor/marks.ts';
import { PageText } from '../../../../../src/extension/features/marks/anchor/page-text.ts';
import { describe, locate } from '../../../../../src/extension/features/marks/anchor/quote.ts';

const textOf = (...lines: any[]): PageText =>
  new PageText({ blocks: lines.map((line) => ({ kind: 'paragraph', content: [line] })) } as any);

function placeOf({ text }: PageText, sought: string, from = 0) {
  const start = text.indexOf(sought, from);
  return { start, end: start + sought.length };
}

function foundIn(after: PageText, before: PageText, sought: string): string | undefined {
  const place = locate(after, describe(before, placeOf(before, sought)));
  return place && after.slice(place);
}

const DRYING = 'Grain is dried for a week in the sun before it is threshed, because damp husks cling to the kernel.';
const CHAFF = 'Chaff is light, so even a gentle breeze carries it well clear of the heap that builds up below.';
const FLOUR = 'Flour keeps for only a few months, which is why millers store whole kernels and grind them to order.';
const line = fc
  .array(fc.constantFrom('the', 'mill', 'grinds', 'rye', '7', '木材', '😀', '.'), { minLength: 1, maxLength: 30 })
  .map((words) => words.join(' '));

test('any passage of an unchanged page is found where it was, however often the page repeats it', () => {
  const property = fc.property(
    fc.array(line, { minLength: 1, maxLength: 4 }),
    fc.integer({ min: 1, max: 12 }),
    fc.nat(),
    fc.nat(60),
    (lines, times, from, length) => {
      const page = textOf(...Array(times).fill(lines).flat());
      const start = from % page.text.length;
      for (const place of page.split({ start, end: Math.min(page.text.length, start + length + 1) }))
        expect(locate(page, JSON.parse(JSON.stringify(describe(page, place))))).toEqual(place);
    },
  );
  fc.assert(property, { seed: 3, numRuns: 60 });
});

test('a passage follows its paragraph through any order, banner and white space', () => {
  const before = textOf(DRYING, CHAFF, FLOUR);
  const property = fc.property(
    line,
    fc.shuffledSubarray([0, 1, 2, 3], { minLength: 4 }),
    fc.nat(16),
    fc.nat(8),
    (banner, order, first, more) => {
      const words = CHAFF.split(' ');
      const start = DRYING.length + 1 + words.slice(0, first).join(' ').length + Math.sign(first);
      const passage = words.slice(first, first + more + 1).join(' ');
      const after = textOf(...order.map((index) => [DRYING, CHAFF.replaceAll(' ', '\u00a0'), FLOUR, banner][index]));
      const found = locate(after, describe(before, { start, end: start + passage.length }))!;
      expect(after.slice(found)).toBe(passage.replaceAll(' ', '\u00a0'));
      expect(after.blockAt(found.start)).toBe(order.indexOf(1));
    },
  );
  fc.assert(property, { seed: 3, numRuns: 150 });
});

test('an edited passage is found in whole words', () => {
  const after = textOf(DRYING, CHAFF.replace('gentle', 'mild').replace('heap', 'heaps'), FLOUR);
  expect(foundIn(after, textOf(DRYING, CHAFF, FLOUR), 'a gentle breeze carries it well clear of the heap')).toBe(
    'a mild breeze carries it well clear of the heaps',
  );
});

test.each([
  ['the row that took its place', ['Reach 450 mm 475 mm 500 mm'], 'Stack 630 mm 635 mm 640 mm'],
  ['a twin', ['Reply', CHAFF], 'Reply'],
  ['its words in another sentence', ['Our bakers grind them to order.'], 'grind them to order'],
])('a passage that is gone does not land on %s', (_, rest, passage) => {
  const own = passage.startsWith('grind') ? FLOUR : passage;
  expect(foundIn(textOf(DRYING, 'Sizes', ...rest), textOf(DRYING, own, 'Sizes', ...rest), passage)).toBeUndefined();
});

test('a mark across blocks leaves out what comes between them, and says when a part is gone', async () => {
  const picture = (host: string) => ({ type: 'image', url: `https://${host}/fan.png`, alt: '' });
  const before = textOf(DRYING, picture('a.example'), CHAFF);
  const mark: any = await describePassage(before, before.split({ start: 0, end: before.text.length }));
  expect(mark).toMatchObject({ exact: `${DRYING}\n\uFFFC\n${CHAFF}`, images: ['https://a.example/fan.png'] });
  const after = textOf(DRYING, 'Advertisement', picture('cdn.example'), CHAFF);
  const [{ places, isWhole }] = (await anchor(after, [mark])) as any;
  expect([isWhole, ...places.map(({ start }: any) => after.blockAt(start))]).toEqual([true, 0, 2, 3]);
  expect(await anchor(textOf(DRYING), [mark])).toMatchObject([{ isWhole: false, places: [{ start: 0 }] }]);
});

test('texts are aligned around what only one of them has', () => {
  const pairs = new Map(align('•Ryeripensin1year.', 'Rye[1]ripensin1year.[2]'));
  expect([0, 1, 4, 12].map((at) => pairs.get(at))).toEqual([undefined, 0, 6, 14]);
});
