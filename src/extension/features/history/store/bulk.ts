import { change, database, deleteClipping, putClipping, readClipping, readClippings, unindex } from './database.ts';
import { inPageOrder } from './marks.ts';
import type { Clipping } from './records.ts';

/** Oldest first. */
export async function allClippings(): Promise<Clipping[]> {
  return readClippings(await (await database()).getAllKeysFromIndex('entries', 'at'));
}

/** Gives what it deleted, for `addClippings` to put back. Nothing of it stays in the store. */
export function deleteClippings(ids: string[]): Promise<Clipping[]> {
  return change(async (writing) => {
    const found = await Promise.all(ids.map((id) => readClipping(writing, id)));
    await Promise.all([unindex(writing, ids), ...ids.map((id) => deleteClipping(writing, id))]);
    return found.filter((clipping) => clipping !== undefined);
  });
}

/** What is here stands, and gains the marks that it lacks. Undefined if it lacks none. */
export function withMarksOf(here: Clipping, other: Clipping): Clipping | undefined {
  const own = here.body.marks ?? [];
  const known = new Set(own.map(({ id }) => id));
  const added = other.body.marks?.filter(({ id }) => !known.has(id)) ?? [];
  if (added.length === 0) return undefined;
  const marks = inPageOrder([...own, ...added]);
  // Neither rendering holds all the marks now.
  return { entry: { ...here.entry, markCount: marks.length }, body: { markdown: '', marks } };
}

/** Adds all or none, overwrites nothing, and gives how many brought something new. Their ids must differ. */
export function addClippings(clippings: Clipping[]): Promise<number> {
  return change(async (writing) => {
    const stored = new Set(await writing.objectStore('entries').getAllKeys());
    const added = await Promise.all(
      clippings.map(async (clipping) => {
        const { id } = clipping.entry;
        const here = stored.has(id) ? await readClipping(writing, id) : undefined;
        const merged = here ? withMarksOf(here, clipping) : clipping;
        if (merged) await Promise.all([here && unindex(writing, [id]), putClipping(writing, merged)]);
        return merged;
      }),
    );
    return added.filter(Boolean).length;
  });
}
