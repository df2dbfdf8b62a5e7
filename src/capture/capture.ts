import type { Block, Page } from '../page/page.ts';
import { WinnowError } from '../page/problem.ts';
import { say } from '../page/say.ts';
import { findDrawnHeadings } from './constructs/drawn-headings.ts';
import { findDrawnLists } from './constructs/drawn-lists.ts';
import { DomAccess } from './dom-access.ts';
import type { Draft } from './draft.ts';
import { Findings } from './findings.ts';
import { type FollowUpOptions, followUp } from './follow-up.ts';
import { reportCanvases } from './handlers/canvas.ts';
import { MAX_ELEMENTS, tooLarge } from './limits.ts';
import { readMetadata } from './metadata/metadata.ts';
import type { LiveMap } from './origins.ts';
import { pageReader, type ReaderOptions } from './page-reader.ts';
import { mayBeAboutPlayer, type TranscriptOptions } from './players.ts';
import { findPosts } from './posts/posts.ts';
import { Reading } from './reading.ts';
import { selectionReader } from './selection.ts';
import { noscriptDocument } from './sight/unfinished.ts';
import { type Visitor, type WalkOptions, walk } from './walk.ts';

export type { LiveMap, TextSpan } from './origins.ts';

export interface CaptureOptions extends ReaderOptions, WalkOptions, FollowUpOptions, TranscriptOptions {
  /** The page's address, where the document does not know it. */
  url?: string | undefined;
  /** Captures only these parts of the page, which are in page order. */
  ranges?: Range[] | undefined;
}

export interface Capture {
  page: Page;
  live: LiveMap;
  /** Whether the page had to be scrolled. It has been put back. */
  wasScrolled: boolean;
  /** Whether it holds frames that the host read. */
  hasFrames: boolean;
}

/** Reads the page as it is drawn, and changes nothing. Only a page that shows signs of having more is scrolled. */
export async function capture(document: Document, options: CaptureOptions = {}): Promise<Capture> {
  options.signal?.throwIfAborted();
  const isSelection = !!options.ranges;
  const source = new DomAccess(document, options.url, new Findings());
  source.findings.isOpen = !isSelection && !!options.loadScrolling;
  if (source.document.contentType === 'application/pdf') {
    throw new WinnowError('pdf', say('pageIsPdf'));
  }
  const loadCaptions = isSelection ? undefined : options.loadCaptions;
  if (loadCaptions && source.document.contentType === 'text/vtt') return (await loadCaptions()).readCaptionFile(source);
  // The browser counts these in a moment, where a walk would take seconds to reach the limit.
  if (!isSelection && source.document.getElementsByTagName('*').length > MAX_ELEMENTS)
    throw tooLarge(say('pageTooManyElements', MAX_ELEMENTS));
  let reading = await followUp(await read(source, options), source, options, (wrap) => read(source, options, wrap));
  const fallback = !isSelection && isBlank(reading.draft.blocks) && noscriptDocument(source);
  if (fallback) {
    reading = await read(new DomAccess(fallback, source.baseUrl, new Findings()), options);
    reading.draft.report('noscript', say('pageNoscript'));
  }
  const { draft } = reading;
  if (!isSelection) reportCanvases(reading, source);
  const mayHaveTranscript = loadCaptions && mayBeAboutPlayer(reading.players, draft.blocks);
  if (!mayHaveTranscript) checkContent(draft, isSelection);
  for (const { code, message } of source.styleProblems()) draft.report(code, message);
  findDrawnHeadings(draft);
  findDrawnLists(draft);
  const live = { ...draft.finish(), isPartlyDrawn: reading.isPartlyDrawn };
  const { blocks, boxes, shortfalls, problems, hasMathml } = draft;
  const hasFootnotes = reading.footnotes.resolve(draft) || draft.hasFootnotes;
  const page: Page = {
    blocks,
    boxes,
    ...findPosts(blocks, boxes),
    ...readMetadata(source, reading),
    isSelection,
    hasMathml,
    hasFootnotes,
    shortfalls,
    problems,
  };
  const { scrolls, framePages } = source.findings;
  const captured = { page, live, wasScrolled: scrolls > 0, hasFrames: framePages.size > 0 };
  if (!mayHaveTranscript) return captured;
  const transcribed = await (await loadCaptions()).transcribe(captured, reading.players, options);
  checkContent(transcribed.page, isSelection);
  return transcribed;
}

const READING_ATTEMPTS = 3;

/** One walk through the page. `wrap` stands between the walk and the reader. */
async function read(
  source: DomAccess,
  options: CaptureOptions,
  wrap?: (reader: Visitor, draft: Draft) => Visitor,
): Promise<Reading> {
  const { ranges } = options;
  for (let attempt = 0; attempt < READING_ATTEMPTS; attempt++) {
    const reading = new Reading(source, ranges);
    const reader = pageReader(reading, source, options);
    const visitor = ranges ? selectionReader(ranges, reader, reading) : (wrap?.(reader, reading.draft) ?? reader);
    const outcome = source.root ? await walk([source.root], visitor, options) : 'unbroken';
    // A page that replaced what had been read would leave two pages mixed in one copy.
    if (outcome !== 'lost' && (outcome !== 'paused' || reading.draft.origins.areStillOnPage())) return reading;
  }
  throw new WinnowError('page-changed', say('pageKeptChanging'));
}

const MAX_BLANK_CHARS = 300;

function isBlank(blocks: Block[]): boolean {
  let chars = 0;
  for (let id = 0; id < blocks.length && chars < MAX_BLANK_CHARS; id++)
    chars += (blocks[id] as Block).text.length - (blocks[id] as Block).linkChars;
  return blocks.length < MAX_BLANK_CHARS && chars < MAX_BLANK_CHARS;
}

function checkContent({ blocks, shortfalls, problems }: Draft | Page, isSelection: boolean): void {
  if (blocks.some((block) => block.kind !== 'rule')) return;
  const cause = shortfalls[0] ?? problems[0];
  if (cause) throw new WinnowError(cause.code, cause.message);
  throw isSelection
    ? new WinnowError('empty-selection', say('selectionEmpty'))
    : new WinnowError('empty-page', say('pageEmpty'));
}
