import { READ_TRACK } from '../../capture/players.ts';
import { WinnowError } from '../../page/problem.ts';
import { isPdf } from '../../pdf/signature.ts';
import { isOnWeb, resolve, withoutPasswords } from './address.ts';
import { ownsSheet } from './css/cascade.ts';
import type { Sheet } from './css/page-sheets.ts';
import { parseSheet } from './css/sheet.ts';
import { SheetCache } from './css/sheet-cache.ts';
import { createDocument, MAX_FRAME_DEPTH, type Parsed } from './dom.ts';
import { checkPageType, type Format, formatOf, labelOf } from './format.ts';
import { type CheckRedirect, type Network, type NetworkOptions, networkOf } from './network.ts';
import { checkEncoding, decode, type ParseOptions } from './parse.ts';
import { noParts, partsInArchive, partsOnDisk, partsOnWeb, type ReadPart, withData } from './parts.ts';
import { openPdfDocument, type PdfLoadOptions } from './pdf.ts';
import { Allowance, type Resource, readFile } from './resource.ts';
import { allElementsIn, define } from './tree.ts';
import { xhtmlAsHtml } from './xhtml.ts';

export interface LoadOptions extends ParseOptions, NetworkOptions, Omit<PdfLoadOptions, 'url' | 'signal'> {}

export type Source = string | URL | AsyncIterable<Uint8Array>;

export interface Session {
  network: Network;
  sheets: SheetCache;
  checkRedirect?: CheckRedirect | undefined;
}

/** What the documents of one page share while they load. */
interface Loading {
  read: ReadPart;
  sheets: { cache: SheetCache; owner: string };
  /** An archive holds its inline frames too. */
  isArchive: boolean;
  framesLeft: number;
}

const MAX_FRAMES = 50;
/** How browsers and SingleFile note where a saved page came from. */
const SAVED_FROM = /<!--\s{0,9}(?:saved from url=\(\d+\)|Page saved with SingleFile\s+url: )(https?:\S+?)(?:\s|-->)/i;

async function htmlOf(text: string, format: Format): Promise<string> {
  if (format === 'captions') return '<body>';
  if (format !== 'markdown' && format !== 'text') return format === 'xhtml' ? xhtmlAsHtml(text) : text;
  const { markdownAsHtml, textAsHtml } = await import('./text.ts');
  return format === 'markdown' ? markdownAsHtml(text) : textAsHtml(text);
}

/** A browser that saves a page puts its pictures beside it, and leaves the links pointing at the site. */
function pointAtSavedFiles({ document, base }: Parsed): void {
  for (const element of document.querySelectorAll('[src]')) {
    const address = element.getAttribute('src') ?? '';
    const file = address.startsWith('/') ? undefined : resolve(address, base);
    if (file) element.setAttribute('src', file.href);
  }
}

/** Gives the cause, if it fails. */
async function loadFrame(
  frame: Element,
  base: URL | undefined,
  loading: Loading,
  depth: number,
): Promise<string | undefined> {
  const url = resolve(frame.getAttribute('src'), base);
  if (!url) return 'A frame has no address.';
  if (depth >= MAX_FRAME_DEPTH || loading.framesLeft-- <= 0) return 'There are too many frames.';
  try {
    define(frame, 'contentDocument', await open(await loading.read(url, 'frame'), {}, loading, depth + 1));
    return undefined;
  } catch (error) {
    // Capture names each frame that it cannot read, but does not know why.
    return `${withoutPasswords(url.href)}: ${(error as Error).message}`;
  }
}

function loadSheet(address: URL, { read, sheets, isArchive }: Loading): Promise<Sheet> {
  const load = async (): Promise<Sheet> => {
    const { bytes, encoding, url = address } = await read(address, 'sheet');
    return { root: parseSheet(decode(bytes, encoding, false)), base: url };
  };
  return isArchive ? load() : sheets.cache.get(`${sheets.owner} ${address.href}`, load);
}

async function loadParts({ document, sheets, base, frames }: Parsed, loading: Loading, depth: number): Promise<void> {
  const elements = allElementsIn(document);
  const isFrame = ({ localName }: Element): boolean =>
    localName === 'frame' || (localName === 'iframe' && loading.isArchive);
  const [causes] = await Promise.all([
    Promise.all(elements.filter(isFrame).map((frame) => loadFrame(frame, base, loading, depth))),
    sheets.load(elements.filter(ownsSheet), (address) => loadSheet(address, loading)),
    ...frames.map((frame) => loadParts(frame, loading, depth + 1)),
  ]);
  if (causes.length > 0 && causes.every(Boolean) && document.querySelector('frameset'))
    throw new WinnowError('unreadable-frame', `This page is only frames, and none could be read. ${causes[0]}`);
}

