import { legacyHookDecode, normalizeEncoding } from '@exodus/bytes/encoding.js';
import sniffEncoding from 'html-encoding-sniffer';
import { WinnowError } from '../../page/problem.ts';
import { createDocument } from './dom.ts';

export interface ParseOptions {
  /** The page's address, which relative links resolve against. */
  url?: string | URL | undefined;
  /** For bytes: overrules the page's `<meta charset>`, as an HTTP header does. Without either it is UTF-8. */
  encoding?: string | undefined;
}

export function checkEncoding(encoding: string | undefined): void {
  if (encoding !== undefined && !normalizeEncoding(encoding)) {
    throw new WinnowError('bad-option', `"${encoding}" is not an encoding. Try one such as windows-1252 or shift_jis.`);
  }
}

export function decodeHtml(bytes: Uint8Array, encoding: string | undefined): string {
  return legacyHookDecode(
    bytes,
    sniffEncoding(bytes, { transportLayerEncodingLabel: encoding, defaultEncoding: 'UTF-8' }),
  );
}

/** Makes a `Document` for `clip` without a browser. */
export function parseHtml(html: string | Uint8Array, { url, encoding }: ParseOptions = {}): Document {
  checkEncoding(encoding);
  return createDocument(typeof html === 'string' ? html.replace(/^\ufeff/, '') : decodeHtml(html, encoding), url);
}
