import type { DestinationId, Note } from '../page/note.ts';
import { type Problem, WinnowError, whatIsMissing } from '../page/problem.ts';
import { say } from '../page/say.ts';
import type { Destination, Progress, Receipt } from './destination.ts';
import { countAttempt } from './retry-plan.ts';

export const KEPT_HANDOVERS = 10;

/** What is stored about a clip, apart from the note itself. */
export interface Entry {
  version: 1;
  id: string;
  title: string;
  url: string;
  clippedAt: string;
  destination: DestinationId;
  state: 'sending' | 'failed' | 'handed';
  cause?: Problem | undefined;
  progress: Progress;
  /** What the note lacks, in a few words. */
  missing?: string | undefined;
  attempts?: number | undefined;
  /** In milliseconds since 1970. A clip without it waits for the user. */
  retryAt?: number | undefined;
}

export interface OutboxStore {
  /** Stores both or neither. */
  add(entry: Entry, note: Note): Promise<void>;
  update(entry: Entry): Promise<void>;
  remove(id: string): Promise<void>;
  entries(): Promise<Entry[]>;
  note(id: string): Promise<Note | undefined>;
}

/** A clip on its way. One that is not `stored` exists only in memory. */
export interface Parcel {
  entry: Entry;
  note: Note;
  stored: boolean;
  /** The tab that the user sent it from, on the first attempt. */
  tabId?: number | undefined;
}

export type SendResult = { receipt: Receipt } | { cause: Problem };

export interface OutboxHost {
  store: OutboxStore;
  open(parcel: Parcel): Promise<Destination>;
  toProblem(error: unknown): Problem;
  /** Hears of each delivery before the clip leaves the store, and gives what to add to its report. */
  delivered?(parcel: Parcel, receipt: Receipt): Promise<Problem[]>;
}

const interrupted = (): Problem => ({ code: 'interrupted', message: say('sendInterrupted') });

/** Keeps each clip from before it is sent until its delivery is confirmed. There must be only one at a time. */
export class Outbox {
  readonly #host: OutboxHost;
  /** An entry that is stored as `sending` and is not here was cut short. */
  readonly #underWay = new Set<string>();
  readonly #queues = new Map<DestinationId, Promise<unknown>>();

  constructor(host: OutboxHost) {
    this.#host = host;
  }

  /** A clip that must not or cannot be stored is still worth sending. */
  async accept(note: Note, destination: DestinationId, { keep }: { keep: boolean }): Promise<Parcel> {
    const { id, title, clippedAt, metadata } = note;
    const entry: Entry = {
      version: 1,
      id,
      title,
      url: metadata.url,
      clippedAt,
      destination,
      state: 'sending',
      progress: {},
      missing: whatIsMissing(note.problems ?? []),
      ...countAttempt({}),
    };
    this.#underWay.add(id);
    const stored =
      keep &&
      (await this.#host.store.add(entry, note).then(
        () => true,
        () => false,
      ));
    return { entry, note, stored };
  }

  /** Sends to each destination one note at a time, in order. */
  deliver(parcel: Parcel): Promise<SendResult> {
    const { id, destination } = parcel.entry;
    const outcome = (this.#queues.get(destination) ?? Promise.resolve())
      .then(() => this.#attempt(parcel))
      .finally(() => this.#underWay.delete(id));
    this.#queues.set(
      destination,
      outcome.catch(() => undefined),
    );
    return outcome;
  }

  /** Leaves an accepted clip for the user to send. */
  async hold(parcel: Parcel, cause: Problem): Promise<SendResult> {
    await this.#update(parcel, { state: 'failed', cause }).finally(() => this.#underWay.delete(parcel.entry.id));
    return { cause };
  }

  /** Takes a stored clip up again, to `deliver`. Throws `may-duplicate` where the user must agree first. */
  async reopen(id: string, { mayDuplicate }: { mayDuplicate: boolean }): Promise<Parcel> {
    if (this.#underWay.has(id)) throw new WinnowError('under-way', say('sendUnderWay'));
    this.#underWay.add(id);
    try {
      const note = await this.note(id);
      const entry = (await this.#host.store.entries()).find((each) => each.id === id) ?? gone();
      if (entry.progress.inDoubt && !mayDuplicate) {
        throw new WinnowError('may-duplicate', say('sendInDoubt'));
      }
      const parcel = { entry, note, stored: true };
      await this.#update(parcel, { state: 'sending', cause: undefined, ...countAttempt(entry) });
      return parcel;
    } catch (error) {
      this.#underWay.delete(id);
      throw error;
    }
  }

  /** Latest first. */
  async list(): Promise<Entry[]> {
    const before = new Set(this.#underWay);
    const entries = await this.#host.store.entries();
    const cutShort = ({ id, state }: Entry): boolean =>
      state === 'sending' && !before.has(id) && !this.#underWay.has(id);
    return entries
      .map((entry): Entry => (cutShort(entry) ? { ...entry, state: 'failed', cause: interrupted() } : entry))
      .sort((a, b) => b.clippedAt.localeCompare(a.clippedAt));
  }

  async note(id: string): Promise<Note> {
    return (await this.#host.store.note(id)) ?? gone();
  }

  async remove(id: string): Promise<void> {
    if (this.#underWay.has(id)) throw new WinnowError('under-way', say('sendUnderWay'));
    await this.#host.store.remove(id);
  }

  async #attempt(parcel: Parcel): Promise<SendResult> {
    let receipt: Receipt;
    try {
      const send = await this.#host.open(parcel);
      const record = (progress: Progress): Promise<void> => this.#update(parcel, { progress });
      receipt = await send(parcel.note, { progress: parcel.entry.progress, record });
    } catch (error) {
      return this.hold(parcel, this.#host.toProblem(error));
    }
    const remarks = (await this.#host.delivered?.(parcel, receipt)) ?? [];
    if (parcel.stored) await (receipt.confirmed ? this.#host.store.remove(parcel.entry.id) : this.#keepHanded(parcel));
    return { receipt: { ...receipt, problems: [...receipt.problems, ...remarks] } };
  }

  async #keepHanded(parcel: Parcel): Promise<void> {
    await this.#update(parcel, { state: 'handed' });
    const others = (await this.list()).filter(({ id, state }) => state === 'handed' && id !== parcel.entry.id);
    for (const { id } of others.slice(KEPT_HANDOVERS - 1)) await this.#host.store.remove(id);
  }

  async #update(parcel: Parcel, change: Partial<Entry>): Promise<void> {
    parcel.entry = { ...parcel.entry, ...change };
    if (parcel.stored) await this.#host.store.update(parcel.entry);
  }
}

function gone(): never {
  throw new WinnowError('not-in-outbox', say('sendNotInOutbox'));
}