async function open(resource: Resource, options: ParseOptions, loading: Loading, frameDepth = 0): Promise<Document> {
  const { bytes, url: location } = resource;
  const label = labelOf(resource);
  const text = decode(
    bytes,
    options.encoding ?? resource.encoding,
    label !== 'markdown' && label !== 'text' && label !== 'captions',
  );
  const format = formatOf(text, resource);
  if (format === 'mhtml') {
    if (loading.isArchive) throw new WinnowError('bad-archive', 'This MHTML archive holds another in place of a page.');
    const { page, parts } = await (await import('./mhtml.ts')).readArchive(bytes);
    const url = options.url ?? (page.url && isOnWeb(page.url) ? page.url : location);
    return open(
      page,
      { ...options, url: url ?? '' },
      { ...loading, read: withData(partsInArchive(parts)), isArchive: true },
    );
  }
  const savedFrom = location && isOnWeb(location) ? undefined : resolve(SAVED_FROM.exec(text.slice(0, 8192))?.[1]);
  const isSaved = !!savedFrom && location?.protocol === 'file:' && !loading.isArchive;
  const url = options.url ?? withoutPasswords((savedFrom ?? location)?.href ?? '');
  const parsed = createDocument(await htmlOf(text, format), { url, location, isSaved, frameDepth });
  if (format === 'markdown' || format === 'text')
    define(parsed.document, 'contentType', format === 'text' ? 'text/plain' : 'text/markdown');
  if (format === 'captions') {
    define(parsed.document, 'contentType', 'text/vtt');
    parsed.document.body.textContent = text;
  }
  define(parsed.document, READ_TRACK, async (src: string) => {
    const track = await loading.read(new URL(src, parsed.base ?? 'file:'), 'track');
    return decode(track.bytes, track.encoding, false);
  });
  if (isSaved) pointAtSavedFiles(parsed);
  await loadParts(parsed, loading, frameDepth);
  return parsed.document;
}

async function fetchPage(source: Source, { network, checkRedirect }: Session): Promise<[Resource, ReadPart]> {
  const allowance = new Allowance();
  if (typeof source !== 'string' && !(source instanceof URL)) return [{ bytes: await allowance.read(source) }, noParts];
  const address = webAddressOf(source, network);
  if (!address) {
    const page = await readFile(String(source), allowance);
    return [page, partsOnDisk(page.url as URL, allowance)];
  }
  const accept = 'text/html,application/xhtml+xml,*/*;q=0.1';
  const request = { ...network, accept, checkType: checkPageType, allowance };
  const page = await (await import('./download.ts')).download(address, { ...request, checkRedirect });
  return [page, partsOnWeb(page.url as URL, request)];
}

/** Nothing, if `source` names a file. */
export function webAddressOf(source: string | URL, { allowAddress }: Network): URL | undefined {
  if (!/^https?:\/\//i.test(String(source))) {
    if (!allowAddress) return undefined;
    throw new WinnowError(
      'private-address',
      'Files are not read. Give an address that starts with https:// or http://.',
    );
  }
  const address = resolve(String(source));
  if (!address) throw new WinnowError('bad-address', 'This is not a valid web address.');
  return address;
}

/** `loadPage` for one of several pages. It also gives where the page was found, after any redirect. */
export async function loadInSession(
  source: Source,
  options: LoadOptions,
  session: Session,
): Promise<{ document: Document; location: URL | undefined }> {
  checkEncoding(options.encoding);
  const [page, read] = await fetchPage(source, session);
  if (isPdf(page.bytes)) return { document: await openPdfDocument(page, options), location: page.url };
  // What a page may load depends on where it came from.
  const sheets = { cache: session.sheets, owner: page.url ? `${page.url.protocol}//${page.url.host}` : '' };
  const document = await open(page, options, {
    read: withData(read),
    sheets,
    isArchive: false,
    framesLeft: MAX_FRAMES,
  });
  options.signal?.throwIfAborted();
  return { document, location: page.url };
}

/**
 * Reads a file, an http(s) address, or a stream of bytes such as `process.stdin`, as a `Document` for `clip`.
 * It may be HTML, XHTML, MHTML, PDF, WebVTT, SRT, Markdown or text.
 */
export async function loadPage(source: Source, options: LoadOptions = {}): Promise<Document> {
  return (await loadInSession(source, options, { network: networkOf(options), sheets: new SheetCache() })).document;
}
