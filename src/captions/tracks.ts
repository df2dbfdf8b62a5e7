import { MAX_TEXT_CHARS } from '../capture/limits.ts';
import { READ_TRACK, type ReadsTracks, type TranscriptOptions } from '../capture/players.ts';
import type { Scope } from '../capture/scope.ts';
import { say } from '../page/say.ts';
import { type MarkedCue, type ParsedCaptions, parseCaptions, plainCues } from './parse.ts';
import { type Track, videoJsTracks } from './player-tracks.ts';

const TIMEOUT_MS = 10_000;
const LOADED = 2;

/** A playing video changes its page all the time, and each change is a new reading. */
const files = new WeakMap<Element, Map<string, ParsedCaptions>>();

/** A track that is off shows no cues. It is turned on and off again before the page can look. */
function cuesOf(track: TextTrack): MarkedCue[] {
  const { mode } = track;
  if (mode === 'disabled') track.mode = 'hidden';
  const cues = Array.from((track.cues ?? []) as ArrayLike<VTTCue>, ({ startTime, endTime, text }) => ({
    startTime,
    endTime,
    text,
  }));
  if (mode === 'disabled') track.mode = mode;
  return cues;
}

function ownTracks({ element: player, source }: Scope): Track[] {
  const media = player as HTMLMediaElement;
  const elements = Array.from(media.querySelectorAll('track')).filter((track) => track.getAttribute('src'));
  const declared = elements.map((element): Track => {
    // Only a browser plays anything.
    const { track, readyState }: Partial<HTMLTrackElement> = source.view ? element : {};
    return {
      kind: element.getAttribute('kind')?.toLowerCase() ?? 'subtitles',
      language: element.getAttribute('srclang') ?? '',
      label: element.getAttribute('label') ?? '',
      isChosen: track?.mode === 'showing' || element.hasAttribute('default'),
      src: element.getAttribute('src') as string,
      cues: track && readyState === LOADED ? cuesOf(track) : undefined,
    };
  });
  const added = Array.from(source.view ? media.textTracks : [])
    .filter((track) => track.kind !== 'metadata' && !elements.some((element) => element.track === track))
    .map((track): Track => {
      const { kind, language, label, mode } = track;
      return { kind, language, label, isChosen: mode === 'showing', cues: cuesOf(track) };
    });
  return [...declared, ...added];
}

async function heldTracks({ element, source }: Scope, { inPageWorld }: TranscriptOptions): Promise<Track[]> {
  const holder = element.closest('.video-js');
  if (!holder || source.view?.document !== globalThis.document || !source.view) return [];
  try {
    const index = Array.from(document.querySelectorAll('.video-js')).indexOf(holder);
    const tracks: Track[] = JSON.parse(await (inPageWorld?.() ?? videoJsTracks()))[index];
    // The page wrote these.
    return tracks.map(({ kind, language = '', label = '', isChosen, src, cues = [] }) => ({
      kind,
      language: String(language),
      label: String(label),
      isChosen,
      src: typeof src === 'string' ? src : undefined,
      cues: cues.filter(({ startTime, text }) => Number.isFinite(startTime) && typeof text === 'string'),
    }));
  } catch {
    return [];
  }
}

/** The tracks of a player that have a file or cues. */
export async function tracksOf(player: Scope, options: TranscriptOptions): Promise<Track[]> {
  if (player.tag !== 'video' && player.tag !== 'audio') return [];
  const tracks = [...ownTracks(player), ...(await heldTracks(player, options))];
  return tracks.filter(({ src, cues }) => src || cues?.length);
}

/** The tracks of these kinds, best first: in the page's language, else the one that is showing, else in the user's. */
export function ranked(tracks: Track[], kinds: string[], language = ''): Track[] {
  const base = (tag: string): string => tag.toLowerCase().split(/[-_]/)[0] as string;
  const meritOf = (track: Track): number =>
    [
      // Those hold only the lines that are in a foreign language.
      !/forced/i.test(track.label),
      !!language && base(track.language) === base(language),
      !!language && track.language.toLowerCase() === language.toLowerCase(),
      track.isChosen,
      base(track.language) === base(globalThis.navigator?.language ?? 'none'),
      track.kind === 'captions',
    ].reduce((merit, holds) => 2 * merit + Number(holds), 0);
  return tracks.filter(({ kind }) => kinds.includes(kind)).sort((first, second) => meritOf(second) - meritOf(first));
}

const unmarked = (cues: MarkedCue[]): ParsedCaptions => ({ cues: plainCues(cues), damaged: 0, language: undefined });

async function parsed(text: string): Promise<ParsedCaptions> {
  if (text.length > MAX_TEXT_CHARS) throw new Error(say('captionsTooLong', MAX_TEXT_CHARS));
  return parseCaptions(text);
}

/** A page's policy may let only media elements fetch the file. This one is never put into the page. */
function loadAsTrack(url: string, { element, source }: Scope, signal: AbortSignal): Promise<ParsedCaptions> {
  const player = source.document.createElement('video');
  const holder = player.appendChild(source.document.createElement('track'));
  player.crossOrigin = element.getAttribute('crossorigin');
  return new Promise((resolve, reject) => {
    const fail = (): void => reject(new Error(say('captionsUnreachable')));
    if (signal.aborted) return fail();
    signal.addEventListener('abort', fail);
    holder.addEventListener('error', fail);
    holder.addEventListener('load', () => resolve(unmarked(cuesOf(holder.track))));
    holder.src = url;
    holder.track.mode = 'hidden';
  });
}

/** With the cookies and the limits that the player itself would have. */
async function download(src: string, player: Scope, stop: AbortSignal | undefined): Promise<ParsedCaptions> {
  const { element, source } = player;
  const read = (source.node as ReadsTracks)[READ_TRACK];
  if (read) return parsed(await read(src));
  if (!source.view) throw new Error(say('captionsNotLoaded'));
  const url = URL.parse(src, source.baseUrl)?.href ?? src;
  const credentials = element.getAttribute('crossorigin') === 'use-credentials' ? 'include' : 'same-origin';
  const signal = AbortSignal.any([AbortSignal.timeout(TIMEOUT_MS), ...(stop ? [stop] : [])]);
  const response = await fetch(url, { credentials, signal }).catch(() => undefined);
  if (!response) return loadAsTrack(url, player, signal);
  if (!response.ok) throw new Error(say('captionsRefused', String(response.status)));
  // A track may point at anything, the video included.
  if (/^(?:video|audio)\//.test(response.headers.get('content-type') ?? '')) throw new Error(say('captionsFileEmpty'));
  return parsed(await response.text().catch(() => Promise.reject(new Error(say('captionsUnreachable')))));
}

/** Throws the cause if the track gives no cues. */
export async function loadTrack(
  { src = '', cues }: Track,
  player: Scope,
  signal?: AbortSignal,
): Promise<ParsedCaptions> {
  if (cues?.length) return unmarked(cues);
  const known = files.get(player.node) ?? new Map<string, ParsedCaptions>();
  const file = known.get(src) ?? (await download(src, player, signal));
  if (file.cues.length === 0) throw new Error(say('captionsFileEmpty'));
  files.set(player.node, known.set(src, file));
  return file;
}
