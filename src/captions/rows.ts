import type { Capture, LiveMap } from '../capture/capture.ts';
import { plainText } from '../page/inline.ts';
import type { Block, Box, Span } from '../page/page.ts';
import { type Chapter, type Cue, endsSentence, readTime, type Transcript } from './cue.ts';

/** A time that opens a line, with perhaps a name before it and an end after it. */
const TIME = String.raw`((?:\d{1,2}:)?\d{1,3}:[0-5]\d)(?:[.,]\d{1,3}(?!\d))?`;
const STAMP = new RegExp(String.raw`^[[(]?${TIME}(?:\s*(?:-->|[-–])\s*${TIME})?[\])]?(?:\s*[:|·•–—]\s|\s-\s|:$)?\s*`);
const NAMED_STAMP = new RegExp(
  String.raw`^(\P{Ll}[^\s:]*(?: \P{Ll}[^\s:]*){0,2}):? (?:[[(]${TIME}[\])]:?\s*|${TIME}(?:$|:?\s+))`,
  'u',
);
const SPEAKER_NAMES = /speaker|voice|(?:^|[\s_-])name/i;
const MAX_NAME_CHARS = 40;

export interface Stamped {
  id: number;
  seconds: number;
  speaker: string | undefined;
  /** The rest of the line. */
  text: string;
}

interface Line {
  block: Block;
  stamp: Stamped | undefined;
  written: string;
  /** Without its time. */
  text: string;
}

function stampIn(id: number, text: string): Stamped | undefined {
  const [stamp, time] = STAMP.exec(text) ?? [];
  const [named, speaker, bracketed, bare] = (!stamp && NAMED_STAMP.exec(text)) || [];
  const [whole, written] = [stamp ?? named, time ?? bracketed ?? bare];
  return whole && written ? { id, seconds: readTime(written), speaker, text: text.slice(whole.length) } : undefined;
}

function linesOf(block: Block): Line[] {
  const { id, kind, text, cells } = block;
  if (kind === 'image' || kind === 'rule' || cells?.every(({ header }) => header)) return [];
  const written = cells ? [cells.map(({ content }) => plainText(content)).join(' ')] : text.split('\n');
  return written.map((line) => {
    const stamp = kind === 'code' ? undefined : stampIn(id, line.trim());
    return { block, stamp, written: line.trim(), text: stamp?.text ?? line.trim() };
  });
}

/** Where times stand on lines of their own, one that opens the words between them was spoken. */
export function linesIn(blocks: Block[]): Line[] {
  const lines = blocks.flatMap(linesOf);
  const isBare = (line: Line | undefined): boolean => line?.stamp?.text === '';
  return lines.map((line, at) =>
    line.stamp?.text && isBare(lines[at - 1]) && isBare(lines[at + 1] ?? lines[at - 1])
      ? { ...line, stamp: undefined, text: line.written }
      : line,
  );
}

/** What a line is set to open with: a cell, or words in bold. */
function labelOf({ cells, content }: Block): string | undefined {
  if (cells)
    return cells.length > 2
      ? cells.map((cell) => plainText(cell.content)).find((text) => !STAMP.test(text))
      : undefined;
  const bold = content.slice(0, 4).find((item) => typeof item === 'object' && item.type === 'strong');
  return bold && plainText([bold]).trim();
}

const isNameLike = (text: string): boolean =>
  text.length <= MAX_NAME_CHARS && /^\p{L}/u.test(text) && !/^\p{Ll}/u.test(text) && !endsSentence(text);

const withoutColon = (name: string): string => name.replace(/\s*[:：]$/, '');

/** The names that most rows open with, each in an element of its own. A row that is no longer drawn has only its text. */
function namesInElements(lines: Line[], live: LiveMap): string[] {
  const openings = lines.flatMap(({ block, text }) => {
    const nodes = text ? live.textSpans(block.id).map(({ node }) => node.data.trim()) : [];
    const [opening = '', ...rest] = nodes.filter((words) => words && !STAMP.test(words));
    return opening ? [rest.length > 0 && rest.length < 3 && isNameLike(opening) ? opening : ''] : [];
  });
  const named = openings.filter(Boolean);
  const names = [...new Set(named)];
  return 2 * named.length > openings.length && 2 * names.length <= named.length
    ? names.sort((a, b) => b.length - a.length)
    : [];
}

/** Reads the rows of a panel. A name or a heading belongs to the words that follow it, and so does a time, as a rule. */
export function readRows({ page: { blocks, boxes }, live }: Capture, { start, end }: Span): Transcript {
  const lines = linesIn(blocks.slice(start, end));
  const timesFollow = !lines[0]?.stamp && lines.at(-1)?.stamp?.text === '';
  const names = namesInElements(lines, live);
  const counts = new Map<string, number>();
  for (const { text } of lines) counts.set(text, (counts.get(text) ?? 0) + 1);

  const cues: Cue[] = [];
  const chapters: Chapter[] = [];
  let next: Cue & { sources: number[] } = { text: '', sources: [] };
  for (const [at, { block, stamp, text }] of lines.entries()) {
    const timed = (timesFollow && cues.at(-1)) || next;
    if (stamp) Object.assign(timed, { start: stamp.seconds }, stamp.speaker && { speaker: stamp.speaker });
    const following = lines[at + 1];
    const awaitsTime = !timesFollow && next.start === undefined && following?.text === '' && !!lines[at + 2]?.text;
    const opensRow = !!following && (!following.stamp || awaitsTime);
    const isMarked = SPEAKER_NAMES.test(`${block.names} ${(boxes[block.box] as Box).names}`);
    const isName = isNameLike(text) && (isMarked ? opensRow || !stamp : opensRow && (counts.get(text) as number) > 1);
    if (block.kind === 'heading' && text && !isName) {
      chapters.push({ text, before: next, sources: [block.id] });
      continue;
    }
    next.sources.push(block.id);
    if (isName && !next.speaker) next.speaker = withoutColon(text);
    else if (text) {
      const label = names.find((name) => text.startsWith(name)) ?? labelOf(block);
      const isLabelled = label && isNameLike(label) && text.startsWith(label) && text !== label;
      if (isLabelled) next.speaker = withoutColon(label);
      next.text = isLabelled ? text.slice(label.length).replace(/^[:：]?\s*/, '') : text;
      cues.push(next);
      next = { text: '', sources: [] };
    }
  }
  // Words that were taken for a name, with none to follow.
  if (next.speaker) cues.push({ ...next, text: next.speaker, speaker: undefined });
  return { cues, chapters };
}
