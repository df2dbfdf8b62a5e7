import fc from 'fast-check';
import { strFromU8, unzipSync } from 'fflate';
import { load } from 'js-yaml';
import { marked } from 'marked';
import { expect, test, vi } from 'vitest';
import { writeArchive } from '../../../../../src/extension/features/history/archive.ts';
import { readBackup, writeBackup } from '../../../../../src/extension/features/history/backup.ts';
import { markdownOf } from '../../../../../src/extension/features/history/markdown.ts';
import { withMarksOf } from '../../../../../src/extension/features/history/store/bulk.ts';
import { DESTINATION_IDS } from '../../../../../src/page/note.ts';
import { backupOf, clipping, mark, markedPage, ROWS } from '../../../../support/history/clippings.ts';

vi.mock('webextension-polyfill', () => import('../../../../support/extension-api.ts'));

const RUNS = { seed: 19, numRuns: 150 };
const AWKWARD = ['\ud800', '\0', '\u2028', '\r\n', '"},', '---\n', '../', 'CON', '<script>', '__proto__', 'a', 'A'];
const text = fc
  .array(fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom(...AWKWARD)), { maxLength: 3 })
  .map((parts) => parts.join(''));
const url = fc.oneof(fc.webUrl({ withQueryParameters: true, withFragments: true }), text);
const at = fc
  .date({ min: new Date('2000'), max: new Date('2100'), noInvalidDate: true })
  .map((date) => date.toISOString());
const marks = fc.uniqueArray(
  fc.tuple(fc.nat(9).map(String), text, text).map((values) => mark(...values)),
  { minLength: 1, selector: ({ id }) => id },
);
const delivery = fc.record({
  destination: fc.constantFrom(...DESTINATION_IDS),
  state: fc.constantFrom('saved', 'handed', 'unsent'),
  place: text,
});
const details = fc.record(
  {
    id: fc.uuid(),
    kind: fc.constantFrom('note', 'copy'),
    url,
    at,
    tags: fc.array(text),
    query: text,
    delivery,
    problems: fc.constant([ROWS]),
  },
  { requiredKeys: ['id', 'url', 'at'] },
);
const clip = fc.oneof(
  fc.tuple(text, text, details).map((values) => clipping(...values)),
  fc.tuple(text, url, marks, at).map((values) => markedPage(...values)),
);
const clips = (minLength = 0) => fc.uniqueArray(clip, { minLength, maxLength: 6, selector: ({ entry }) => entry.id });
const read = (...parts: BlobPart[]) => readBackup(new Blob(parts));
const refused = { code: 'bad-backup', message: expect.stringMatching(/. Nothing was changed\.$/s) };

test('any history comes back whole from its backup', () =>
  fc.assert(
    fc.asyncProperty(clips(), async (all) => {
      expect(await readBackup(writeBackup(all))).toEqual(all);
    }),
    RUNS,
  ));

test('a backup that is cut short anywhere is refused', () =>
  fc.assert(
    fc.asyncProperty(clips(), fc.nat(), async (all, place) => {
      const backup = writeBackup(all);
      await expect(read(backup.slice(0, place % (backup.size - 1)))).rejects.toMatchObject(refused);
    }),
    RUNS,
  ));

test('a field of the wrong type is named, with its clip', () =>
  fc.assert(
    fc.asyncProperty(clips(1), fc.nat(), fc.nat(), fc.constantFrom(null, 7, true), async (all, which, place, value) => {
      const data = JSON.parse(backupOf(all));
      const index = which % all.length;
      const fields = Object.keys(data.clips[index]);
      const field = fields[place % fields.length]!;
      data.clips[index][field] = value;
      await expect(read(JSON.stringify(data))).rejects.toThrow(
        `Clip ${index + 1} of the backup has a fault in “${field}”`,
      );
    }),
    RUNS,
  ));

test('a changed byte gives a refusal, or clips that back up again', () =>
  fc.assert(
    fc.asyncProperty(clips(1), fc.nat(), fc.nat(255), async (all, place, byte) => {
      const bytes = new Uint8Array(await writeBackup(all).arrayBuffer());
      bytes[place % bytes.length] = byte;
      const result = await read(bytes).catch((error) => error);
      if (Array.isArray(result)) expect(await readBackup(writeBackup(result))).toEqual(result);
      else expect(result).toMatchObject(refused);
    }),
    RUNS,
  ));

test('merging marks loses none, and changes none that is here', () =>
  fc.assert(
    fc.property(marks, marks, (own, others) => {
      const [here, other] = [own, others].map((each) => markedPage('A', 'https://a.example/', each));
      const merged = withMarksOf(here!, other!) ?? here!;
      expect(merged.body.marks).toEqual(expect.arrayContaining(own));
      expect(new Set(merged.body.marks!.map(({ id }) => id))).toEqual(new Set([...own, ...others].map(({ id }) => id)));
      expect(merged.entry.markCount).toBe(merged.body.marks!.length);
      expect(withMarksOf(merged, other!)).toBeUndefined();
    }),
    RUNS,
  ));

const one = clipping('One', 'Text.');

test.each([
  ['', 'damaged or cut short'],
  ['{"version":1,"general":{}}', 'Settings are imported in the options'],
  ['{"format":"winnow-history","version":2,"clips":[]}', 'format 2, from a newer Winnow'],
  ['{"format":"winnow-history","version":1}', 'no list of clips'],
  [backupOf([one, one]), 'Clip 2 of the backup has the id of an earlier one'],
  [backupOf([clipping('One', '', { at: 'yesterday' })]), 'a fault in “at”'],
  [backupOf([clipping('One', '', { id: 'marks:https://a.example' })]), 'a kind that does not fit'],
])('refuses %s', (file, fault) => expect(read(file)).rejects.toThrow(fault));

test('reads a backup that an editor saved again', async () => {
  const saved = JSON.stringify(JSON.parse(backupOf([one])), null, 2).replaceAll('\n', '\r\n');
  expect(await read('\ufeff', saved)).toEqual([one]);
});

test('an export has a safely named file for each clip, whose title reads back', () =>
  fc.assert(
    fc.asyncProperty(clips(), async (all) => {
      const files = Object.entries(unzipSync(new Uint8Array(await (await writeArchive(all)).arrayBuffer())));
      expect(new Set(files.map(([path]) => path.toUpperCase())).size).toBe(all.length);
      for (const [index, [path, bytes]] of files.entries()) {
        expect(path).toMatch(/^(?:Notes|Copies|Marks)\/(?!con\.)[^./\\<>:"|?*\p{Cc}][^/\\<>:"|?*\p{Cc}]*\.md$/iu);
        const head = load(/^---\n(.*?\n)---\n/s.exec(strFromU8(bytes))![1]!) as { title?: string };
        expect(head.title ?? '').toBe(all[index]!.entry.title);
      }
    }),
    RUNS,
  ));

test('quotes and comments are written as text', () => {
  const markup = '# <img src=x> [a](javascript:b) **c**';
  const html = marked.parse(markdownOf(markedPage(markup, 'javascript:d', [mark('a', markup, `${markup}\n- e`)])));
  expect(String(html).match(/(?<=<)\w+/g)).toEqual(['h1', 'blockquote', 'p', 'p', 'p']);
});
