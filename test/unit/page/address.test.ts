import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pageKey } from '../../../src/page/address.ts';

const at = (rest: string) => pageKey(`https://example.org${rest}`);

test.each([
  ['/a', '/a?utm_source=x&fbclid=1&gclid=2'],
  ['/a', '/a/#install'],
  ['/a', '/a#:~:text=one/two'],
  ['/a/', '/a/index.html'],
  ['/a?x=1&y=a+b', '/a?y=a%20b&mc_eid=3&x=1'],
  ['/', '/#/'],
  ['/', '/#/?utm_source=x'],
  ['/#/guide', '/#/guide/?id=install'],
  ['/#/guide', '/?utm_medium=x#/guide?utm_source=y:~:text=word'],
])('%s is the page at %s', (one, other) => expect(at(other)).toBe(at(one)));

test.each([
  ['/a', '/A'],
  ['/a?page=1', '/a?page=2'],
  ['/a?x=1&x=2', '/a?x=2&x=1'],
  ['/#/guide', '/#/api'],
  ['/#!guide', '/'],
  ['/#inbox/1', '/#inbox/2'],
  ['/#/item?id=41', '/#/item?id=42'],
  ['/a', ':8080/a'],
])('%s is not the page at %s', (one, other) => expect(at(other)).not.toBe(at(one)));

test('a key holds no login, and ignores an added tracking parameter', () => {
  expect(pageKey('https://me:secret@example.org/a')).toBe('https://example.org/a');
  fc.assert(
    fc.property(fc.webUrl({ withQueryParameters: true, withFragments: true }), (address) => {
      const tracked = new URL(address);
      tracked.searchParams.append('utm_campaign', 'x');
      expect(pageKey(tracked.href)).toBe(pageKey(address));
    }),
    { seed: 19 },
  );
});
