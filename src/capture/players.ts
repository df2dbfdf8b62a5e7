import type * as Captions from '../captions/transcribe.ts';
import type { Block } from '../page/page.ts';
import type { Scope } from './scope.ts';

/** A video, an audio clip or a frame that plays one, and the number of blocks before it. */
export interface Player {
  scope: Scope;
  at: number;
}

export interface TranscriptOptions {
  /** Few pages are about a video, so each host decides how that code loads. Without it, no transcript is looked for. */
  loadCaptions?: (() => Promise<typeof Captions>) | undefined;
  /** Runs `videoJsTracks` in the page's own world, for a host that is not in it. */
  inPageWorld?: (() => Promise<string>) | undefined;
  signal?: AbortSignal | undefined;
}

/** A document from `winnow/node` reads its tracks as it read its other parts: from the disk, the web or its archive. */
export const READ_TRACK: unique symbol = Symbol.for('winnow.readTrack');

export interface ReadsTracks {
  [READ_TRACK]?: (src: string) => Promise<string>;
}

/** A clip that comes after this much prose illustrates it. */
const MAX_CHARS_BEFORE = 1000;
const MIN_PROSE_CHARS = 60;

/** A quick test, which spares an article with a clip in it the code for captions. */
export function mayBeAboutPlayer(players: Player[], blocks: Block[]): boolean {
  const [first] = players;
  if (!first) return false;
  let chars = 0;
  for (const { text, linkChars } of blocks.slice(0, first.at))
    if (text.length - linkChars >= MIN_PROSE_CHARS) chars += text.length - linkChars;
  return chars < MAX_CHARS_BEFORE || players.some(({ scope }) => scope.tag === 'audio');
}
