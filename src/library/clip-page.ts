import { capture } from '../capture/capture.ts';
import type { Scrolling } from '../capture/follow-up.ts';
import type { ScrollOptions } from '../capture/scroll/session.ts';
import type { Clip } from '../page/clip.ts';
import type { ClipOptions } from '../page/options.ts';
import type { Page } from '../page/page.ts';
import { WinnowError } from '../page/problem.ts';
import type { Judges, SiftedPage } from '../page/verdict.ts';
import { compose } from '../pipeline/compose.ts';
import { importingLoaders } from '../pipeline/loaders.ts';
import { sift } from '../pipeline/sift.ts';
import { checkOptions } from './options.ts';

const DOCUMENT_NODE = 9;
const loadScrolling = (): Promise<Scrolling> => import('../capture/scroll/scroll-through.ts');
const pagesRead = new WeakMap<Document, Page>();
const origins = new WeakMap<Clip, SiftedPage>();

/** Reads a document and writes what the filters keep, out of those in `judgesFor`. */
export async function clipDocument(
  document: Document,
  options: ClipOptions & ScrollOptions,
  judgesFor: (document?: Document) => Partial<Judges>,
): Promise<Clip> {
  // A page can shadow `nodeType` with an element's name, so only a number counts against it.
  if (typeof document !== 'object' || !document?.nodeType || Number(document.nodeType) < DOCUMENT_NODE) {
    throw new WinnowError('bad-option', 'clip takes a Document. In Node, make one with parseHtml from "winnow/node".');
  }
  checkOptions(options);
  const { url, signal, scroll, stopScrolling, onScroll } = options;
  const read = pagesRead.get(document);
  if (read)
    return clipPage(url ? { ...read, metadata: { ...read.metadata, url: String(url) } } : read, judgesFor(), options);
  const { page } = await capture(document, {
    url: url?.toString(),
    signal,
    scroll,
    stopScrolling,
    onScroll,
    loadScrolling,
    loadCaptions: () => import('../captions/transcribe.ts'),
  });
  return clipPage(page, judgesFor(document), options);
}

/** Makes `clip` take `page` for `document`, whose source has no DOM. */
export function standInFor(page: Page, document: Document): Document {
  pagesRead.set(document, page);
  return document;
}

/** The same for a page that has been captured already. */
export async function clipPage(page: Page, judges: Partial<Judges>, options: ClipOptions): Promise<Clip> {
  const { signal, filters = [{ type: 'auto' }] } = options;
  const sifting = await sift(page, filters, judges, { signal });
  const result = await compose(page, sifting, options, importingLoaders);
  origins.set(result, { page, sifting });
  return result;
}

/** What a clip was written from. */
export function originOf(result: Clip): SiftedPage {
  const origin = origins.get(result);
  if (!origin) throw new WinnowError('bad-option', 'digest takes the objects that clip returned, not copies of them.');
  return origin;
}
