import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ifFurniture, onPage, pageOf, readEntry } from '../../../../../src/extension/features/rules/entry.ts';

test.each(['div.promo', 'section p', `a[title='go on /home']`, 'p:has(> img[src="a on /b"])'])(
  'reads %s as a selector with no condition',
  (line) => {
    expect(readEntry(line)).toEqual({ kind: 'selector', target: line, page: undefined, ifFurniture: false });
  },
);

test('tells pages apart by path, query and route, but not by tracking marks or anchors', () => {
  expect(pageOf('https://a.test/w?title=Tide&utm_source=x&fbclid=1#History')).toBe('/w?title=Tide');
  expect(pageOf('https://a.test/#/guide')).toBe('/#/guide');
});

test('no text or address can pass for a condition, or hide one', () => {
  const text = fc.string({ minLength: 1, unit: fc.constantFrom('"', ' on /', ' if furniture', 'section ', 'a', ']') });
  fc.assert(
    fc.property(text, text, (words, path) => {
      const [target, url] = [`"${words}"`, `https://a.test/${path}?${path}#/${path}`];
      expect(readEntry(target)).toEqual({ kind: 'text', target, page: undefined, ifFurniture: false });
      expect(readEntry(onPage(target, url))).toMatchObject({ kind: 'text', target, page: pageOf(url) });
      expect(readEntry(ifFurniture(`section ${target}`))).toMatchObject({ kind: 'section', target, ifFurniture: true });
    }),
    { seed: 1 },
  );
});
