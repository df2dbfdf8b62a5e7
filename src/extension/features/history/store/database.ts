import { type DBSchema, type IDBPDatabase, type IDBPTransaction, openDB } from 'idb';
import { WinnowError } from '../../../../page/problem.ts';
import { t } from '../../../platform/i18n.ts';
import type { PlainText, Segment, Shard } from '../search/segment.ts';
import { type Body, type Clipping, type Entry, STORE_VERSION } from './records.ts';

interface Schema extends DBSchema {
  entries: { key: string; value: Entry; indexes: { at: [string, string]; page: string } };
  bodies: { key: string; value: Body };
  // The other three are the search index, which is made from those two and can be made again.
  texts: { key: string; value: PlainText };
  segments: { key: string; value: Segment; indexes: { ids: string } };
  shards: { key: [segment: string, shard: number]; value: Shard };
}

const STORES = ['entries', 'bodies', 'texts', 'segments', 'shards'] as const;

export type Writing = IDBPTransaction<Schema, typeof STORES, 'readwrite'>;

/** Every change to the entries is posted on this `BroadcastChannel`. */
export const HISTORY_CHANNEL = 'history';

let opening: Promise<IDBPDatabase<Schema>> | undefined;

function migrate(created: IDBPDatabase<Schema>, from: number): void {
  if (from < 1) {
    const entries = created.createObjectStore('entries', { keyPath: 'id' });
    entries.createIndex('at', ['at', 'id']);
    entries.createIndex('page', 'page');
    created.createObjectStore('bodies');
    created.createObjectStore('texts');
    created.createObjectStore('segments', { keyPath: 'key' }).createIndex('ids', 'ids', { multiEntry: true });
    created.createObjectStore('shards');
  }
}

/** IndexedDB, which content scripts cannot read. It is opened at its first use. */
export function database(): Promise<IDBPDatabase<Schema>> {
  const forget = (): void => {
    opening = undefined;
  };
  opening ??= openDB<Schema>('winnow-history', STORE_VERSION, {
    upgrade: migrate,
    terminated: forget,
    blocking(_from, _to, { target }) {
      (target as IDBDatabase).close();
      forget();
    },
  }).catch((error: Error) => {
    forget();
    throw error.name === 'VersionError' ? new WinnowError('newer-history', t('historyNewer')) : storageFault(error);
  });
  return opening;
}

function storageFault({ name, message }: Error): WinnowError {
  return name === 'QuotaExceededError'
    ? new WinnowError('storage-full', t('historyDiskFull'))
    : new WinnowError('storage-failed', t('historyStorageFailed', message || name));
}

/** Does all of `work` or none of it, and resolves once it is on disk. `work` may await only the transaction. */
export async function write<Result>(work: (writing: Writing) => Promise<Result>): Promise<Result> {
  let writing: Writing | undefined;
  try {
    writing = (await database()).transaction(STORES, 'readwrite', { durability: 'strict' });
    return (await Promise.all([work(writing), writing.done]))[0];
  } catch (error) {
    const cause = writing?.error ?? (error as Error);
    try {
      writing?.abort();
    } catch {
      // It has ended already.
    }
    throw cause instanceof WinnowError ? cause : storageFault(cause);
  }
}

/** A `write` that changes entries, which open history pages then show. */
export async function change<Result>(work: (writing: Writing) => Promise<Result>): Promise<Result> {
  const result = await write(work);
  const channel = new BroadcastChannel(HISTORY_CHANNEL);
  channel.postMessage('changed');
  channel.close();
  return result;
}

export function dropSegment(writing: Writing, key: string): Promise<unknown> {
  return Promise.all([
    writing.objectStore('segments').delete(key),
    writing.objectStore('shards').delete(IDBKeyRange.bound([key], [key, Infinity])),
  ]);
}

/** Takes the clips' words out of the index. It only deletes, so it works on a full disk. */
export async function unindex(writing: Writing, ids: string[]): Promise<void> {
  const holding = writing.objectStore('segments').index('ids');
  const keys = new Set(await Promise.all(ids.map((id) => holding.getKey(id))));
  await Promise.all([
    ...[...keys].map((key) => key && dropSegment(writing, key)),
    ...ids.map((id) => writing.objectStore('texts').delete(id)),
  ]);
}

export async function readClipping(
  within: IDBPTransaction<Schema, typeof STORES, 'readonly' | 'readwrite'>,
  id: string,
): Promise<Clipping | undefined> {
  const [entry, body] = await Promise.all([
    within.objectStore('entries').get(id),
    within.objectStore('bodies').get(id),
  ]);
  return entry && body && { entry, body };
}

/** Those that are still there, in the order given. */
export async function readClippings(ids: string[]): Promise<Clipping[]> {
  const reading = (await database()).transaction(STORES);
  return (await Promise.all(ids.map((id) => readClipping(reading, id)))).filter((found) => found !== undefined);
}

export function putClipping(writing: Writing, { entry, body }: Clipping): Promise<unknown> {
  return Promise.all([writing.objectStore('entries').put(entry), writing.objectStore('bodies').put(body, entry.id)]);
}

export function deleteClipping(writing: Writing, id: string): Promise<unknown> {
  return Promise.all([writing.objectStore('entries').delete(id), writing.objectStore('bodies').delete(id)]);
}
