import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ifFurniture, isPageAt, onPage, pageOf, readEntry } from '../../../../../src/extension/features/rules/entry.ts';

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

test.each([
  ['/docs/', 'https://a.test/docs/', true],
  ['/docs/index.html', 'https://a.test/docs?ref=feed', true],
  ['/w?title=High%20tide&a[%5D=1', 'https://a.test/w?a[]=1&title=High+tide', true],
  ['/#!/guide/', 'https://a.test/#!/guide', true],
  ['/', 'https://a.test/?utm_source=x#top', true],
  ['/', 'https://a.test/#/guide', false],
  ['/w?title=Ebb', 'https://a.test/w?title=Flow', false],
])('a rule on %s, at %s, holds: %s', (page, url, holds) => {
  expect(isPageAt(page, url)).toBe(holds);
});

test('no text or address can pass for a condition, or hide one', () => {
  const text = fc.string({ minLength: 1, unit: fc.constantFrom('"', ' on /', ' if furniture', 'section ', 'a', ']') });
  fc.assert(
    fc.property(text, text, (words, path) => {
      const [target, url] = [`"${words}"`, `https://a.test/${path}?${path}#/${path}`];
      expect(readEntry(target)).toEqual({ kind: 'text', target, page: undefined, ifFurniture: false });
      expect(readEntry(onPage(target, url))).toMatchObject({ kind: 'text', target, page: pageOf(url) });
      expect(isPageAt(pageOf(url), url)).toBe(true);
      expect(readEntry(ifFurniture(`section ${target}`))).toMatchObject({ kind: 'section', target, ifFurniture: true });
    }),
    { seed: 1 },
  );
});
