import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readWholeNumber } from '../../../../src/extension/ui/read-number.ts';

test.each([
  ['2k', 2000],
  [' 2 K ', 2000],
  ['1.5k', 1500],
  ['1,25k', 1250],
  ['.5k', 500],
  ['1M', 1_000_000],
  ['2,000 tokens', 2000],
  ['128k tokens', 128_000],
  ['２０００', 2000],
  ['٢٬٠٠٠', 2000],
  ['2_000', 2000],
])('reads %j as %i tokens', (typed, number) => {
  expect(readWholeNumber(typed, 'tokens')).toBe(number);
});

test.each(['', 'k', 'lots', '-5', '1.5', '0.500', '4,00', '1,500k', '2kk', '1e3', '9999999999', '5 words'])(
  'refuses %j',
  (typed) => {
    expect(readWholeNumber(typed, 'tokens')).toBeUndefined();
  },
);

test('never takes minutes for millions of seconds', () => {
  expect([readWholeNumber('2m', 'seconds'), readWholeNumber('90 s', 'seconds')]).toEqual([undefined, 90]);
});

test('reads any number as each locale groups it', () => {
  const locales = fc.constantFrom('en', 'de', 'fr', 'de-CH', 'en-IN', 'ru');
  fc.assert(
    fc.property(fc.nat(999_999_999), locales, (number, locale) => {
      expect(readWholeNumber(number.toLocaleString(locale))).toBe(number);
    }),
    { seed: 1 },
  );
});
