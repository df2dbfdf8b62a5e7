import type { Capture } from '../capture/capture.ts';
import type { Block, Box, Page, Span } from '../page/page.ts';
import { type Chapter, charsIn, endsSentence, type Transcript } from './cue.ts';
import { linesIn, readRows, type Stamped } from './rows.ts';

/** A transcript that the page shows. */
export interface Panel extends Span {
  chars: number;
  /** Its rows, if they are cues. Paragraphs stay as they are, with their links. */
  rows: Transcript | undefined;
  /** Whether a player wrote it out from its track, with the time of each cue in its markup. */
  isGenerated: boolean;
}

type Found = Omit<Panel, 'isGenerated'>;

const TIMED_MARKUP = '[data-start], [data-begin], [data-time], [data-m]';

export const TRANSCRIPT =
  /trans[ck]ri|trascri|mitschrift|расшифровк|транскри|стенограм|文字起こし|書き起こし|[转轉][录錄写寫]|[文逐]字(?:稿|记录|記錄)|스크립트|대본|प्रतिलेख|ट्रांसक्रिप्ट|النص الكامل|تفريغ/i;
const MAX_LABEL_CHARS = 40;
const MIN_PANEL_CHARS = 150;
const MIN_ROWS = 3;
/** Rows that nothing calls a transcript must be more, begin early, and come as fast as people speak. */
const UNNAMED = { rows: 5, firstSeconds: 120, minCharsPerSecond: 3, maxCharsPerSecond: 40 };
const MAX_BLOCKS_IN_ROW = 8;
const MAX_CUE_CHARS = 200;

export const isLabel = ({ text }: Block): boolean => text.length <= MAX_LABEL_CHARS && TRANSCRIPT.test(text);

const charsOf = ({ blocks }: Page, { start, end }: Span): number =>
  blocks.slice(start, end).reduce((sum, { text }) => sum + text.length, 0);

const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1] ?? 0;

/** The boxes around a block, from the innermost. */
function boxesAround({ blocks, boxes }: Page, id: number): Box[] {
  const around: Box[] = [];
  for (let box = boxes[(blocks[id] as Block).box]; box; box = boxes[box.parent]) around.push(box);
  return around;
}

const holds = ({ start, end }: Span, id: number): boolean => start <= id && id < end;

/** A player's clock before the rows, or another video's length after them, lies outside their box and is built otherwise. */
function withoutStrays(page: Page, run: Stamped[]): Stamped[] {
  const middle = run.length >> 1;
  const buildOf = ({ id }: Stamped): string =>
    boxesAround(page, id)
      .map(({ tag }) => tag)
      .join();
  const build = buildOf(run[middle] as Stamped);
  const holder = boxesAround(page, (run[middle] as Stamped).id).find((box) =>
    holds(box, (run[middle - 1] as Stamped).id),
  );
  const isRow = (stamp: Stamped): boolean => holds(holder as Box, stamp.id) || buildOf(stamp) === build;
  return run.slice(run.findIndex(isRow), run.findLastIndex(isRow) + 1);
}

/** The runs of lines that open with a time, in which time never goes back. */
function timedRuns(page: Page): Stamped[][] {
  const runs: Stamped[][] = [];
  for (const { stamp } of linesIn(page.blocks)) {
    if (!stamp) continue;
    const last = runs.at(-1)?.at(-1);
    if (last && stamp.seconds >= last.seconds && stamp.id - last.id <= MAX_BLOCKS_IN_ROW) runs.at(-1)?.push(stamp);
    else runs.push([stamp]);
  }
  const isLong = ({ length }: Stamped[]): boolean => length >= MIN_ROWS;
  return runs
    .filter(isLong)
    .map((run) => withoutStrays(page, run))
    .filter(isLong);
}

/** The widest box around a time that does not reach the next. */
function rowAround(page: Page, { id }: Stamped, next: Stamped | undefined): Span {
  return boxesAround(page, id).findLast((box) => !holds(box, next?.id ?? id)) ?? { start: id, end: id + 1 };
}

function spanOf(page: Page, run: Stamped[]): Span {
  const [first, last] = [run[0], run.at(-1)] as [Stamped, Stamped];
  const { start } = rowAround(page, first, run[1]);
  const row = rowAround(page, last, run.at(-2));
  // A time on a line of its own, in no box with its words.
  const end = !last.text && row.end - row.start === 1 ? Math.min(row.end + 1, page.blocks.length) : row.end;
  const above = page.blocks[start - 1];
  const isChapter =
    !!above?.level && !isLabel(above) && page.blocks.slice(start, end).some(({ level }) => level === above.level);
  const isTableHead = above?.kind === 'row' && above.box === page.blocks[start]?.box;
  return { start: isChapter || isTableHead ? start - 1 : start, end };
}

