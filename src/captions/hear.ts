import { oneLine } from '../capture/clean-text.ts';
import type { Player, TranscriptOptions } from '../capture/players.ts';
import type { Page } from '../page/page.ts';
import type { Problem, Shortfall } from '../page/problem.ts';
import { say } from '../page/say.ts';
import { lacking } from './absence.ts';
import { type Cue, type Transcript, writeTime } from './cue.ts';
import { damagedCues } from './file.ts';
import { loadTrack, ranked, tracksOf } from './tracks.ts';

const MAX_TRIES = 3;
const MAX_UNHEARD_SECONDS = 120;

/** What a player's tracks gave. */
export interface Heard extends Transcript {
  player: Player;
  shortfalls: Shortfall[];
  problems: Problem[];
}

/** A stream's player holds the cues of what it has played, and no others. */
function unplayed(cues: Cue[], { duration, currentSrc, buffered }: HTMLMediaElement): Shortfall[] {
  if (!currentSrc?.startsWith('blob:') || !duration) return [];
  const [from, to] = [cues[0]?.start ?? 0, cues.at(-1)?.end ?? 0];
  const allowed = Math.min(MAX_UNHEARD_SECONDS, duration / 5);
  const isLoaded = buffered.length === 1 && buffered.end(0) - buffered.start(0) >= duration - 1;
  const hasHole =
    buffered.length > 1 && cues.some(({ start = 0 }, at) => start - (cues[at - 1]?.end ?? start) > allowed);
  if (isLoaded || (from <= allowed && duration - to <= allowed && !hasHole)) return [];
  const message = say('captionsStreamed', writeTime(from), writeTime(to));
  return [{ code: 'captions-streamed', message, missing: say('captionsStreamedMissing') }];
}

export async function hear(player: Player, { metadata }: Page, options: TranscriptOptions): Promise<Heard> {
  const { scope } = player;
  const heard: Heard = { player, cues: [], chapters: [], shortfalls: [], problems: [] };
  const tracks = await tracksOf(scope, options);
  const [titles] = ranked(tracks, ['chapters'], metadata.language);
  const chapters = titles && loadTrack(titles, scope, options.signal).catch(() => undefined);
  let cause: string | undefined;
  for (const track of ranked(tracks, ['captions', 'subtitles'], metadata.language).slice(0, MAX_TRIES)) {
    try {
      const { cues, damaged } = await loadTrack(track, scope, options.signal);
      heard.cues = cues;
      heard.shortfalls = track.src ? damagedCues(damaged) : unplayed(cues, scope.element as HTMLMediaElement);
      const name = oneLine(track.label || track.language).slice(0, 60);
      if (cause)
        heard.problems.push({ code: 'captions-other-track', message: `${say('captionsOtherTrack', name)} ${cause}` });
      break;
    } catch (error) {
      cause ??= (error as Error).message;
    }
  }
  if (cause && heard.cues.length === 0)
    heard.shortfalls.push(lacking('captions-unreadable', `${say('captionsFailed')} ${cause}`));
  heard.chapters = (await chapters)?.cues ?? [];
  if (titles && heard.chapters.length === 0)
    heard.problems.push({ code: 'chapters-unreadable', message: say('captionsNoChapters') });
  options.signal?.throwIfAborted();
  return heard;
}
