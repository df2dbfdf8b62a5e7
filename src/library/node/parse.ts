import { legacyHookDecode, normalizeEncoding } from '@exodus/bytes/encoding.js';
import { ResultType, Sniffer } from 'encoding-sniffer/sniffer';
import { WinnowError } from '../../page/problem.ts';
import { createDocument } from './dom.ts';
import { declaresXhtml, xhtmlAsHtml } from './xhtml.ts';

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

/** A browser also obeys a `<meta>` that comes after the standard's first 1,024 bytes. */
const DECLARATION_BYTES = 256_000;
const BYTE_ORDER_MARK_BYTES = 4;
const STEP_BYTES = 1024;

/** Only markup can declare its own encoding: other text may quote such a declaration. */
export function decode(bytes: Uint8Array, encoding: string | undefined, isMarkup: boolean): string {
  const sniffer = new Sniffer({
    maxBytes: isMarkup ? DECLARATION_BYTES : BYTE_ORDER_MARK_BYTES,
    defaultEncoding: 'UTF-8',
    ...(encoding && { transportLayerEncodingLabel: encoding }),
  });
  // It would read on to its limit after it has the answer.
  for (let at = 0; at < Math.min(bytes.length, DECLARATION_BYTES); at += STEP_BYTES) {
    sniffer.write(bytes.subarray(at, at + STEP_BYTES));
    if (sniffer.resultType <= ResultType.META_TAG) break;
  }
  return legacyHookDecode(bytes, sniffer.encoding);
}

/** Makes a `Document` for `clip` without a browser. Its `<style>` elements apply, and nothing is loaded. */
export function parseHtml(html: string | Uint8Array, { url, encoding }: ParseOptions = {}): Document {
  checkEncoding(encoding);
  const text = typeof html === 'string' ? html.replace(/^\ufeff/, '') : decode(html, encoding, true);
  return createDocument(declaresXhtml(text) ? xhtmlAsHtml(text) : text, { url }).document;
}