/** The parts of the page that are called a transcript, by their markup or by the line that opens them. */
function namedSpans({ page, live }: Capture, player: Element): Span[] {
  const { blocks, boxes } = page;
  const title = blocks.find(({ level }) => level === 1)?.id ?? -1;
  const marked = boxes.filter((box, index) => {
    const element = live.boxElement(index);
    if (!TRANSCRIPT.test(`${box.names} ${box.tag} ${element.getAttribute('aria-label')}`)) return false;
    // A whole layout may be named for having one.
    return !element.contains(player) && !holds(box, title);
  });
  const headed = blocks.flatMap((label): Span[] => {
    if ((label.kind !== 'heading' && label.kind !== 'term') || label.id === title || !isLabel(label)) return [];
    let box = boxes[label.box] as Box;
    while (box.parent >= 0 && charsOf(page, { start: label.id, end: box.end }) < MIN_PANEL_CHARS)
      box = boxes[box.parent] as Box;
    const next = blocks.slice(label.id + 1, box.end).find(({ level = 7 }) => level <= (label.level ?? 0));
    return box.tag === 'html' || box.tag === 'body' ? [] : [{ start: label.id, end: next?.id ?? box.end }];
  });
  return [...marked, ...headed];
}

function isSpeech(page: Page, run: Stamped[], span: Span): boolean {
  const [first, last] = [run[0], run.at(-1)] as [Stamped, Stamped];
  const pace = charsOf(page, span) / (last.seconds - first.seconds);
  const isSpoken = pace >= UNNAMED.minCharsPerSecond && pace <= UNNAMED.maxCharsPerSecond;
  return isSpoken && run.length >= UNNAMED.rows && first.seconds <= UNNAMED.firstSeconds;
}

function timedPanel(captured: Capture, run: Stamped[], span: Span): Found {
  const rows = readRows(captured, span);
  const areCues =
    median(rows.cues.map(({ text }) => text.length)) <= MAX_CUE_CHARS && rows.cues.length <= 2 * run.length;
  return { ...span, chars: charsIn(rows.cues), rows: areCues ? rows : undefined };
}

/** Cues with no times show by breaking off in the middle of sentences. */
function untimedPanel(captured: Capture, named: Span): Found {
  const { page } = captured;
  let { start } = named;
  const isChrome = (block: Block): boolean => isLabel(block) || (block.controlChars > 0 && block.text.length < 15);
  while (start < named.end - 1 && isChrome(page.blocks[start] as Block)) start++;
  const rows = readRows(captured, { start, end: named.end });
  const broken = rows.cues.filter(({ text }) => !endsSentence(text)).length;
  const areShort = rows.cues.every(({ text }) => text.length <= MAX_CUE_CHARS);
  const areCues = areShort && rows.cues.length >= UNNAMED.rows && 4 * broken >= rows.cues.length;
  return {
    start: areCues ? start : named.start,
    end: named.end,
    chars: charsIn(rows.cues),
    rows: areCues ? rows : undefined,
  };
}

const isProse = ({ blocks }: Page, { start, end }: Span): boolean =>
  blocks.slice(start, end).reduce((sum, { text, linkChars }) => sum + text.length - linkChars, 0) >= MIN_PANEL_CHARS;

const longestOf = (panels: Found[]): Found | undefined =>
  panels.toSorted((first, second) => second.chars - first.chars)[0];

/** The longest. Times that are rare, or start again, mark only a part of a transcript, and all of it then stays as it is. */
function wholeOf(panels: Found[], named: Span[]): Found | undefined {
  const longest = longestOf(panels);
  const around = longest && named.find((span) => holds(span, longest.start) && holds(span, longest.end - 1));
  if (!around) return longest;
  const hasSibling = panels.some(
    ({ start, end }) => holds(around, start) && (start >= longest.end || end <= longest.start),
  );
  if (longest.rows && !hasSibling) return longest;
  return { start: around.start, end: around.end, chars: longest.chars, rows: undefined };
}

/** The longest transcript on the page, and the chapters that a list of times gives, as a video's description may. */
export function findPanel(captured: Capture, player: Element): { panel: Panel | undefined; listed: Chapter[] } {
  const { page } = captured;
  const named = namedSpans(captured, player);
  const panels: Found[] = [];
  let listed: Chapter[] = [];
  for (const run of timedRuns(page)) {
    const span = spanOf(page, run);
    const middle = (run[run.length >> 1] as Stamped).id;
    const isNamed = named.some((each) => holds(each, middle));
    if (isNamed || isSpeech(page, run, span)) panels.push(timedPanel(captured, run, span));
    else if (run[0]?.seconds === 0 && run.every(({ text }) => text && text.length <= 2 * MAX_LABEL_CHARS))
      listed = run.map(({ seconds, text }) => ({ start: seconds, text }));
  }
  const untimed = (): Found | undefined =>
    longestOf(named.filter((span) => isProse(page, span)).map((span) => untimedPanel(captured, span)));
  const longest = wholeOf(panels, named) ?? untimed();
  const isGenerated = !!longest && !!captured.live.element(longest.end - 1).querySelector(TIMED_MARKUP);
  return { panel: longest && { ...longest, isGenerated }, listed };
}
