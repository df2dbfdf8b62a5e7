import type { Attempt } from '../../../src/destinations/destination.ts';
import type { Note } from '../../../src/page/note.ts';

export function sampleNote(changes: Partial<Note> = {}): Note {
  return {
    id: crypto.randomUUID().replaceAll('-', ''),
    title: 'Tides',
    tags: [],
    metadata: { title: 'Tides', url: 'https://example.com/tides' },
    clippedAt: '2026-03-04T05:06:00.000Z',
    folder: ['Clippings'],
    name: 'Tides',
    frontMatter: '---\ntitle: Tides\n---\n\n',
    body: '# Tides\n\nThe moon pulls the sea.\n',
    ...changes,
  };
}

/** Passed to a destination again, it acts as the outbox does on a retry. */
export function freshAttempt(): Attempt {
  const attempt: Attempt = {
    progress: {},
    async record(progress) {
      attempt.progress = progress;
    },
  };
  return attempt;
}

/** Numbered paragraphs of one-, two-, three- and four-byte letters, over a megabyte in all. */
export const MEGABYTE_PARAGRAPHS = Array.from(
  { length: 425 },
  (_, index) => `Paragraph ${index}. ${'The tide, die Flüsse, 潮の満ち引き 🌊 rise and fall. '.repeat(40).trim()}`,
);

export const MEGABYTE = `${MEGABYTE_PARAGRAPHS.join('\n\n')}\n`;
