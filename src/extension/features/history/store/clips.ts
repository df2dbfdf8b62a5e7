import { pageKey } from '../../../../page/address.ts';
import type { NoteSource } from '../../../../page/note.ts';
import type { Problem } from '../../../../page/problem.ts';
import { t } from '../../../platform/i18n.ts';
import { toProblem } from '../../../platform/notice.ts';
import { change, database, deleteClipping, putClipping, readClipping, unindex } from './database.ts';
import type { Clipping, Delivery, Entry } from './records.ts';

type Details = Pick<Entry, 'id' | 'kind' | 'at' | 'title' | 'tags' | 'delivery'>;

function clippingOf({ markdown, metadata, query, problems = [] }: NoteSource, details: Details): Clipping {
  return { entry: { ...details, page: pageKey(metadata.url), metadata, problems, query }, body: { markdown } };
}

/** A send or a copy stands whatever becomes of its record, so a failure here is only reported. */
function problemsOf(saving: Promise<unknown>, what: 'historyNotKept' | 'historyNotUpdated'): Promise<Problem[]> {
  return saving.then(
    () => [],
    (error) => [{ code: 'not-in-history', message: t(what, toProblem(error).message) }],
  );
}

/** Never for a private window. */
export function keepNote(source: NoteSource, details: Omit<Details, 'kind'>): Promise<Problem[]> {
  const clipping = clippingOf(source, { ...details, kind: 'note' });
  return problemsOf(
    change((writing) => putClipping(writing, clipping)),
    'historyNotKept',
  );
}

/** Does nothing for a note that was never kept, or has been deleted. */
export function keepDelivery(id: string, delivery: Delivery): Promise<Problem[]> {
  const updating = change(async (writing) => {
    const entry = await writing.objectStore('entries').get(id);
    if (entry) await writing.objectStore('entries').put({ ...entry, delivery });
  });
  return problemsOf(updating, 'historyNotUpdated');
}

/** Never for a private window. A copy takes the place of an earlier one with the same text. */
export function keepCopies(sources: NoteSource[]): Promise<Problem[]> {
  const at = new Date().toISOString();
  const keeping = change(async (writing) => {
    for (const source of sources) {
      const copy = clippingOf(source, {
        id: crypto.randomUUID(),
        kind: 'copy',
        at,
        title: source.metadata.title,
        tags: [],
      });
      for (const { id, kind } of await writing.objectStore('entries').index('page').getAll(copy.entry.page)) {
        if (kind !== 'copy' || (await readClipping(writing, id))?.body.markdown !== source.markdown) continue;
        await Promise.all([unindex(writing, [id]), deleteClipping(writing, id)]);
      }
      await putClipping(writing, copy);
    }
  });
  return problemsOf(keeping, 'historyNotKept');
}

const latestFirst = (a: { at: string }, b: { at: string }): number => Number(a.at < b.at) - Number(a.at > b.at);

/** Latest first. */
export async function entriesOfPage(url: string): Promise<Entry[]> {
  return (await (await database()).getAllFromIndex('entries', 'page', pageKey(url))).sort(latestFirst);
}

/** Reads no more entries than it gives. */
export async function latestEntries(limit: number): Promise<{ entries: Entry[]; total: number }> {
  const { store } = (await database()).transaction('entries');
  const entries: Entry[] = [];
  let cursor = await store.index('at').openCursor(null, 'prev');
  for (; cursor && entries.length < limit; cursor = await cursor.continue()) entries.push(cursor.value);
  return { entries, total: await store.count() };
}
