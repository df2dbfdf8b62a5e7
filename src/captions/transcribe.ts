import type { Capture } from '../capture/capture.ts';
import { oneLine } from '../capture/clean-text.ts';
import type { Player, TranscriptOptions } from '../capture/players.ts';
import type { Page } from '../page/page.ts';
import type { Problem, Shortfall } from '../page/problem.ts';
import { say } from '../page/say.ts';
import { lacking, noTranscript, transcriptElsewhere } from './absence.ts';
import { without, withPassages } from './attach.ts';
import { type Chapter, type Cue, charsIn, type Transcript, writeTime } from './cue.ts';
import { damagedCues } from './file.ts';
import { findPanel, isLabel, type Panel } from './panel.ts';
import { type Passage, passagesOf } from './paragraphs.ts';
import { withoutRepeats } from './rolling.ts';
import { type Subject, subjectOf } from './subject.ts';
import { loadTrack, ranked, tracksOf } from './tracks.ts';

export { readCaptionFile } from './file.ts';

/** A panel with this share of a track's text is the same transcript, whole. */
const MIN_PANEL_SHARE = 0.8;
const MAX_TRIES = 3;
const MAX_UNHEARD_SECONDS = 120;

/** What a player's tracks gave. */
interface Heard extends Transcript {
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

async function hear(player: Player, { metadata }: Page, options: TranscriptOptions): Promise<Heard> {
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

const letters = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '');

/** Whether the page prints the same words, under whatever name. */
function isPrinted(cues: Cue[], { blocks }: Page): boolean {
  const printed = letters(blocks.map(({ text }) => text).join(''));
  const step = Math.ceil(cues.length / 20);
  const samples = cues.filter((_, at) => at % step === 0).map(({ text }) => letters(text));
  return cues.length > 2 && samples.filter((sample) => printed.includes(sample)).length >= 0.9 * samples.length;
}

function isWanted({ standing, isShort, proseChars }: Subject, chars: number): boolean {
  return standing === 'sure' || isShort || chars > proseChars;
}

/** A transcript under its heading. Of several, each says whose it is. */
function sectionOf(transcript: Transcript, title: string): Passage[] {
  return [{ content: [title], depth: 0, sources: [] }, ...passagesOf(transcript, 1)];
}

function titleOf({ scope: { element }, at }: Player, { blocks }: Page, index: number): string {
  const own = oneLine(element.getAttribute('title') ?? element.getAttribute('aria-label'));
  const heading = blocks.slice(0, at).findLast(({ level = 0 }) => level > 1)?.text;
  return say('captionsHeadingOf', own || heading || String(index + 1));
}

/** The rows go, and the panel's own heading with them, since the paragraphs get one. */
function withoutPanel(captured: Capture, { start, end }: Panel): ReturnType<typeof without> {
  const above = captured.page.blocks[start - 1];
  return without(captured, { start: above && above.level !== 1 && isLabel(above) ? start - 1 : start, end });
}

/** Adds the transcript to a page whose content is a video or a podcast, or says why there is none. */
export async function transcribe(captured: Capture, players: Player[], options: TranscriptOptions): Promise<Capture> {
  const { page } = captured;
  const [first] = players as [Player];
  const { panel, listed } = findPanel(captured, first.scope.node);
  const subjects = new Map(players.map((player) => [player, subjectOf(page, player, panel)]));
  const candidates = players.filter((player) => subjects.get(player)?.standing !== 'aside');
  const main = candidates.find((player) => subjects.get(player)?.standing === 'sure') ?? candidates[0];
  if (!main) return captured;
  const subject = subjects.get(main) as Subject;

  const all = await Promise.all(candidates.map((player) => hear(player, page, options)));
  const heard = all.filter(
    ({ player, cues, shortfalls }) =>
      cues.length + shortfalls.length > 0 && isWanted(subjects.get(player) as Subject, charsIn(cues)),
  );
  const [lead] = heard;
  const isPanelWhole = !!panel && panel.chars >= MIN_PANEL_SHARE * charsIn(withoutRepeats(lead?.cues ?? []));
  const tracks = heard.filter((each) => (each === lead && isPanelWhole ? false : !isPrinted(each.cues, page)));
  const chaptersFor = (own: Chapter[]): Chapter[] =>
    [own, lead?.chapters ?? [], listed].find(({ length }) => length > 0) ?? [];

  const spoken: (Transcript & { player: Player })[] = tracks.filter(({ cues }) => cues.length > 0);
  if (isPanelWhole && panel.rows) spoken.unshift({ ...panel.rows, player: main });
  for (const { shortfalls, problems } of tracks) {
    page.shortfalls.push(...shortfalls);
    page.problems.push(...problems);
  }
  if (!panel && heard.length === 0) {
    const isAbout = subject.standing === 'sure';
    const shortfall =
      (isAbout || subject.isShort ? transcriptElsewhere(captured) : undefined) ?? (isAbout && noTranscript(main.scope));
    if (shortfall) page.shortfalls.push(shortfall);
  }
  if (spoken.length === 0) {
    if (panel) page.transcript = { start: panel.start, end: panel.end };
    return captured;
  }

  const passages = spoken.flatMap(({ cues, chapters, player }, index) => {
    const isTimed = index === 0 && cues.some(({ start }) => start !== undefined);
    const title = spoken.length > 1 ? titleOf(player, page, index) : say('captionsHeading');
    return sectionOf({ cues, chapters: isTimed ? chaptersFor(chapters) : chapters }, title);
  });
  const rest = panel?.rows ? withoutPanel(captured, panel) : captured;
  return { ...captured, ...withPassages(rest, passages, captured.live, main.scope.node) };
}
