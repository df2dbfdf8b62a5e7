import type { Findings } from '../findings.ts';
import { holdsPoint, middleOf } from '../sight/geometry.ts';
import { safely } from '../unshadow.ts';
import { areAlike, attributesOf, childrenOf, holderIn, kindOf } from './holder.ts';
import { isLoading } from './loading.ts';
import { byParent, hasText, isBlank, isPlaceholder, MIN_BLANK_PX, type Row, rectOf, rowsOf } from './rows.ts';
import { outerOf, Scroller, viewOf } from './scroller.ts';
import { extentOf, listAround, listOf, type VirtualList } from './virtual-list.ts';

// Finds the lists that draw only the rows near the screen. Every sign here is one of structure or geometry.

const LARGE_LENGTH = /(?:height|padding|margin)[\w-]*:[^;]*?(?<![\d.])(?:\d{3,}|[\d.]+e\+\d+)[\d.]*px/;
const FURNITURE =
  'nav, aside, header, footer, [role="navigation"], [role="complementary"], [role="menu"], [role="listbox"], [role="tree"]';
const MIN_SPACER_PX = 100;
const MIN_PLACEHOLDERS_PX = 500;
const MIN_ROWS = 2;
const MIN_CHAT_ROWS = 8;
const MIN_LIST_WIDTH_PX = 75;

export function isFurniture(element: Element): boolean {
  const landmark = safely(element).closest(FURNITURE);
  return (
    !!landmark && (landmark.localName === 'nav' || landmark.hasAttribute('role') || !landmark.closest('main, article'))
  );
}

/** The tallest stretch of the track that has no row drawn in it. */
function widestGap(drawn: Row[], from: number, to: number): number {
  let [widest, edge] = [0, from];
  for (const { top, bottom } of drawn) {
    widest = Math.max(widest, top - edge);
    edge = Math.max(edge, bottom);
  }
  return Math.max(widest, to - edge);
}

/** A short column leaves room under it because its neighbour is long. */
function hasColumnBeside(holder: Element, track: Element): boolean {
  for (let inner: Element | null = holder; inner && inner !== track; inner = outerOf(inner)) {
    const own = rectOf(inner);
    const isBeside = (other: Element): boolean => {
      const { top, bottom, height } = rectOf(other);
      return other !== inner && height > own.height && top < own.bottom - 1 && bottom > own.top + 1 && !isBlank(other);
    };
    if (childrenOf(outerOf(inner) ?? inner).some(isBeside)) return true;
  }
  return false;
}

function isHeldOpen(holder: Element, gap: number): boolean {
  const boxes = [holder, ...childrenOf(holder), ...childrenOf(outerOf(holder) ?? holder), outerOf(holder) ?? holder];
  return boxes.some((box) => {
    const lengths =
      safely(box)
        .getAttribute('style')
        ?.match(/[\d.]+(?=px)/g) ?? [];
    return lengths.some((length) => Number(length) >= 0.8 * gap);
  });
}

/** `isScripted`: a script has given the track its height, as it would not for ordinary content. */
function listOnTrack(track: Element, isScripted: boolean): VirtualList | undefined {
  const holder = holderIn(track);
  if (!holder) return undefined;
  const list = listOf(holder, track, false);
  const { scroller, isCode } = list;
  const { origin, height } = extentOf(list);
  const drawn = rowsOf(holder, origin, isCode).filter(({ state }) => state === 'drawn');
  const [first, last] = [drawn[0], drawn.at(-1)];
  // An editor's gutter is a list too.
  if (!first || !last || drawn.every(({ text }) => /^[\d\s]*$/.test(text) && isCode)) return undefined;
  // Slides lie on top of each other, and a box that fits on screen has nothing to scroll to.
  if (height <= scroller.height || (drawn.length > 1 && last.top < first.bottom - 1)) return undefined;
  const { top, bottom } = scroller.port;
  // Room to scroll past the last line.
  if (scroller.mayBeScripted && first.top + origin >= top - 1 && last.bottom + origin < bottom - 1) return undefined;
  const isMarked = last.isPlaced || last.index !== null || isCode;
  if (!isMarked && (drawn.length < MIN_ROWS || hasColumnBeside(holder, track))) return undefined;
  const gap = widestGap(drawn, list.insets.above, height - list.insets.below);
  const rowHeight = (last.bottom - first.top) / drawn.length;
  const isSuspect = isScripted && (isMarked || !scroller.isWindow);
  list.isCertain = isScripted && (isMarked || (!scroller.isWindow && !scroller.mayBeScripted && gap > scroller.height));
  // In a window, a tall box with plain rows is an ordinary column, unless a spacer or padding holds the rest of it open.
  if (!isSuspect && scroller.isWindow && !isHeldOpen(holder, gap)) return undefined;
  if (gap > (isSuspect ? Math.max(24, Math.min(1.5 * rowHeight, 200)) : scroller.height)) return list;
  // A chat opens at its end, and loads older turns when it is scrolled up.
  return track === scroller.element && !isCode && drawn.length >= MIN_CHAT_ROWS && scroller.isAtEnd ? list : undefined;
}

