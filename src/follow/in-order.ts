import { pageKey } from '../page/address.ts';
import type { Pager } from './pager.ts';

/** What the walk needs to know of a page that was loaded, or that failed to load. */
export interface Stop {
  /** Its address, after any redirect. */
  url: string;
  pager?: Pager | undefined;
}

/**
 * Yields all the pages of the piece that `start` is one page of, from the first, each once. `load` should give a
 * failed page as a stop with no pager: the walk then goes on with the pages that the others link to.
 * Nothing is loaded ahead, so the caller sets a limit by leaving its loop.
 */
export async function* pagesInOrder<Loaded extends Stop>(
  start: Loaded,
  load: (url: string, number: number) => Promise<Loaded>,
): AsyncGenerator<Loaded> {
  const known = new Map<number, string>();
  const seen = new Set([pageKey(start.url)]);
  const waiting = new Map([[start.pager?.number ?? 1, start]]);
  const learn = ({ pager }: Stop): void => {
    for (const { number, url } of pager?.pages ?? []) if (!known.has(number)) known.set(number, url);
  };
  const lowestAbove = (floor: number): number =>
    Math.min(...[...known.keys(), ...waiting.keys()].filter((number) => number > floor));
  learn(start);
  let done = 0;
  for (let number = lowestAbove(done); number < Infinity; number = lowestAbove(done)) {
    const ready = waiting.get(number);
    if (ready) {
      waiting.delete(number);
      done = number;
      yield ready;
      continue;
    }
    const url = known.get(number) as string;
    const stop = seen.has(pageKey(url)) ? undefined : await load(url, number);
    // A site may answer for a page past its last with one that has been read.
    if (stop && !seen.has(pageKey(stop.url))) {
      waiting.set(number, stop);
      seen.add(pageKey(url)).add(pageKey(stop.url));
      learn(stop);
    } else done = number;
  }
}
