import { Pace } from '../../../../page/pace.ts';
import type { PageMark } from '../../history/store/mark.ts';
import { holds, type PageText, PICTURE, type Place } from './page-text.ts';
import { describe, locate } from './quote.ts';

/** A mark, and where it is in one reading of the page. */
export interface Anchored {
  mark: PageMark;
  /** In page order, each within one block. */
  places: Place[];
  /** Whether every block of it was found. */
  isWhole: boolean;
}

export type MarkedText = Pick<PageMark, 'exact' | 'images' | 'position' | 'quotes'>;

/** `places` are in page order, each within one block. */
export async function describePassage(page: PageText, places: Place[], pace = new Pace()): Promise<MarkedText> {
  const quotes = await pace.map(places, (place) => describe(page, place));
  const images = places.flatMap((place) =>
    page.atomsOf(page.blockAt(place.start)).flatMap((atom) => (holds(place, atom) && atom.url) || []),
  );
  return {
    exact: quotes.map(({ exact }) => exact.replace(PICTURE, '\uFFFC')).join('\n'),
    ...(images.length > 0 && { images }),
    position: quotes[0]?.position ?? 0,
    quotes,
  };
}

/** Those that were found come first, in page order. */
export async function anchor(page: PageText, marks: PageMark[]): Promise<Anchored[]> {
  const pace = new Pace();
  const anchored: Anchored[] = [];
  for (const mark of marks) {
    const found = (await pace.map(mark.quotes, (quote) => locate(page, quote))).filter((place) => place !== undefined);
    const places = found.sort((a, b) => a.start - b.start).flatMap((place) => page.split(place));
    anchored.push({ mark, places, isWhole: found.length > 0 && found.length === mark.quotes.length });
  }
  const startOf = ({ places }: Anchored): number => places[0]?.start ?? page.text.length;
  return anchored.sort((a, b) => startOf(a) - startOf(b));
}
