import type { PageMark } from '../../../src/extension/features/history/store/mark.ts';
import type { Clipping, Entry } from '../../../src/extension/features/history/store/records.ts';
import { pageKey } from '../../../src/page/address.ts';

export const ROWS = { code: 'rows', message: 'Only some rows were read.', missing: '40 of 500 rows' };

/** A note called `title`, whose text follows its heading. */
export function clipping(
  title: string,
  text: string,
  { url = 'https://example.org/a', ...more }: Partial<Entry> & { url?: string } = {},
): Clipping {
  const entry: Entry = {
    id: title,
    kind: 'note',
    page: pageKey(url),
    at: '2025-03-04T12:00:00.000Z',
    title,
    metadata: { title, url },
    tags: [],
    problems: [],
    ...more,
  };
  return { entry, body: { markdown: `# ${title}\n\n${text}\n` } };
}

export function mark(id: string, exact: string, comment = ''): PageMark {
  return { id, exact, comment, position: 0.5, quotes: [], colour: 'yellow', createdAt: '2025-03-04T12:00:00.000Z' };
}

export function markedPage(title: string, url: string, marks: PageMark[], at = '2025-03-05T12:00:00.000Z'): Clipping {
  const { entry } = clipping(title, '', {
    url,
    at,
    id: `marks:${pageKey(url)}`,
    kind: 'marks',
    markCount: marks.length,
  });
  return { entry, body: { markdown: '', marks } };
}

/** Written out here, so that the tests also pin format 1. */
export function backupOf(clippings: Clipping[]): string {
  const clips = clippings.map(({ entry: { page: _page, markCount: _count, ...entry }, body }) => ({
    ...entry,
    ...body,
  }));
  return JSON.stringify({ format: 'winnow-history', version: 1, clips });
}
