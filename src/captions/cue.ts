import { CJK } from '../text/cjk.ts';

/** Words that are shown together. Times are in seconds, and a transcript on a page may have none. */
export interface Cue {
  start?: number | undefined;
  end?: number | undefined;
  /** Plain text, with a line break where the cue has one. */
  text: string;
  speaker?: string | undefined;
  /** The blocks of the page that it was read from. */
  sources?: number[] | undefined;
}

/** A cue whose text is a title. In a transcript with no times, `before` is the first cue under it. */
export interface Chapter extends Cue {
  before?: Cue | undefined;
}

export interface Transcript {
  cues: Cue[];
  chapters: Chapter[];
}

export const isUnspaced = (character = ''): boolean => CJK.test(character);

export function joinLines(first: string, second: string): string {
  const isTight = !first || !second || (isUnspaced(first.at(-1)) && isUnspaced(second[0]));
  return isTight ? first + second : `${first} ${second}`;
}

export const endsSentence = (text: string): boolean => /[.!?…。！？؟।♪\])]["'”’»」』]?$/.test(text.slice(-2));

export const charsIn = (cues: Cue[]): number => cues.reduce((sum, { text }) => sum + text.length, 0);

/** As a player shows it: 4:05, or 1:04:05. */
export function writeTime(seconds: number): string {
  const whole = Math.floor(seconds);
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  const padded = (value: number): string => String(value).padStart(2, '0');
  return `${hours > 0 ? `${hours}:${padded(minutes)}` : minutes}:${padded(whole % 60)}`;
}

/** Reads 4:05 or 1:04:05. */
export const readTime = (written: string): number =>
  written.split(':').reduce((sum, part) => 60 * sum + Number(part), 0);
