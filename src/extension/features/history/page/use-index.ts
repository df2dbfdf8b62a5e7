import { useEffect, useState } from 'preact/hooks';
import { failureNotice, type Notice } from '../../../platform/notice.ts';
import { updateIndex } from '../search/indexer.ts';
import { HistorySearch } from '../search/search.ts';
import { database, HISTORY_CHANNEL } from '../store/database.ts';

export interface Index {
  /** Undefined until it has been read. */
  search?: HistorySearch;
  /** How many clips it holds, and how many it lacks. */
  indexed: number;
  waiting: number;
  /** Why it will go on lacking them. */
  failure?: Notice;
}

/** A number that grows whenever any part of the extension changes the history. */
export function useRevision(): number {
  const [revision, setRevision] = useState(0);
  useEffect(() => {
    const channel = new BroadcastChannel(HISTORY_CHANNEL);
    channel.onmessage = () => setRevision((last) => last + 1);
    return () => channel.close();
  }, []);
  return revision;
}

export function useIndex(revision: number): Index {
  const [index, setIndex] = useState<Index>({ indexed: 0, waiting: 0 });
  useEffect(() => {
    const overtaken = new AbortController();
    updateIndex(
      ({ segments, waiting }) =>
        setIndex({
          search: new HistorySearch(segments, async (key, shard) => (await database()).get('shards', [key, shard])),
          indexed: segments.reduce((sum, { ids }) => sum + ids.length, 0),
          waiting: waiting.length,
        }),
      overtaken.signal,
    ).catch((error) => overtaken.signal.aborted || setIndex((last) => ({ ...last, failure: failureNotice(error) })));
    return () => overtaken.abort();
  }, [revision]);
  return index;
}
