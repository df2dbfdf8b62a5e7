import fc from 'fast-check';
import { expect, it } from 'vitest';
import { runsOf } from '../../../../../src/extension/features/reader/article/runs.ts';
import { element, textOf } from '../../../../../src/render/element.ts';

const entries = (tag, count) =>
  Array.from({ length: count }, (_, block) => ({ ...element(tag, [`${block};`]), block }));

it('leaves a short article as one run', () => {
  const nodes = [...entries('p', 500), element('ul', entries('li', 900))];
  expect(runsOf(nodes)).toEqual([nodes]);
});

it('counts on from one piece of a long list to the next', () => {
  const pieces = runsOf([element('ol', entries('li', 1650), { start: '7' })]).flat();
  expect(pieces).toHaveLength(17);
  for (const { attributes, children } of pieces) expect(Number(attributes.start)).toBe(children[0].block + 7);
});

it('repeats the header of a long table, which stands for its block only once', () => {
  const head = element('thead', [{ ...element('tr', ['Name']), block: 9999 }]);
  const pieces = runsOf([element('table', [head, element('tbody', entries('tr', 1501))])]).flat();
  expect(pieces.map(({ children }) => textOf(children[0]).trim())).toEqual(Array(16).fill('Name'));
  expect(pieces.filter(({ children }) => children[0].children[0].block === 9999)).toEqual([pieces[0]]);
});

it('never loses, repeats or reorders text', () => {
  const size = fc.constantFrom(1, 99, 100, 700, 1500, 1501, 2000);
  const node = fc.oneof(
    fc.constant(element('p', ['-1;'])),
    size.map((count) => element('ul', entries('li', count))),
    size.map((count) => element('table', [element('tbody', entries('tr', count))])),
  );
  const text = (nodes) => nodes.map(textOf).join('').replace(/\s/g, '');
  fc.assert(
    fc.property(fc.array(node, { maxLength: 6 }), (nodes) => {
      expect(text(runsOf(nodes).flat())).toBe(text(nodes));
    }),
    { seed: 3, numRuns: 60 },
  );
});
