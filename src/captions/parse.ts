import { parseTextStream } from 'media-captions';
import { oneLine } from '../capture/clean-text.ts';
import { decodeEntities } from '../capture/metadata/values.ts';
import type { Cue } from './cue.ts';

/** A cue as a browser or the parser gives it, with its markup. */
export interface MarkedCue {
  startTime: number;
  endTime: number;
  text: string;
}

export interface ParsedCaptions {
  cues: Cue[];
  /** Cues whose times make no sense, as in a file that was cut or edited by hand. */
  damaged: number;
  language: string | undefined;
}

const TIME = String.raw`(?:(\d{1,2}):)?(\d{1,2}):(\d{1,2})(?:[.,:](\d{1,3})\d*)?`;
const TIMING = new RegExp(String.raw`^${TIME}\s*--?>\s*${TIME}`);
/** The parser drops a cue that takes no time, though its words were spoken. */
const NO_END = '99:00:00.000';
const NO_END_SECONDS = 99 * 3600;

const VOICE = /<v(?:\.[^\s<>]*)?\s([^<>]*)>/;
/** Readings over Japanese words, the tags of both formats, and the positions that SRT files borrow from SSA. */
const MARKUP =
  /<rt\b[^<>]*>[^<]*|<\/?(?:[bciuv]|ruby|rt|lang|font|span|em|strong)(?:[.\s][^<>]*)?>|<\d[\d:.]+>|\{\\[^{}]*\}/gi;

function plain(marked: string): string {
  const lines = decodeEntities(marked.replace(/<br\s*\/?>|\\N/g, '\n').replace(MARKUP, '')).split('\n');
  return lines.map(oneLine).filter(Boolean).join('\n');
}

/** One cue for each voice, in order of time. */
export function plainCues(marked: MarkedCue[]): Cue[] {
  const inOrder = marked.toSorted((first, second) => first.startTime - second.startTime);
  return inOrder.flatMap(({ startTime: start, endTime, text }) => {
    const end = endTime === NO_END_SECONDS ? start : endTime;
    const parts = text.split(VOICE).map(plain);
    return parts.flatMap((words, at) =>
      at % 2 === 0 && words ? { start, end, text: words, speaker: parts[at - 1] } : [],
    );
  });
}

function timeOf([hours = '0', minutes = '', seconds = '', fraction = '']: (string | undefined)[]): string {
  return `${[hours, minutes, seconds].map((part) => part.padStart(2, '0')).join(':')}.${fraction.padEnd(3, '0')}`;
}

/** Players forgive loose times, and blank lines that are missing or stray. The parser does not. */
function tidied(text: string, isVtt: boolean): { lines: string[]; timings: number } {
  const lines: string[] = [];
  let timings = 0;
  let isCueEmpty = false;
  const written = text.split(/\r{0,2}\n|\r/);
  for (const [index, line] of written.entries()) {
    const words = line.trim();
    const times = TIMING.exec(words);
    if (times || /^\d[\w:.,]* ?-->/.test(words)) {
      const [start, end] = [timeOf(times?.slice(1, 5) ?? []), timeOf(times?.slice(5) ?? [])];
      lines.push('', times ? `${start} --> ${end > start ? end : NO_END}` : '');
      timings++;
      isCueEmpty = true;
    } else if (words) {
      const isName =
        TIMING.test(written[index + 1]?.trim() ?? '') && (/^\d+$/.test(words) || !written[index - 1]?.trim());
      if (!isName) lines.push(words);
      isCueEmpty = false;
    } else if (isVtt && !line && !isCueEmpty) lines.push('');
  }
  return { lines, timings };
}

/** All that the parser asks of a stream. Firefox does not let a content script make a real one. */
function streamOf(lines: string[]): ReadableStream<string> {
  const rest = lines.values();
  return { getReader: () => ({ read: async () => rest.next() }) } as unknown as ReadableStream<string>;
}

/** Reads WebVTT or SRT. Any other text has no cues. */
export async function parseCaptions(text: string): Promise<ParsedCaptions> {
  const isVtt = text.trimStart().startsWith('WEBVTT');
  const { lines, timings } = tidied(text.trimStart(), isVtt);
  const { cues, metadata } = await parseTextStream(streamOf(lines), { type: isVtt ? 'vtt' : 'srt' });
  return { cues: plainCues(cues), damaged: timings - cues.length, language: metadata.Language };
}
