import { type Cue, joinLines } from './cue.ts';

/** Words of one speaker, on one line. */
export interface Speech extends Cue {
  /** Someone else begins to speak here, whose name may not be known. */
  isTurn: boolean;
}

/** Broadcasters mark a new speaker with arrows, and film subtitles with a dash. */
const TURN = /^(?:>{2,3}\s*|[-–—]\s+|[-–—](?=[\p{L}[¿¡]))/u;
const NAMED = /^(?:\[([^\]]{1,32})\]\s?[:：]|(\p{L}[\p{L}\p{M}\d .'’_()-]{0,39}?)\s?(?::(?=\s|$)|：))\s*/u;
const MAX_NAME_WORDS = 4;

interface Line {
  cue: Cue;
  text: string;
  isTurn: boolean;
  /** What stands before a colon, and could be a name. */
  name: string | undefined;
}

function lineOf(cue: Cue, written: string): Line {
  const text = written.replace(TURN, '');
  const [, bracketed, name = bracketed] = NAMED.exec(text) ?? [];
  const words = name?.split(' ') ?? [];
  const isName =
    words.length <= MAX_NAME_WORDS &&
    (!!bracketed || !/^\p{Ll}/u.test(`${words[0]?.[0]}`)) &&
    !/^\p{Ll}/u.test(words.at(-1) ?? '');
  return { cue, text, isTurn: text !== written, name: isName && !cue.speaker ? name : undefined };
}

/** "Note:" opens a sentence too. A name is in capitals, follows a mark, comes again, or is one of many. */
function namesIn(lines: Line[]): Set<string | undefined> {
  const named = lines.filter(({ name }) => name);
  const areCommon = named.length > 1 && 4 * named.length >= lines.length;
  const counts = new Map<string | undefined, number>();
  for (const { name } of named) counts.set(name, (counts.get(name) ?? 0) + 1);
  const isSpeaker = ({ name = '', isTurn }: Line): boolean =>
    areCommon || isTurn || /^\p{Lu}{2}\P{Ll}*$/u.test(name) || (counts.get(name) as number) > 2;
  return new Set(named.filter(isSpeaker).map(({ name }) => name));
}

/** Divides cues where the speaker changes, and takes names that are written into the text out of it. */
export function speechesOf(cues: Cue[]): Speech[] {
  const lines = cues.flatMap((cue) => cue.text.split(/\n|(?<=\s)(?=>> )/).map((line) => lineOf(cue, line.trim())));
  const names = namesIn(lines);
  const speeches: Speech[] = [];
  for (const [at, { cue, name, ...line }] of lines.entries()) {
    const isNamed = names.has(name);
    const text = isNamed ? line.text.replace(NAMED, '') : line.text;
    const last = speeches.at(-1);
    if (last && lines[at - 1]?.cue === cue && !isNamed && !line.isTurn) last.text = joinLines(last.text, text);
    else speeches.push({ ...cue, text, speaker: isNamed ? name : cue.speaker, isTurn: line.isTurn });
  }
  return speeches;
}
