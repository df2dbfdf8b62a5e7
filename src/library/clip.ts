import { capture } from '../capture/capture.ts';
import type { Scrolling } from '../capture/follow-up.ts';
import type { ScrollOptions } from '../capture/scroll/session.ts';
import type { Clip } from '../page/clip.ts';
import type { ClipOptions, Provider } from '../page/options.ts';
import type { Page } from '../page/page.ts';
import { WinnowError } from '../page/problem.ts';
import type { Judges, SiftedPage } from '../page/verdict.ts';
import { compose } from '../pipeline/compose.ts';
import type { Digest, DigestOptions } from '../pipeline/digest.ts';
import { importingLoaders } from '../pipeline/loaders.ts';
import { sift } from '../pipeline/sift.ts';
import { judgesFor } from './judges.ts';
import { checkOptions } from './options.ts';

const DOCUMENT_NODE = 9;
const loadScrolling = (): Promise<Scrolling> => import('../capture/scroll/scroll-through.ts');
const origins = new WeakMap<Clip, SiftedPage>();

/** The content of a page as Markdown. The document is only read, and scrolled through if it draws only what is on screen. */
export async function clip(document: Document, options: ClipOptions & ScrollOptions = {}): Promise<Clip> {
  // A page can shadow `nodeType` with an element's name, so only a number counts against it.
  if (typeof document !== 'object' || !document?.nodeType || Number(document.nodeType) < DOCUMENT_NODE) {
    throw new WinnowError('bad-option', 'clip takes a Document. In Node, make one with parseHtml from "winnow/node".');
  }
  checkOptions(options);
  const { url, signal, scroll, stopScrolling, onScroll } = options;
  const { page } = await capture(document, {
    url: url?.toString(),
    signal,
    scroll,
    stopScrolling,
    onScroll,
    loadScrolling,
  });
  return clipPage(page, judgesFor(document), options);
}

/** The same for a page that has been captured already. */
export async function clipPage(page: Page, judges: Judges, options: ClipOptions): Promise<Clip> {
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

/** Joins clips into one document, each under its source, with one query and one token budget across them all. */
export async function digest(
  clips: Iterable<Clip>,
  options: DigestOptions & { provider?: Provider } = {},
): Promise<Digest> {
  checkOptions(options);
  const { provider } = options;
  if (provider && provider.kind !== 'local')
    throw new WinnowError('bad-option', 'digest takes only the local provider.');
  const pages = Array.from(clips, originOf);
  const { digester } = await import('../pipeline/digest.ts');
  const judge = provider && (await import('./local.ts')).localJudge(provider);
  return digester(pages, importingLoaders.mathml)(options, { judge });
}
