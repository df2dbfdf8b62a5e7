import * as v from 'valibot';
import { cosineWith } from '../../../filters/query/cosine.ts';
import { wordFinder } from '../../../filters/query/marks.ts';
import type { Judges } from '../../../page/verdict.ts';
import type { LoadStemmer } from '../../../text/language.ts';
import type { ContentModule, Host } from '../../content/host.ts';
import { queryFilterOf } from '../../content/query-filter.ts';
import type { View } from '../../content/view.ts';
import { noInput } from '../../platform/messaging/protocol.ts';
import { readsPdf } from '../../platform/stand-in.ts';
import type { HighlightTabCalls } from './calls.ts';
import { type FindWords, Painter } from './painter.ts';
import { Refiner } from './refiner.ts';
import { Search } from './search.ts';

export interface Highlighter extends ContentModule<HighlightTabCalls> {
  judges: Pick<Judges, 'bm25' | 'cosine'>;
  /** Shows the session's matches on the page, with the bar, until they are closed. */
  show(): void;
  /** Closes them. The query stays if something else holds the session. */
  hide(): void;
  /** Finds the words of a view's query in any text. */
  findWords(view: View): Promise<FindWords>;
  /** Paints matches in other nodes than the page's, such as the reader's. */
  createPainter(name: string, signal: AbortSignal): Painter;
}

export function createHighlighter(host: Host): Highlighter {
  const stemmers: LoadStemmer = async (code) => (await host.load('stemmers')).loadStemmer(code);
  const findWords = async ({ page, recipe, model }: View): Promise<FindWords> => {
    const filter = model?.type === 'semantic' ? { type: 'bm25' as const, query: model.query } : queryFilterOf(recipe);
    return filter ? wordFinder(page, filter, stemmers) : () => [];
  };
  const refiner = new Refiner(host, stemmers);
  let search: Search | undefined;
  const show = (): void => {
    // A PDF's matches show in the reader view.
    if (search || readsPdf()) return;
    search = new Search(host, findWords);
    search.signal.addEventListener('abort', () => {
      search = undefined;
      refiner.stop();
    });
    search.refresh({ fresh: true }).catch(() => undefined);
  };
  return {
    judges: { bm25: refiner.judge, cosine: cosineWith(stemmers) },
    show,
    hide: () => search?.hide(),
    findWords,
    createPainter: (name, signal) => new Painter(name, signal),
    calls: {
      show: { input: noInput, run: show },
      step: {
        input: v.picklist([1, -1]),
        run: async (direction) => (readsPdf() ? await host.load('reader') : search)?.step(direction) ?? 0,
      },
    },
  };
}
