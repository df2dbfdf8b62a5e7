import type { MarkedCue } from './parse.ts';

/** A text track, as plain data. */
export interface Track {
  kind: string;
  language: string;
  label: string;
  /** Whether it is showing, or is the default. */
  isChosen: boolean;
  /** The address of its file, as written. */
  src?: string | undefined;
  /** Those that are in memory. */
  cues?: MarkedCue[] | undefined;
}

/**
 * Video.js takes the `<track>` elements out of the page, and keeps the tracks in its player. This gives them as JSON,
 * for each of its players in turn. It must run in the page's own world, where an extension injects it as source text,
 * so it uses nothing from outside.
 */
export function videoJsTracks(): string {
  type Held = Partial<TextTrack> & { src?: string; default?: boolean };
  const holders = document.querySelectorAll<Element & { player?: { textTracks?(): ArrayLike<Held> } }>('.video-js');
  const tracks = Array.from(holders, ({ player }) =>
    Array.from(player?.textTracks?.() ?? [], (track) => ({
      kind: track.kind,
      language: track.language,
      label: track.label,
      isChosen: track.mode === 'showing' || !!track.default,
      src: track.src,
      cues: Array.from((track.cues ?? []) as ArrayLike<VTTCue>, ({ startTime, endTime, text }) => ({
        startTime,
        endTime,
        text,
      })),
    })),
  );
  return JSON.stringify(tracks);
}
