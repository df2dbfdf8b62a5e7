import type { Capture } from '../capture/capture.ts';
import { oneLine } from '../capture/clean-text.ts';
import type { Player, TranscriptOptions } from '../capture/players.ts';
import type { Page } from '../page/page.ts';
import type { Shortfall } from '../page/problem.ts';
import { say, sayInCopy } from '../page/say.ts';
import { noTranscript, transcriptElsewhere } from './absence.ts';
import { without, withPassages } from './attach.ts';
import { controlsOf } from './controls.ts';
import { type Cue, charsIn, type Transcript } from './cue.ts';
import { type Heard, hear } from './hear.ts';
import { findPanel, isLabel, type Panel } from './panel.ts';
import { passagesOf, type TranscriptBlock } from './paragraphs.ts';
import { withoutRepeats } from './rolling.ts';
import { type Subject, subjectOf } from './subject.ts';

export { readCaptionFile } from './file.ts';

/** A panel with this share of a track's text is the same transcript, whole. */
const MIN_PANEL_SHARE = 0.8;
/** A page with more is a list, and its first stands for them. */
const MAX_PLAYERS = 20;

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

/** Of several transcripts, each says whose it is. */
function titleOf({ scope: { element }, at }: Player, { blocks }: Page, index: number): string {
  const own = oneLine(element.getAttribute('title') ?? element.getAttribute('aria-label'));
  const heading = blocks.slice(0, at).findLast(({ level = 0 }) => level > 1)?.text;
  return sayInCopy('captionsHeadingOf', own || heading || String(index + 1));
}

/** Its own heading goes with it, since the paragraphs get one. */
function blocksOf({ start, end }: Panel, { blocks }: Page): number[] {
  const above = blocks[start - 1];
  return blocks.slice(above && above.level !== 1 && isLabel(above) ? start - 1 : start, end).map(({ id }) => id);
}

/** A panel is what the user sees and can mark, and may have been edited. One that only repeats a track lacks its times. */
function prefersPanel({ chars, rows, isGenerated }: Panel, { cues }: Heard): boolean {
  const isTimed = rows?.cues.some(({ start }) => start !== undefined);
  const isPlainer = cues.length > 0 && !isTimed && (!!rows || isGenerated);
  return !isPlainer && chars >= MIN_PANEL_SHARE * charsIn(withoutRepeats(cues));
}

function whyNone(captured: Capture, player: Player, { standing, isShort }: Subject): Shortfall[] {
  if (standing === 'sure') return [transcriptElsewhere(captured) ?? noTranscript(player.scope)];
  return [(isShort && transcriptElsewhere(captured)) || []].flat();
}

/** Adds the transcript to a page whose content is a video or a podcast, or says why there is none. */
export async function transcribe(captured: Capture, all: Player[], options: TranscriptOptions): Promise<Capture> {
  const { page } = captured;
  const { panel, listed } = findPanel(captured, (all[0] as Player).scope.node);
  const considered = all.length > MAX_PLAYERS ? all.slice(0, 1) : all;
  const subjects = new Map(considered.map((player) => [player, subjectOf(page, player, all.length, panel)]));
  const subject = (player: Player): Subject => subjects.get(player) as Subject;
  const players = considered.filter((player) => subject(player).standing !== 'aside');
  const main = players.find((player) => subject(player).standing === 'sure') ?? players[0];
  if (!main) return captured;

  const heard = (await Promise.all(players.map((player) => hear(player, page, options)))).filter(
    ({ player, cues, shortfalls }) => cues.length + shortfalls.length > 0 && isWanted(subject(player), charsIn(cues)),
  );
  const [lead] = heard;
  const usesPanel = !!panel && (!lead || prefersPanel(panel, lead));
  const dropsPanel = !!panel && (!!panel.rows || (!usesPanel && panel.isGenerated));
  const tracks = heard.filter((each) => (each === lead && panel ? !usesPanel : !isPrinted(each.cues, page)));
  page.shortfalls.push(
    ...(panel || lead ? tracks.flatMap((each) => each.shortfalls) : whyNone(captured, main, subject(main))),
  );
  page.problems.push(...tracks.flatMap(({ problems }) => problems));
  if (panel && !dropsPanel) page.transcript = { start: panel.start, end: panel.end };

  const spoken: (Transcript & { player: Player })[] = tracks.filter(({ cues }) => cues.length > 0);
  if (usesPanel && panel.rows) spoken.unshift({ ...panel.rows, player: main });
  const passages = spoken.flatMap(({ cues, chapters: own, player }, index): TranscriptBlock[] => {
    const others = index === 0 && cues.some(({ start }) => start !== undefined) ? [lead?.chapters ?? [], listed] : [];
    const chapters = [own, ...others].find(({ length }) => length > 0) ?? [];
    const title = spoken.length > 1 ? titleOf(player, page, index) : say('captionsHeading');
    return [{ content: [title], depth: 0, sources: [] }, ...passagesOf({ cues, chapters }, 1)];
  });
  const dropped = new Set([...controlsOf(captured, main, lead, panel), ...(dropsPanel ? blocksOf(panel, page) : [])]);
  const rest = dropped.size > 0 ? without(captured, dropped) : captured;
  return {
    ...captured,
    ...(passages.length > 0 ? withPassages(rest, passages, captured.live, main.scope.node) : rest),
  };
}
