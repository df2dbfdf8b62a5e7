import { Pace } from '../../../../page/pace.ts';
import { markdownOf } from '../markdown.ts';
import { database, dropSegment, readClippings, write } from '../store/database.ts';
import type { Clipping } from '../store/records.ts';
import { plainLines } from './plain-text.ts';
import { SEGMENT_CLIPS, type Segment, SegmentBuilder } from './segment.ts';

export interface IndexState {
  segments: Segment[];
  /** The clips that are in no segment, latest first. */
  waiting: string[];
}

export function linesOf(clipping: Clipping): string[] {
  const { title, tags, metadata } = clipping.entry;
  const lines = plainLines(markdownOf(clipping));
  // The head has both already.
  if (lines[0] === title) lines.shift();
  if (/^Source: (?:https?|file):/.test(lines[0] ?? '')) lines.shift();
  return [title, tags.join(', '), metadata.url.replace(/^https?:\/\/(?:www\.)?|[?#].*/gs, ''), ...lines];
}

async function readState(): Promise<IndexState> {
  const reading = (await database()).transaction(['entries', 'segments']);
  const [ids, segments] = await Promise.all([
    reading.objectStore('entries').index('at').getAllKeys(),
    reading.objectStore('segments').getAll(),
  ]);
  const indexed = new Set(segments.flatMap((segment) => segment.ids));
  return { segments, waiting: ids.filter((id) => !indexed.has(id)).reverse() };
}

/** Fills up the one segment that has room, or starts another. Undefined if a clip changed meanwhile. */
async function indexSome({ segments, waiting }: IndexState): Promise<IndexState | undefined> {
  const open = segments.find(({ ids }) => ids.length < SEGMENT_CLIPS);
  const room = SEGMENT_CLIPS - (open?.ids.length ?? 0);
  const clippings = await readClippings([...(open?.ids ?? []), ...waiting.slice(0, room)]);
  const { store } = (await database()).transaction('texts');
  const known = await Promise.all(clippings.map(({ entry }) => store.get(entry.id)));
  const builder = new SegmentBuilder();
  const texts = new Map<string, ReturnType<SegmentBuilder['add']>>();
  const pace = new Pace();
  for (const [index, clipping] of clippings.entries()) {
    if (pace.isDue()) await pace.pause();
    const text = builder.add(clipping.entry, known[index]?.lines ?? linesOf(clipping));
    if (!known[index]) texts.set(clipping.entry.id, text);
  }
  const { segment, shards } = builder.finish();
  return write(async (writing) => {
    const now = await Promise.all(segment.ids.map((id) => writing.objectStore('entries').get(id)));
    const same = clippings.every(({ entry }, i) => entry.at === now[i]?.at && entry.markCount === now[i]?.markCount);
    if (!same) return undefined;
    await Promise.all([
      open && dropSegment(writing, open.key),
      writing.objectStore('segments').put(segment),
      ...[...shards].map(([number, shard]) => writing.objectStore('shards').put(shard, [segment.key, number])),
      ...[...texts].map(([id, text]) => writing.objectStore('texts').put(text, id)),
    ]);
    return { segments: [...segments.filter((other) => other !== open), segment], waiting: waiting.slice(room) };
  });
}

/**
 * Indexes whatever was saved since the last time, so that the worker never has to. `report` is told the end, and the
 * stages of a long job. If it throws, the last report says what can be searched.
 */
export function updateIndex(report: (state: IndexState) => void, signal: AbortSignal): Promise<void> {
  return navigator.locks.request('history-index', { signal }, async () => {
    let state = await readState();
    try {
      while (state.waiting.length > 0) {
        signal.throwIfAborted();
        if (state.waiting.length > SEGMENT_CLIPS) report(state);
        state = (await indexSome(state)) ?? (await readState());
      }
    } finally {
      report(state);
    }
  });
}
