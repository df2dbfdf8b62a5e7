import { type Excerpt, passagesOf } from '../search/passages.ts';
import type { HistorySearch } from '../search/search.ts';
import { latestEntries } from '../store/clips.ts';
import { database } from '../store/database.ts';
import type { Entry } from '../store/records.ts';

export interface Result {
  entry: Entry;
  passages: Excerpt[];
}

export interface Results {
  shown: Result[];
  total: number;
  /** Whether a search chose them. */
  searched: boolean;
  loosened: boolean;
  /** The words of the search, without its filters. */
  words: string;
}

export async function latestResults(limit: number): Promise<Results> {
  const { entries, total } = await latestEntries(limit);
  const { store } = (await database()).transaction('texts');
  const texts = await Promise.all(entries.map(({ id }) => store.get(id)));
  const shown = entries.map((entry, index) => ({ entry, passages: passagesOf(texts[index], []) }));
  return { shown, total, searched: false, loosened: false, words: '' };
}

/** Loads the text of only the clips that it shows. */
export async function searchResults(search: HistorySearch, text: string, limit: number): Promise<Results> {
  const { ids, hits, loosened, words } = await search.find(text);
  const reading = (await database()).transaction(['entries', 'texts']);
  const shown = await Promise.all(
    ids.slice(0, limit).map(async (id) => {
      const [entry, plain] = await Promise.all([
        reading.objectStore('entries').get(id),
        reading.objectStore('texts').get(id),
      ]);
      return entry ? { entry, passages: passagesOf(plain, hits(id)) } : [];
    }),
  );
  return { shown: shown.flat(), total: ids.length, searched: true, loosened, words };
}
