import { pageKey } from '../../../../page/address.ts';
import { change, database, deleteClipping, putClipping, readClipping, unindex } from './database.ts';
import type { PageMark } from './mark.ts';
import { marksId } from './records.ts';

export interface MarksChange {
  url: string;
  title: string;
  /** New marks, and changed ones under their old ids. */
  put: PageMark[];
  remove: string[];
  /** All the page's marks, rendered. Without it, the history writes them from their quotes. */
  markdown?: string | undefined;
}

export const inPageOrder = (marks: PageMark[]): PageMark[] => marks.toSorted((a, b) => a.position - b.position);

/** In page order. */
export async function marksOf(url: string): Promise<PageMark[]> {
  return (await (await database()).get('bodies', marksId(pageKey(url))))?.marks ?? [];
}

/**
 * Changes marks by id, so that two tabs never overwrite each other, and gives all that the page then has. Throws
 * `storage-full` or `storage-failed`, and then changes nothing.
 */
export function changeMarks({ url, title, put, remove, markdown = '' }: MarksChange): Promise<PageMark[]> {
  const page = pageKey(url);
  const id = marksId(page);
  return change(async (writing) => {
    const old = await readClipping(writing, id);
    const byId = new Map([...(old?.body.marks ?? []), ...put].map((mark) => [mark.id, mark]));
    for (const removed of remove) byId.delete(removed);
    const marks = inPageOrder([...byId.values()]);
    await unindex(writing, [id]);
    if (marks.length === 0) {
      await deleteClipping(writing, id);
      return marks;
    }
    const metadata = { title: title || (old?.entry.title ?? ''), url };
    const at = new Date().toISOString();
    await putClipping(writing, {
      entry: {
        id,
        kind: 'marks',
        page,
        at,
        title: metadata.title,
        metadata,
        tags: [],
        problems: [],
        markCount: marks.length,
      },
      body: { markdown, marks },
    });
    return marks;
  });
}
