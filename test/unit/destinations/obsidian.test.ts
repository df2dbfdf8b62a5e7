import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MAX_URI_CHARS, type ObsidianOptions, obsidianDestination } from '../../../src/destinations/obsidian.ts';
import { freshAttempt, MEGABYTE, sampleNote } from '../../support/notes/samples.ts';

const DEFAULTS: ObsidianOptions = { vault: '', folder: '', mode: 'new', appendTo: '', openNote: false };

async function handOver(options: Partial<ObsidianOptions>, note = sampleNote()) {
  const calls: { uri?: string; copied?: string } = {};
  const attempt = freshAttempt();
  const host = {
    copy: async (copied) => void Object.assign(calls, { copied }),
    open: async (uri) => void Object.assign(calls, { uri }),
  };
  const receipt = await obsidianDestination({ ...DEFAULTS, ...options }, host)(note, attempt);
  return { ...calls, receipt, attempt };
}

test('a short note travels in the address, and is never called confirmed', async () => {
  const { uri, copied, receipt, attempt } = await handOver({ vault: ' My vault ' });
  expect(uri).toBe(
    'obsidian://new?vault=My%20vault&file=Clippings%2FTides.md&silent&content=---%0Atitle%3A%20Tides%0A---%0A%0A%23%20Tides%0A%0AThe%20moon%20pulls%20the%20sea.%0A',
  );
  expect(copied).toBeUndefined();
  expect(receipt.confirmed).toBe(false);
  expect(attempt.progress.inDoubt).toBe(true);
});

test.each([
  [{ folder: '/In: box/../Web/', openNote: true }, 'obsidian://new?file=In%3A%20box%2FWeb%2FTides.md'],
  [{ mode: 'append' }, 'obsidian://new?file=Clippings%2FTides.md&append&silent'],
  [{ mode: 'append', appendTo: 'Logs/100% read.md' }, 'obsidian://new?file=Logs%2F100%25%20read.md&append&silent'],
  [{ mode: 'daily', vault: 'V' }, 'obsidian://daily?vault=V&append&silent'],
] as const)('%j goes to %s', async (options, target) => {
  expect((await handOver(options)).uri?.split('&content=')[0]).toBe(target);
});

test('text added to another note names its source in place of front matter', async () => {
  const { uri } = await handOver({ mode: 'daily' }, sampleNote({ tags: ['deep sea'] }));
  expect(new URL(uri!).searchParams.get('content')).toBe(
    '\n# Tides\n\nThe moon pulls the sea.\n\nSource: <https://example.com/tides> #deep-sea\n',
  );
});

test('a megabyte goes whole through the clipboard, with a line to show if that fails', async () => {
  const { uri, copied } = await handOver({}, sampleNote({ frontMatter: '', body: MEGABYTE }));
  expect(Buffer.byteLength(MEGABYTE)).toBeGreaterThan(2 ** 20);
  expect(copied).toBe(MEGABYTE);
  expect(uri).toMatch(/^obsidian:\/\/new\?file=Clippings%2FTides\.md&silent&clipboard&content=Obsidian%20could%20not/);
});

test('no text can add a parameter or outgrow the address', async () => {
  const text = fc.string({
    unit: fc.oneof(fc.constantFrom('&overwrite', '#', '+', '%', '潮'.repeat(60)), fc.string()),
  });
  await fc.assert(
    fc.asyncProperty(text, async (body) => {
      const { uri, copied } = await handOver({}, sampleNote({ frontMatter: '', body }));
      const parameters = new URL(uri!).searchParams;
      expect(uri!.length).toBeLessThanOrEqual(MAX_URI_CHARS);
      expect(parameters.has('overwrite')).toBe(false);
      expect(copied ?? parameters.get('content')).toBe(body);
    }),
    { seed: 8 },
  );
});
