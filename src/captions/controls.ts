import type { Capture } from '../capture/capture.ts';
import type { Player } from '../capture/players.ts';
import type { Span } from '../page/page.ts';
import type { Transcript } from './cue.ts';

const PLAYER_NAMES = /player|plyr|video-?js|mejs|(?:^| )able|media-controller/i;
/** A time by itself, or out of the whole. */
export const CLOCK = /^-?\d[\d:]*:\d\d(?:$|\s*\/.{0,50}$)/;

/** What a player draws of its own: its clocks and dividers, the caption that is showing, and its menu of chapters. */
export function controlsOf(
  { page, live }: Capture,
  { scope }: Player,
  heard: Transcript | undefined,
  panel: Span | undefined,
): number[] {
  const title = page.blocks.find(({ level }) => level === 1)?.id ?? -1;
  const frame = page.boxes.find(
    ({ names, tag, start, end }, index) =>
      PLAYER_NAMES.test(`${names} ${tag}`) &&
      (title < start || title >= end) &&
      live.boxElement(index).contains(scope.node),
  );
  if (!frame) return [];
  const flat = (text: string): string => text.replace(/\s+/g, '');
  const spoken = new Set([...(heard?.cues ?? []), ...(heard?.chapters ?? [])].map(({ text }) => flat(text)));
  return page.blocks
    .slice(frame.start, frame.end)
    .filter(({ id, kind }) => kind === 'paragraph' && !(panel && id >= panel.start && id < panel.end))
    .filter(({ text }) => CLOCK.test(text) || !/[\p{L}\p{N}]/u.test(text) || spoken.has(flat(text)))
    .map(({ id }) => id);
}
