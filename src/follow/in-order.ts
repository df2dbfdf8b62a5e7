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
  const own = start.pager?.number ?? 1;
  const waiting = new Map([[own, start]]);
  // A pager that shows no numbers may be one out about its own, so only the distances in it count.
  const learn = ({ pager }: Stop, place: number): void => {
    const shift = place - (pager?.number ?? 0);
    for (const { number, url } of pager?.pages ?? []) if (!known.has(number + shift)) known.set(number + shift, url);
  };
  const lowestAbove = (floor: number): number =>
    Math.min(...[...known.keys(), ...waiting.keys()].filter((number) => number > floor));
  learn(start, own);
  let done = -Infinity;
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
      learn(stop, number);
    } else done = number;
  }
}