/** Empty boxes that are the twins of drawn ones, stacked with them and off the screen, keep the place of content. */
function listOfPlaceholders(holder: Element, blanks: Element[]): VirtualList | undefined {
  const drawn = childrenOf(holder).filter(hasText);
  const twins = blanks.filter((blank) => {
    const twin = drawn.find((other) => areAlike(blank, other));
    const isTelling = blank.localName !== 'div' || kindOf(blank) !== '' || attributesOf(blank) !== '';
    if (!twin || !(isTelling || blanks.length > 2) || !isPlaceholder(blank)) return false;
    const [own, other] = [rectOf(blank), rectOf(twin)];
    const isStacked = other.top >= own.bottom - 1 || other.bottom <= own.top + 1;
    const isOnScreen = own.top >= 0 && own.bottom <= viewOf(blank).innerHeight;
    return isStacked && !isOnScreen && !/absolute|fixed/.test(viewOf(blank).getComputedStyle(blank).position);
  });
  if (twins.reduce((sum, blank) => sum + rectOf(blank).height, 0) < MIN_PLACEHOLDERS_PX) return undefined;
  // A page builder leaves empty blocks too, but does not give them the height of what they would hold.
  const keepsPlace = (node: Element): boolean => {
    const blank = safely(node);
    const style = `${blank.getAttribute('style')} ${blank.firstElementChild?.getAttribute('style')}`;
    return /^(?:article|li|tr)$/.test(blank.localName) || style.includes('height') || isLoading(blank);
  };
  return listOf(holder, holder, twins.some(keepsPlace));
}

const isSized = (node: Element): boolean =>
  LARGE_LENGTH.test(safely(node).getAttribute('style') ?? '') && safely(node).clientHeight >= MIN_SPACER_PX;

/** The box that a script has made tall: this one, or the one around it if it is only a spacer. */
function sizedTrack(node: Element): Element | undefined {
  const element = safely(node);
  if (hasText(node)) return node;
  let track = element.parentElement;
  while (track && viewOf(track).getComputedStyle(track).display === 'contents') track = track.parentElement;
  return track && isPlaceholder(node) && hasText(track) ? track : undefined;
}

/** A terminal scrolls an empty box, and draws its rows in another that lies over it. */
function listOverSpacer(spacer: Element): VirtualList | undefined {
  const { parentElement: track } = safely(spacer);
  if (!track || hasText(track) || track.clientWidth < MIN_LIST_WIDTH_PX) return undefined;
  if (
    track.scrollHeight < track.clientHeight + MIN_SPACER_PX ||
    !/auto|scroll/.test(viewOf(track).getComputedStyle(track).overflowY)
  )
    return undefined;
  const middle = middleOf(rectOf(track));
  const over = childrenOf(track.parentElement ?? track).find(
    (other) => hasText(other) && holdsPoint(rectOf(other), middle),
  );
  const holder = over && holderIn(over);
  return holder && { ...listOf(holder, holder, true), track, scroller: Scroller.around(track), drawsLate: true };
}

/** A feed may always have more, and so may a log that is open at its end. */
function listInFeed(feed: Element): VirtualList | undefined {
  const role = safely(feed).getAttribute('role');
  const first = (role === 'feed' || role === 'log') && !isFurniture(feed) && holderIn(feed)?.firstElementChild;
  const list = first ? listAround(first) : undefined;
  // A feed that counts its items says for itself whether it has more.
  const isUncounted = role === 'feed' && !safely(feed).querySelector('[aria-setsize]');
  return isUncounted || (role === 'log' && list?.scroller.isAtEnd) ? list : undefined;
}

/** The lists that scrolling might add to. `marked` have a style or a role, and `findings` are those of a reading. */
export function findLists(marked: Element[], findings?: Findings): VirtualList[] {
  const lists = new Map<Element, VirtualList>();
  const add = (list: VirtualList | undefined): void => {
    if (!list || lists.has(list.holder)) return;
    // A grid's pinned column may be as narrow as an editor's gutter.
    if (list.holder.localName === 'tbody' || rectOf(list.holder).width >= MIN_LIST_WIDTH_PX)
      lists.set(list.holder, list);
  };
  const isCandidate = (element: Element | null | undefined): element is Element =>
    !!element && safely(element).isConnected && !isFurniture(element);
  const sized = marked.filter(isSized);
  for (const track of new Set(sized.map(sizedTrack))) if (isCandidate(track)) add(listOnTrack(track, true));
  for (const spacer of sized) if (isCandidate(spacer)) add(listOverSpacer(spacer));
  const scrolls = (box: Element): boolean => safely(box).scrollHeight > safely(box).clientHeight + MIN_SPACER_PX;
  for (const box of findings?.scrollers ?? []) if (scrolls(box) && isCandidate(box)) add(listOnTrack(box, false));
  const tall = (findings?.blanks ?? []).filter((blank) => safely(blank).clientHeight >= MIN_BLANK_PX && isBlank(blank));
  for (const [holder, blanks] of byParent(tall)) if (isCandidate(holder)) add(listOfPlaceholders(holder, blanks));
  for (const feed of marked) add(listInFeed(feed));
  return [...lists.values()];
}
