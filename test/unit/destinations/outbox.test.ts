import { expect, onTestFinished, test, vi } from 'vitest';
import type { Destination } from '../../../src/destinations/destination.ts';
import { type Entry, KEPT_HANDOVERS, Outbox, type OutboxStore } from '../../../src/destinations/outbox.ts';
import { plannedRetry } from '../../../src/destinations/retry-plan.ts';
import type { Note } from '../../../src/page/note.ts';
import { WinnowError } from '../../../src/page/problem.ts';
import { sampleNote } from '../../support/notes/samples.ts';

function memoryStore(): OutboxStore {
  const rows = new Map<string, { entry: Entry; note: Note }>();
  return {
    add: async (entry, note) => void rows.set(entry.id, { entry, note }),
    update: async (entry) => void Object.assign(rows.get(entry.id)!, { entry }),
    remove: async (id) => void rows.delete(id),
    entries: async () => [...rows.values()].map(({ entry }) => entry),
    note: async (id) => rows.get(id)?.note,
  };
}

function outboxTo(destination: Destination, store = memoryStore()) {
  const toProblem = ({ code, message }: any) => ({ code, message });
  const outbox = new Outbox({ store, open: async () => destination, toProblem });
  const send = async (note = sampleNote(), keep = true) =>
    outbox.deliver(await outbox.accept(note, 'webhook', { keep }));
  const retry = async (id: string, mayDuplicate = false) => outbox.deliver(await outbox.reopen(id, { mayDuplicate }));
  return { outbox, store, send, retry };
}

const RECEIPT = { confirmed: true, place: 'there', problems: [] };
const down = () => Promise.reject(new WinnowError('unreachable', 'Down.'));

test('a clip is stored before it is sent, and goes once it is confirmed', async () => {
  const note = sampleNote();
  const destination = vi.fn(async () => ({ ...RECEIPT, place: (await outbox.note(note.id)).title }));
  const { outbox, send } = outboxTo(destination);
  expect(await send(note)).toEqual({ receipt: { ...RECEIPT, place: 'Tides' } });
  expect(await outbox.list()).toEqual([]);
});

test('a failure stays with its cause, and two quick retries send once', async () => {
  const destination = vi.fn<Destination>(async () => RECEIPT).mockImplementationOnce(down);
  const { outbox, send, retry } = outboxTo(destination);
  const note = sampleNote();
  await send(note);
  expect(await outbox.list()).toMatchObject([{ id: note.id, state: 'failed', cause: { message: 'Down.' } }]);
  const retries = await Promise.allSettled([retry(note.id), retry(note.id)]);
  expect(retries.map(({ status }) => status)).toEqual(['fulfilled', 'rejected']);
  expect(destination).toHaveBeenCalledTimes(2);
  expect(await outbox.list()).toEqual([]);
});

test('the next worker finds a send that was cut short, and asks before risking a duplicate', async () => {
  const note = sampleNote();
  const first = outboxTo((_note, attempt) => attempt.record({ inDoubt: true }).then(() => new Promise(() => {})));
  void first.send(note);
  await vi.waitFor(async () =>
    expect(await first.outbox.list()).toMatchObject([{ state: 'sending', progress: { inDoubt: true } }]),
  );
  const second = outboxTo(async () => RECEIPT, first.store);
  expect(await second.outbox.list()).toMatchObject([{ state: 'failed', cause: { code: 'interrupted' } }]);
  await expect(second.retry(note.id)).rejects.toMatchObject({ code: 'may-duplicate' });
  expect(await second.retry(note.id, true)).toEqual({ receipt: RECEIPT });
});

test('only the latest handovers stay, and no failure is ever pushed out', async () => {
  const destination = vi.fn<Destination>(async () => ({ ...RECEIPT, confirmed: false })).mockImplementationOnce(down);
  const { outbox, send } = outboxTo(destination);
  const titles = Array.from({ length: KEPT_HANDOVERS + 3 }, (_, index) => String(index));
  for (const title of titles) await send(sampleNote({ title, clippedAt: new Date(Number(title)).toISOString() }));
  expect((await outbox.list()).map(({ title }) => title)).toEqual([...titles.slice(3).reverse(), '0']);
});

test('a private clip touches no storage, even when it fails', async () => {
  const store = vi.mockObject(memoryStore());
  const { send } = outboxTo((_note, attempt) => attempt.record({ inDoubt: true }).then(down), store);
  expect(await send(sampleNote(), false)).toMatchObject({ cause: { code: 'unreachable' } });
  expect(Object.values(store).flatMap((method) => method.mock.calls)).toEqual([]);
});

test('a full disk does not stop the send', async () => {
  const { send } = outboxTo(async () => RECEIPT, { ...memoryStore(), add: down });
  expect(await send()).toEqual({ receipt: RECEIPT });
});

test('a failure that may pass is tried again after waits that double, up to an hour', async () => {
  vi.setSystemTime(0);
  onTestFinished(() => void vi.useRealTimers());
  const { outbox, send, retry } = outboxTo(down);
  const note = sampleNote();
  const minutes: number[] = [];
  for (await send(note); minutes.length < 9; await retry(note.id))
    minutes.push(plannedRetry((await outbox.list())[0]!)! / 60_000);
  expect(minutes).toEqual([0.5, 1, 2, 4, 8, 16, 32, 60, 60]);
});

test.each<[string, Destination, 'webhook' | 'obsidian']>([
  ['may have arrived', (_note, attempt) => attempt.record({ inDoubt: true }).then(down), 'webhook'],
  ['needs the user', () => Promise.reject(new WinnowError('bad-token', 'No.')), 'webhook'],
  ['would open an app', down, 'obsidian'],
])('a clip that %s is not tried again unasked', async (_, destination, to) => {
  const { outbox } = outboxTo(destination);
  await outbox.deliver(await outbox.accept(sampleNote(), to, { keep: true }));
  expect((await outbox.list()).map(plannedRetry)).toEqual([undefined]);
});
