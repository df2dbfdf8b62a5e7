import browser from 'webextension-polyfill';
import { WinnowError } from '../../../page/problem.ts';
import { MAX_PDF_BYTES, pdfTooLarge } from '../../../pdf/limits.ts';
import { isPdf } from '../../../pdf/signature.ts';
import { t } from '../../platform/i18n.ts';
import { hasAccess } from '../../platform/permissions.ts';
import { standInAt } from '../../platform/stand-in.ts';
import { pdfWorker } from './calls.ts';

async function joined(parts: AsyncIterable<Uint8Array<ArrayBuffer>>): Promise<Uint8Array> {
  const read: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  for await (const part of parts) {
    size += part.length;
    if (size > MAX_PDF_BYTES) throw pdfTooLarge();
    read.push(part);
  }
  return new Uint8Array(await new Blob(read).arrayBuffer());
}

async function* partsOfLocalFile(signal: AbortSignal): AsyncIterable<Uint8Array<ArrayBuffer>> {
  for (let offset = 0; ; ) {
    const written = atob(await pdfWorker.readFile(offset));
    signal.throwIfAborted();
    if (!written) return;
    const part = new Uint8Array(written.length);
    for (let index = 0; index < part.length; index++) part[index] = written.charCodeAt(index);
    offset += part.length;
    yield part;
  }
}

async function download(url: string, request: RequestInit): Promise<Uint8Array> {
  const response = await fetch(url, request);
  if (!response.ok) throw new WinnowError('pdf-file', t('pdfTabRefused', String(response.status)));
  if (Number(response.headers.get('content-length')) > MAX_PDF_BYTES) {
    await response.body?.cancel();
    throw pdfTooLarge();
  }
  const bytes = await joined(response.body as unknown as AsyncIterable<Uint8Array<ArrayBuffer>>);
  // A link that has expired, or that a form was sent to, now gives a web page.
  if (!isPdf(bytes) && !response.headers.get('content-type')?.includes('pdf'))
    throw new WinnowError('pdf-file', t('pdfTabNotSentAgain'));
  return bytes;
}

/** A stand-in has the main profile's cookies and cache, which must learn nothing of a private or container tab. */
async function isApart(tabId: number | undefined): Promise<boolean> {
  if (tabId === undefined) return false;
  const { incognito, cookieStoreId = 'firefox-default' } = await browser.tabs.get(tabId);
  return incognito || cookieStoreId !== 'firefox-default';
}

/** No browser gives out the bytes that its viewer holds, so they are asked for again, from the cache if they are there. */
export async function fetchPdf(url: string, signal: AbortSignal): Promise<Uint8Array> {
  const standIn = standInAt();
  const isLocal = url.startsWith('file:');
  if (standIn && !/^https?:/.test(url)) throw new WinnowError('pdf-file', t('pdfTabChooseFile'));
  // A site that lets any page fetch its files need not be granted.
  const isOpen = !standIn || (await hasAccess({ urls: [url] }));
  const isAnonymous = !isOpen || (await isApart(standIn?.tabId));
  const request: RequestInit = isAnonymous
    ? { signal, credentials: 'omit', cache: 'no-store' }
    : { signal, credentials: 'include', cache: standIn ? 'default' : 'force-cache' };
  try {
    return await (isLocal ? joined(partsOfLocalFile(signal)) : download(url, request));
  } catch (error) {
    signal.throwIfAborted();
    const { code } = error as WinnowError;
    if (code === 'too-large') throw error;
    if (!isOpen) throw new WinnowError('pdf-site', t('pdfTabNeedsSite', new URL(url).hostname));
    throw code === 'pdf-file' ? error : new WinnowError('pdf-file', t(isLocal ? 'pdfTabFileGone' : 'pdfTabNotFetched'));
  }
}
