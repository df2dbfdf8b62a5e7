import type { Inline } from '../page/page.ts';
import { type Chapter, endsSentence, joinLines, type Transcript, writeTime } from './cue.ts';
import { withoutRepeats } from './rolling.ts';
import { type Speech, speechesOf } from './speakers.ts';

/** A paragraph of a transcript, or a heading in it. */
export interface TranscriptBlock {
  content: Inline[];
  /** Headings: 0 for the outermost. */
  depth?: number;
  /** The blocks of the page that it was read from. */
  sources: number[];
}

/** A paragraph ends at a pause once it has the first length, at a full stop with the second, and anywhere with the third. */
const CHARS = { atPause: 200, atStop: 500, anywhere: 900 };
const PAUSE_SECONDS = 1.5;
const SILENCE_SECONDS = 10;
const SECONDS_BETWEEN_TIMES = 30;

interface Paragraph {
  first: Speech;
  last: Speech;
  text: string;
  sources: number[];
  chapters: Chapter[];
}

function isFull({ text, last }: Paragraph, next: Speech, isPunctuated: boolean): boolean {
  const pause = (next.start ?? 0) - (last.end ?? Infinity);
  if (pause >= SILENCE_SECONDS || text.length >= CHARS.anywhere) return true;
  if (isPunctuated && !endsSentence(last.text)) return false;
  return text.length >= (pause >= PAUSE_SECONDS ? CHARS.atPause : CHARS.atStop);
}

/** A chapter begins with the cue that is mostly in it. */
function isDue({ start, before }: Chapter, speech: Speech): boolean {
  if (before) return before.sources === speech.sources;
  return ((speech.start ?? 0) + (speech.end ?? speech.start ?? 0)) / 2 >= (start ?? 0);
}

function paragraphsOf({ cues, chapters }: Transcript): Paragraph[] {
  const speeches = speechesOf(cues.some(({ end }) => end !== undefined) ? withoutRepeats(cues) : cues);
  const isPunctuated = 20 * speeches.filter(({ text }) => /[.!?。！？؟।]/.test(text)).length >= speeches.length;
  const paragraphs: Paragraph[] = [];
  let speaker: string | undefined;
  let begun = 0;
  for (const speech of speeches) {
    const from = begun;
    while (begun < chapters.length && isDue(chapters[begun] as Chapter, speech)) begun++;
    const isTurn = speech.speaker ? speech.speaker !== speaker : speech.isTurn;
    if (isTurn) ({ speaker } = speech);
    const open = paragraphs.at(-1);
    if (open && !isTurn && from === begun && !isFull(open, speech, isPunctuated)) {
      Object.assign(open, { last: speech, text: joinLines(open.text, speech.text) });
      open.sources.push(...(speech.sources ?? []));
    } else {
      const { text, sources = [] } = speech;
      const first = { ...speech, speaker };
      paragraphs.push({ first, last: speech, text, sources: [...sources], chapters: chapters.slice(from, begun) });
    }
  }
  return paragraphs;
}

/** Paragraphs under their chapters. Each names its speaker, so that a search result does, and now and then its time. */
export function passagesOf(transcript: Transcript, depth: number): TranscriptBlock[] {
  let timed = -Infinity;
  return paragraphsOf(transcript).flatMap(({ first: { start, speaker }, text, sources, chapters }) => {
    const showsTime = start !== undefined && (chapters.length > 0 || start - timed >= SECONDS_BETWEEN_TIMES);
    if (showsTime) timed = start;
    const time = showsTime ? `(${writeTime(start)}) ` : '';
    const content: Inline[] = speaker
      ? [time, { type: 'strong', content: [`${speaker}:`] }, ` ${text}`]
      : [time + text];
    return [
      ...chapters.map((chapter) => ({
        content: [chapter.text.replaceAll('\n', ' ')],
        depth,
        sources: chapter.sources ?? [],
      })),
      { content: content.filter(Boolean), sources: [...new Set(sources)] },
    ];
  });
}
