import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fileName, folderPath } from '../../../../src/destinations/note/file-name.ts';
import { obsidianTag, parseTags } from '../../../../src/destinations/note/tags.ts';

test.each([
  ['Rust: a guide | Docs', 'Rust - a guide - Docs'],
  ['TCP/IP at 10:30?', 'TCP-IP at 10-30'],
  ['Приливы 潮汐 المد והגאות हिन्दी 🌊', 'Приливы 潮汐 المد והגאות हिन्दी 🌊'],
  ['Cafe\u0301', 'Café'],
  ['.gitignore explained...', 'gitignore explained'],
  ['[RFC] "Tides" #12 <b>', 'RFC Tides 12 b'],
  ['CON', 'CON_'],
  ['nul.txt', 'nul_.txt'],
  ['Conway', 'Conway'],
  ['photo\u202Egnp.exe', 'photognp.exe'],
  ['two\nlines\u00a0here', 'two lines here'],
  ['???', ''],
])('%j is named %j', (title, name) => {
  expect(fileName(title)).toBe(name);
});

test('a long name is cut between letters', () => {
  expect(fileName('潮'.repeat(200))).toBe('潮'.repeat(50));
  expect(fileName(`a${'🇳🇴'.repeat(40)}`)).toBe(`a${'🇳🇴'.repeat(18)}`);
});

test.each([
  ['../../etc/./x', ['etc', 'x']],
  ['/Clips\\2026/', ['Clips', '2026']],
  ['C:\\Windows', ['C-', 'Windows']],
  ['example.com/printer.local/Vol. 2', ['example.com', 'printer_local', 'Vol_ 2']],
])('the folder %j is %j', (path, segments) => {
  expect(folderPath(path)).toEqual(segments);
});

test('any text gives path segments that every system accepts', () => {
  const awkward = fc.constantFrom(
    '.',
    '..',
    '/',
    '\\',
    ' ',
    ':',
    'CON',
    'lpt1',
    '\0',
    '\ud83d',
    '\u200b',
    '潮'.repeat(30),
  );
  fc.assert(
    fc.property(fc.string({ unit: fc.oneof(awkward, fc.string({ unit: 'binary' })) }), (text) => {
      for (const name of [...folderPath(text), fileName(text)]) {
        expect(name).not.toMatch(/[<>:"/\\|?*\p{Cc}\p{Cs}]|^[.\s]|[.\s]$|^(con|lpt1)\s*(\.|$)/iu);
        expect(Buffer.byteLength(name)).toBeLessThanOrEqual(151);
      }
    }),
    { seed: 8, numRuns: 1000 },
  );
});

test.each([
  [' sea , Deep  water,sea,SEA,, ', ['sea', 'Deep water']],
  ['#sea #moon, C#', ['sea', 'moon', 'C#']],
  ['海、月，潮', ['海', '月', '潮']],
])('the tags %j are %j', (text, tags) => {
  expect(parseTags(text)).toEqual(tags);
});

test('tags are spelled as Obsidian needs them', () => {
  expect(['Deep water', '2026', 'sea/tide', 'v1.2', '潮'].map(obsidianTag)).toEqual([
    'Deep-water',
    '_2026',
    'sea/tide',
    'v1_2',
    '潮',
  ]);
});
