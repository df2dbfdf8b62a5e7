import fc from 'fast-check';
import { beforeEach, describe, expect, it, vi } from 'vitest';
import { readSettingsFile } from '../../../../src/extension/features/rules/settings-file.ts';
import { exportSettings, importSettings } from '../../../../src/extension/platform/settings/all.ts';

const storage = vi.hoisted(() => ({ items: {} as Record<string, unknown> }));

vi.mock('webextension-polyfill', () => {
  const local = {
    get: async (keys: string | string[]) => Object.fromEntries([keys].flat().map((key) => [key, storage.items[key]])),
    set: async (items: object) => void Object.assign(storage.items, JSON.parse(JSON.stringify(items))),
  };
  return { default: { runtime: { id: 'winnow' }, storage: { local } } };
});

// Node has no CSS parser. The end-to-end tests try the browsers' own.
vi.stubGlobal('document', {
  createDocumentFragment: () => ({
    querySelector(selector: string) {
      if (!/^[.#]?[a-z][\w.-]*$/.test(selector)) throw new SyntaxError(selector);
    },
  }),
});

async function importText(text: string | Uint8Array<ArrayBuffer>): Promise<string[]> {
  const { data, ignored } = await readSettingsFile(new Blob([text]));
  await importSettings(data);
  return ignored;
}

const rule = { site: 'example.com', filters: [{ type: 'pruning', threshold: 0.3 }], keep: ['.a'], drop: ['"Hi"'] };
const file = (fields: object) => JSON.stringify({ version: 1, ...fields });

beforeEach(async () => {
  storage.items = {};
  await importText(file({ reader: { theme: 'sepia' }, rules: { sites: [rule] } }));
});

describe('importing settings', () => {
  it('restores an export whole, also when an editor added a byte order mark', async () => {
    const exported = await exportSettings();
    storage.items = {};
    expect(await importText(`\uFEFF${JSON.stringify(exported, null, 2).replaceAll('\n', '\r\n')}`)).toEqual([]);
    expect(await exportSettings()).toEqual(exported);
    expect(exported).toMatchObject({ reader: { theme: 'sepia' }, rules: { sites: [rule] } });
  });

  it('leaves alone the sections that the file lacks, and names the fields that it ignores', async () => {
    const ignored = await importText(file({ reader: { font: 'sans', colour: 'red' }, extra: 1 }));
    expect(ignored).toEqual(['reader.colour', 'extra']);
    expect(await exportSettings()).toMatchObject({ reader: { font: 'sans' }, rules: { sites: [rule] } });
  });

  it.each([
    ['nothing', ' \n', /empty/],
    ['a cut file', '{"version": 1, "reader": {', /not valid JSON/],
    ['UTF-16', new Uint8Array(Buffer.from(`\uFEFF${file({ reader: {} })}`, 'utf16le')), /UTF-8/],
    ['a list', '[]', /no Winnow settings/],
    ["another program's file", '{"version": 1, "name": "x"}', /no Winnow settings/],
    ['a newer format', '{"version": 2}', /format 2, from a newer/],
    ['a wrong value', file({ general: {}, reader: { sizePx: 900 } }), /"reader\.sizePx".*900/],
    ['a list for a section', file({ reader: [] }), /"reader"/],
    ['a bad site', file({ rules: { sites: [{ site: 'my site' }] } }), /rules\.sites\.0\.site.*example\.com/],
    ['a bad selector', file({ rules: { sites: [{ site: 'a.test', drop: ['p >> b'] }] } }), /a\.test.*"p >> b"/],
    ['one site twice', file({ rules: { sites: [{ site: 'a.test' }, { site: 'www.a.test' }] } }), /already a rule/],
    ['a huge file', ' '.repeat(5_000_001), /over 5 MB/],
    ['deep nesting', `{"version":1,"reader":{"theme":${'['.repeat(50_000)}${']'.repeat(50_000)}}}`, /reader\.theme/],
  ])('refuses %s and changes nothing', async (_, text, message) => {
    const before = structuredClone(storage.items);
    await expect(importText(text)).rejects.toThrow(message);
    expect(storage.items).toEqual(before);
  });
});

describe('fuzzing the import', () => {
  /** Either it is refused in our words with nothing changed, or what it stored reads back and imports again. */
  async function expectSound(text: string): Promise<boolean> {
    const before = JSON.stringify(storage.items);
    const error = await importText(text).then(
      () => undefined,
      (thrown) => thrown,
    );
    expect(Object.keys(Object.prototype)).toEqual([]);
    if (error) {
      expect(error).toMatchObject({ name: 'WinnowError', code: 'invalid-settings' });
      expect(error.message).toMatch(/nothing was changed/i);
      expect(JSON.stringify(storage.items)).toBe(before);
      return false;
    }
    const exported = await exportSettings();
    expect(await importText(JSON.stringify(exported))).toEqual([]);
    expect(await exportSettings()).toEqual(exported);
    return true;
  }

  const holdersIn = (value: any): any[] =>
    typeof value === 'object' && value !== null ? [value, ...Object.values(value).flatMap(holdersIn)] : [];

  it('survives any value in any field', async () => {
    const exported = JSON.stringify(await exportSettings());
    const key = fc.oneof(fc.nat(), fc.nat(), fc.constantFrom('__proto__', 'constructor', 'toString', 'apiKey'));
    const edits = fc.array(fc.tuple(fc.nat(), key, fc.jsonValue({ maxDepth: 2 })), { minLength: 1, maxLength: 3 });
    const outcomes = new Set<boolean>();
    await fc.assert(
      fc.asyncProperty(edits, async (changes) => {
        const data = JSON.parse(exported);
        for (const [place, choice, value] of changes) {
          const holders = holdersIn(data);
          const holder = holders[place % holders.length];
          const names = Object.keys(holder);
          const name = typeof choice === 'string' ? choice : (names[choice % names.length] ?? '0');
          Object.defineProperty(holder, name, { value: structuredClone(value), enumerable: true, configurable: true });
        }
        outcomes.add(await expectSound(JSON.stringify(data)));
      }),
      { seed: 10, numRuns: 500 },
    );
    expect(outcomes).toEqual(new Set([true, false]));
  });

  it('survives damage to the text', async () => {
    const text = JSON.stringify(await exportSettings());
    await fc.assert(
      fc.asyncProperty(
        fc.nat(text.length),
        fc.nat(12),
        fc.string({ unit: 'binary', maxLength: 4 }),
        async (at, cut, put) => {
          await expectSound(text.slice(0, at) + put + text.slice(at + cut));
        },
      ),
      { seed: 10, numRuns: 500 },
    );
  });
});
