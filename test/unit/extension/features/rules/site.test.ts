import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { closeness, normaliseSite, siteOf } from '../../../../../src/extension/features/rules/site.ts';

describe('a site as typed', () => {
  it.each([
    ['example.com', 'example.com'],
    ['  HTTPS://www.Example.com/  ', 'example.com'],
    ['example.com/docs/?page=2#top', 'example.com/docs'],
    ['example.com/docs/*', 'example.com/docs'],
    ['https://*.example.com/*', '*.example.com'],
    ['localhost:3000', 'localhost:3000'],
    ['https://example.com:443/', 'example.com'],
    ['bücher.example', 'xn--bcher-kva.example'],
    ['[::1]:8080', '[::1]:8080'],
  ])('%s is %s', (typed, site) => expect(normaliseSite(typed)).toBe(site));

  it.each(['', 'my site', '/docs', '*', 'ftp://example.com', 'me@example.com', 'a,b.com', 'file:///a', 'a.com:port'])(
    '"%s" is no site',
    (typed) => expect(normaliseSite(typed)).toBe(''),
  );

  it('reads the same a second time', () => {
    const pieces = fc.constantFrom(
      'www.',
      '*.',
      'a',
      'com',
      '.',
      '/',
      ':',
      '80',
      '443',
      '*',
      'é',
      '%',
      '\\',
      'https://',
    );
    const typed = fc.oneof(
      fc.webUrl(),
      fc.array(pieces).map((parts) => parts.join('')),
    );
    fc.assert(
      fc.property(typed, (text) => void expect(normaliseSite(normaliseSite(text))).toBe(normaliseSite(text))),
      { seed: 6, numRuns: 3000 },
    );
  });
});

describe('the rule for a page', () => {
  it.each([
    ['example.com', 'https://www.example.com/a', true],
    ['example.com', 'https://docs.example.com/', false],
    ['example.com', 'https://example.com.evil.test/', false],
    ['*.example.com', 'https://a.b.example.com/', true],
    ['*.example.com', 'https://example.com/', true],
    ['*.example.com', 'https://badexample.com/', false],
    ['example.com/docs', 'https://example.com/docs', true],
    ['example.com/docs', 'https://example.com/docs/a?b', true],
    ['example.com/docs', 'https://example.com/docsearch', false],
    ['localhost:3000', 'http://localhost:8080/', false],
    ['example.com', 'file:///example.com', false],
  ])('%s on %s: %s', (site, url, fits) => expect(closeness(site, url) > 0).toBe(fits));

  it('prefers a path, then the exact host, then the longer wildcard', () => {
    const sites = ['*.example.com/guide', 'docs.example.com', '*.docs.example.com', '*.example.com'];
    const fits = sites.map((site) => closeness(site, 'https://docs.example.com/guide/a'));
    expect(fits).toEqual([...new Set(fits)].sort((first, second) => second - first));
  });

  it('finds no site for a local file', () => expect(siteOf('file:///home/a.html')).toBe(''));
});
