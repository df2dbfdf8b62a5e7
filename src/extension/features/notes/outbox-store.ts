import { createStore, delMany, get, getMany, keys, set, setMany } from 'idb-keyval';
import browser from 'webextension-polyfill';
import type { Entry, OutboxStore } from '../../../destinations/outbox.ts';
import { FIRST_RETRY_MS, plannedRetry } from '../../../destinations/retry-plan.ts';
import { OUTBOX_CHANNEL } from './calls.ts';

// IndexedDB, which content scripts cannot read. Notes are kept apart from entries so that listing stays quick.
const database = createStore('winnow-outbox', 'outbox');
const entryKey = (id: string): string => `entry.${id}`;
const noteKey = (id: string): string => `note.${id}`;

async function entries(): Promise<Entry[]> {
  const entryKeys = (await keys<string>(database)).filter((key) => key.startsWith(entryKey('')));
  return (await getMany<Entry | undefined>(entryKeys, database)).filter((entry) => entry !== undefined);
}

export const RETRY_ALARM = 'notes-retry';

/** Sets the badge and the alarm. A clip counts from the moment it is stored, so both stand if the worker is stopped. */
export async function remindOfUnsent(): Promise<void> {
  const unsent = (await entries()).filter(({ state }) => state !== 'handed');
  const next = Math.min(...unsent.flatMap((entry) => plannedRetry(entry) ?? []));
  // One that is overdue may still be under way.
  const when = next > Date.now() ? next : Date.now() + FIRST_RETRY_MS;
  await Promise.all([
    browser.action.setBadgeText({ text: unsent.length > 0 ? String(unsent.length) : '' }),
    Number.isFinite(when) ? browser.alarms.create(RETRY_ALARM, { when }) : browser.alarms.clear(RETRY_ALARM),
  ]);
}

async function announce(write: Promise<void>): Promise<void> {
  await write;
  const channel = new BroadcastChannel(OUTBOX_CHANNEL);
  channel.postMessage('changed');
  channel.close();
  void remindOfUnsent();
}

export const outboxStore: OutboxStore = {
  add: (entry, note) =>
    announce(
      setMany(
        [
          [entryKey(entry.id), entry],
          [noteKey(entry.id), note],
        ],
        database,
      ),
    ),
  update: (entry) => announce(set(entryKey(entry.id), entry, database)),
  remove: (id) => announce(delMany([entryKey(id), noteKey(id)], database)),
  entries,
  note: (id) => get(noteKey(id), database),
};
