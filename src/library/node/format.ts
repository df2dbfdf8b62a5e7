import { WinnowError } from '../../page/problem.ts';
import type { Resource } from './resource.ts';
import { declaresXhtml } from './xhtml.ts';

export type Format = 'html' | 'xhtml' | 'mhtml' | 'markdown' | 'captions' | 'text';

/** Servers give the vague types to files of every kind. */
const VAGUE = /^(?:text\/plain|(?:application|binary)\/octet-stream|application\/(?:x-|force-)?download)$/;
const PDF = /^application\/(?:x-)?pdf$/;
const BY_TYPE = new Map<string, Format>([
  ['text/html', 'html'],
  ['application/xhtml+xml', 'xhtml'],
  ['multipart/related', 'mhtml'],
  ['message/rfc822', 'mhtml'],
  ['application/x-mimearchive', 'mhtml'],
  ['text/vtt', 'captions'],
  ['text/srt', 'captions'],
  ['application/x-subrip', 'captions'],
  ['text/markdown', 'markdown'],
  ['text/x-markdown', 'markdown'],
]);
const BY_NAME: [RegExp, Format][] = [
  [/\.html?$/i, 'html'],
  [/\.xht(?:ml)?$/i, 'xhtml'],
  [/\.mht(?:ml)?$/i, 'mhtml'],
  [/\.(?:md|markdown|mdown|mkd)$/i, 'markdown'],
  [/\.(?:vtt|srt)$/i, 'captions'],
  [/\.te?xt$/i, 'text'],
];
const DOCUMENT = /<(?:!doctype html|html|body)[\s>]/i;
const CAPTIONS = /^WEBVTT\b|^(?:\d+\s+)?\d+:\d+:[\d,.]+ *--> *\d+:\d/;
const MARKDOWN_BLOCK = /(?:^|\n\r?\n)(?:#{1,6} \S|```)/;

export function checkPageType(mediaType: string | undefined): void {
  if (mediaType && !BY_TYPE.has(mediaType) && !VAGUE.test(mediaType) && !PDF.test(mediaType))
    throw new WinnowError('not-html', `This is ${mediaType}, not HTML.`);
}

/** What its media type or its name says that it is. */
export function labelOf({ mediaType = '', url }: Resource): Format | undefined {
  const named = BY_NAME.find(([ending]) => ending.test(url?.pathname ?? ''))?.[1];
  return BY_TYPE.get(mediaType) ?? named ?? (mediaType === 'text/plain' ? 'text' : undefined);
}

function hasMimeHeaders(opening: string): boolean {
  const [headers = ''] = opening.split(/\r?\n\r?\n/, 1);
  return /^[\w-]+:/.test(headers) && /^(?:mime-version:|content-type:\s*multipart)/im.test(headers);
}

/** Any text parses as HTML, so other formats must be told apart before they give nonsense. */
export function formatOf(text: string, resource: Resource): Format {
  const label = labelOf(resource);
  const opening = text.trimStart().slice(0, 4096);
  if (!opening) throw new WinnowError('empty-page', 'This is empty.');
  if (opening.startsWith('%PDF-')) throw new WinnowError('not-html', 'This is a PDF, not HTML.');
  if (label === 'mhtml' || (label !== 'markdown' && label !== 'text' && hasMimeHeaders(opening))) return 'mhtml';
  if (opening.split('\0').length > 4) throw new WinnowError('not-html', 'This is not HTML.');
  if (CAPTIONS.test(opening) || (label === 'captions' && !DOCUMENT.test(opening))) return 'captions';
  if (label === 'markdown' || label === 'xhtml') return label;
  const tag = opening.search(DOCUMENT);
  const isDocument = tag >= 0 && !/^[{[#]/.test(opening) && !MARKDOWN_BLOCK.test(opening.slice(0, tag));
  if (label === 'text' && !(isDocument && opening.startsWith('<')))
    return MARKDOWN_BLOCK.test(opening) ? 'markdown' : 'text';
  if (!isDocument && !label && MARKDOWN_BLOCK.test(opening.split(/<(?:pre|script|style)\b/i, 1)[0] ?? ''))
    return 'markdown';
  const isFragment = label ? /<[a-z]/i.test(text) : /^<(?!\?xml|svg|rss|feed)[a-z!]/i.test(opening);
  if (!isDocument && !isFragment)
    throw new WinnowError('not-html', 'This is not HTML. To have it read as text or Markdown, name it .txt or .md.');
  // What a server calls HTML is HTML to a browser, whatever its doctype says.
  const isXhtml = resource.mediaType === 'text/html' ? opening.startsWith('<?xml') : declaresXhtml(opening);
  return isXhtml ? 'xhtml' : 'html';
}
