import { asFailure } from '../../../../filters/llm/unjudged.ts';
import { modelFailed } from '../../../../filters/query/meaning.ts';
import { modelKnows, type OnProgress, ratePassages } from '../../../../filters/query/ratings.ts';
import type { Problem } from '../../../../page/problem.ts';
import { detectLanguage, languageCode } from '../../../../text/language.ts';
import { rateRemembered } from '../../models/local/judge.ts';
import { parseSearch, type Subject, subjectOf } from '../search/filter.ts';
import { excerpt } from '../search/passages.ts';
import { HEAD_LINES } from '../search/segment.ts';
import { latestEntries } from '../store/clips.ts';
import { database } from '../store/database.ts';
import type { Entry } from '../store/records.ts';
import type { Result, Results } from './results.ts';

/** The model reads at each search, so it gets this many of the latest clips, and this many blocks of them in all. */
const CLIPS = 100;
const BLOCKS = 800;
/** Stricter than on one page, as so many unrelated passages give more lucky ratings. */
const MIN_CLIP_RATING = -7.5;

/** The clips that some of the words found, and the latest ones that pass the search's filters. */
async function candidatesFor(text: string, { shown, loosened }: Results): Promise<Entry[]> {
  // A quotation or a NOT asks for those very words, so no clip passes without the index.
  const passes = parseSearch<Subject>(text, (term) => () => term.negated || !term.quoted);
  const listed = new Set(shown.map(({ entry }) => entry.id));
  const latest = (await latestEntries(CLIPS)).entries.filter(
    (entry) => !listed.has(entry.id) && passes(subjectOf({ ...entry, url: entry.metadata.url })),
  );
  return [...(loosened ? shown.map(({ entry }) => entry) : []), ...latest];
}

async function closeClips(
  text: string,
  results: Results,
  signal: AbortSignal | undefined,
  onProgress: OnProgress,
): Promise<{ close: Result[]; partlyRead: boolean }> {
  const entries = await candidatesFor(text, results);
  const { store } = (await database()).transaction('texts');
  const texts = await Promise.all(entries.map(({ id }) => store.get(id)));
  const share = Math.ceil(BLOCKS / entries.length);
  const blocks = entries.flatMap((entry, index) => {
    const lines = texts[index]?.lines ?? [];
    const opening = lines.slice(HEAD_LINES, HEAD_LINES + share);
    const sample = opening.join(' ').slice(0, 2000);
    if (!modelKnows(detectLanguage(sample, languageCode(entry.metadata.language)), results.words, sample)) return [];
    const matched = results.shown.find((result) => result.entry.id === entry.id)?.passages.map((each) => each.text);
    return [...new Set([...opening, ...(matched ?? [])])].map((line) => ({
      entry,
      kind: 'paragraph' as const,
      text: line,
      headings: lines.slice(0, 1),
    }));
  });
  const rated = await ratePassages(rateRemembered, results.words, blocks, signal, onProgress);
  const ratings = rated.map(({ relevance }) => relevance);
  const close = new Map<Entry, Result>();
  for (const at of [...blocks.keys()].sort((a, b) => (ratings[b] as number) - (ratings[a] as number))) {
    const { entry, text: line } = blocks[at] as (typeof blocks)[number];
    if ((ratings[at] as number) >= MIN_CLIP_RATING && !close.has(entry)) {
      close.set(entry, { entry, passages: [excerpt(line, [], 0)] });
    }
  }
  const isCut = texts.some((plain) => !plain || plain.lines.length > HEAD_LINES + share);
  return { close: [...close.values()], partlyRead: isCut || (await latestEntries(0)).total > CLIPS };
}

/** Adds the clips that answer in other words: after those that hold every word, and before those that hold some. */
export async function withMeaning(
  text: string,
  results: Results,
  signal: AbortSignal | undefined,
  onProgress: OnProgress,
): Promise<Results & { problems?: Problem[]; partlyRead?: boolean }> {
  const { shown, total, loosened } = results;
  // Clips that hold every word already fill the page.
  if (!loosened && total > shown.length) return results;
  try {
    const { close, partlyRead } = await closeClips(text, results, signal, onProgress);
    const rest = shown.filter(({ entry }) => !close.some((other) => other.entry.id === entry.id));
    const all = loosened ? [...close, ...rest] : [...rest, ...close];
    return {
      ...results,
      shown: all,
      partlyRead,
      total: Math.max(total, all.length),
      loosened: loosened && close.length === 0,
    };
  } catch (error) {
    signal?.throwIfAborted();
    return { ...results, problems: [modelFailed(asFailure(error))] };
  }
}
