import { stat } from 'node:fs/promises';
import pLimit from 'p-limit';
import { WinnowError } from '../../page/problem.ts';
import { isOnWeb } from './address.ts';
import type { Request } from './download.ts';
import { checkPageType } from './format.ts';
import { type Allowance, fileFault, parseContentType, type Resource, readFile } from './resource.ts';

// A page's style sheets, frames and captions come only from where the page came from: the disk, the web or its archive.

export type ReadPart = (url: URL, kind: 'sheet' | 'frame' | 'track') => Promise<Resource>;

const MAX_PART_MS = 10_000;
const DOWNLOADS_AT_ONCE = 6;

function refuse(message: string): never {
  throw new WinnowError('not-loaded', message);
}

function checkSheetType(mediaType: string | undefined): void {
  if (mediaType && !/^text\/(?:css|plain)$/.test(mediaType)) refuse(`This is ${mediaType}, not CSS.`);
}

function checkTrackType(mediaType: string | undefined): void {
  if (/^(?:video|audio|image)\//.test(mediaType ?? '')) refuse(`This is ${mediaType}, not captions.`);
}

/** An address that holds its own content needs neither the disk nor the network. */
export function withData(read: ReadPart): ReadPart {
  return async (url, kind) => {
    if (url.protocol !== 'data:') return read(url, kind);
    const response = await fetch(url);
    const bytes = new Uint8Array(await response.arrayBuffer());
    return { bytes, url, ...parseContentType(response.headers.get('content-type') ?? undefined) };
  };
}

export const noParts: ReadPart = () => refuse('Nothing is loaded for a page that comes as a stream.');

export const partsInArchive =
  (parts: Map<string, Resource>): ReadPart =>
  async (url) =>
    parts.get(url.href) ?? refuse('It is not in the archive.');

export function partsOnDisk(page: URL, allowance: Allowance): ReadPart {
  const folder = new URL('.', page).href;
  return async (url, kind) => {
    // A `file:` address with a host is a share on the network.
    if (url.protocol !== 'file:' || url.host !== page.host || url.pathname.startsWith('//'))
      refuse('Nothing is downloaded for a local file.');
    // A frame's text goes into the copy, so a page may not name just any file.
    if (kind === 'frame' && !(url.href.startsWith(folder) && /\.x?html?$/i.test(url.pathname)))
      refuse('It is no page in this folder.');
    if (kind === 'track' && !(url.href.startsWith(folder) && /\.(?:vtt|srt)$/i.test(url.pathname)))
      refuse('It is no caption file in this folder.');
    const found = await stat(url).catch((error) => Promise.reject(fileFault(error)));
    return found.isFile() ? readFile(url.href, allowance) : refuse('This is not a file.');
  };
}

export function partsOnWeb(page: URL, request: Request): ReadPart {
  const inTurn = pLimit(DOWNLOADS_AT_ONCE);
  const timeoutMs = Math.min(request.timeoutMs, MAX_PART_MS);
  const deadline = Date.now() + request.timeoutMs;
  return async (url, kind) => {
    if (!isOnWeb(url)) refuse('A web page may load only web addresses.');
    if (kind === 'frame' && url.origin !== page.origin) refuse('It is on another site.');
    const { download } = await import('./download.ts');
    const wanted = {
      sheet: { accept: 'text/css,*/*;q=0.1', checkType: checkSheetType },
      frame: { checkType: checkPageType },
      track: { accept: 'text/vtt,*/*;q=0.1', checkType: checkTrackType },
    }[kind];
    const part = await inTurn(() =>
      Date.now() < deadline ? download(url, { ...request, ...wanted, timeoutMs }) : refuse('The time ran out.'),
    );
    return kind === 'frame' && part.url?.origin !== page.origin ? refuse('It is on another site.') : part;
  };
}
