import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mainLayout, overlapPx } from '../../../../src/filters/auto/layout.ts';

const drawn = (likely, layout) => ({ likely, block: { layout } });
const TEXT = { left: 200, width: 600, fontPx: 17 };

test("the main layout is the likely text's, and not that of its heading, its small print or a sidebar", () => {
  const blocks = [
    drawn(40, { ...TEXT, fontPx: 32 }),
    drawn(500, { left: 900, width: 200, fontPx: 13 }),
    drawn(400, TEXT),
    drawn(400, TEXT),
    drawn(30, { ...TEXT, fontPx: 11 }),
    drawn(2000, undefined),
  ];
  expect(mainLayout(blocks)).toEqual(TEXT);
});

test('a page that was not laid out has none', () => expect(mainLayout([drawn(400, undefined)])).toBeUndefined());

test('an overlap is the same in a mirror, and no wider than either block', () => {
  const layout = fc.record({ left: fc.integer({ min: -500, max: 1500 }), width: fc.integer({ min: 6, max: 1300 }) });
  const mirrored = ({ left, width }) => ({ left: 1280 - left - width, width });
  const property = fc.property(layout, layout, (first, second) => {
    expect(overlapPx(mirrored(first), mirrored(second))).toBe(overlapPx(first, second));
    expect(overlapPx(first, second)).toBeLessThanOrEqual(Math.min(first.width, second.width));
  });
  fc.assert(property, { seed: 17 });
});
