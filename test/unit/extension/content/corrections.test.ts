import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Corrections } from '../../../../src/extension/content/corrections.ts';
import type { Page } from '../../../../src/page/page.ts';

function pageOf(texts: string[]): Page {
  return { blocks: texts.map((text, id) => ({ id, kind: 'paragraph', text, content: [text] })) } as Page;
}

test('a correction stays with its block when other text arrives above it', () => {
  const texts = fc.array(fc.constantFrom('a', 'b', 'c'), { minLength: 1 });
  const arrivals = fc.array(fc.constantFrom('x', 'y'));
  const property = fc.property(texts, arrivals, fc.nat(), fc.boolean(), (before, added, pick, keep) => {
    const id = pick % before.length;
    const corrections = new Corrections();
    corrections.set(pageOf(before), [id], keep);
    expect([...corrections.on(pageOf([...added, ...before]))]).toEqual([[added.length + id, keep]]);
  });
  fc.assert(property, { seed: 1 });
});

test('a correction never passes to other text, and can be taken back', () => {
  const corrections = new Corrections();
  const page = pageOf(['kept', 'dropped']);
  corrections.set(page, [1], false);
  expect(corrections.on(pageOf(['kept', 'new'])).size).toBe(0);
  corrections.set(page, [1], undefined);
  expect(corrections.on(page).size).toBe(0);
});

test.each([
  ['Posted 1 minute ago', 'Posted 12 minutes ago', 1],
  ['Order 1041 cancelled', 'Order 2077 delivered', 0],
])('in one element, %j becomes %j, and %i corrections follow', (before, after, count) => {
  const element = {};
  const live: any = { element: () => element };
  const corrections = new Corrections();
  corrections.set(pageOf([before]), [0], false);
  corrections.on(pageOf([before]), live);
  expect(corrections.on(pageOf([after]), live).size).toBe(count);
});
