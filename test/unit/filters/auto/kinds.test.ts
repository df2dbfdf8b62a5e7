import { describe, expect, test } from 'vitest';
import { clipHtml } from '../../../support/parsed-page.ts';
import { kinds } from './kinds.ts';
import { documentOf, FURNITURE, SITES } from './sites.ts';

describe.each(Object.entries(SITES))('on %s, auto keeps', (_, site) => {
  test.each(Object.entries(kinds))('%s', async (_, { html, has, lacks = [] }) => {
    const { markdown, problems } = await clipHtml(documentOf('Winter stores', site(`<h1>Winter stores</h1>${html}`)));
    const shown = markdown.replaceAll('\\', '');
    for (const text of new Set(has))
      expect(shown.split(text).length - 1, text).toBeGreaterThanOrEqual(has.filter((other) => other === text).length);
    for (const text of [...lacks, ...FURNITURE]) expect(markdown.includes(text), text).toBe(false);
    expect(problems).toEqual([]);
  });
});
