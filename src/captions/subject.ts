import type { Player } from '../capture/players.ts';
import type { Scope } from '../capture/scope.ts';
import type { Block, Page, Span } from '../page/page.ts';
import { CLOCK } from './controls.ts';

/** `sure`: the page is there for the player. `likely`: it may be, if the player has more to say than the page. */
export type Standing = 'sure' | 'likely' | 'aside';

const MEDIA_TYPE = /^(?:og:(?:video|music\.song|.*(?:podcast|episode))|\w*episode$)/;
const MEDIA_OBJECT = /^(?:video|audio)object$/;
/** These list the clips in them too. */
const OTHER_TYPE = /article|posting|product|recipe|howto|service|business/;
const MIN_PROSE_CHARS = 60;
const MIN_WIDTH_PX = 280;
/** A page's prose, in characters. */
const PROSE = { beforeLead: 400, ofBarePage: 700, ofShortPage: 1000 };
const MAX_BARE_PAGE_CHARS = 2500;
/** A long page with no title is a front page or a shop window. */
const MAX_UNTITLED_BLOCKS = 40;

export interface Subject {
  standing: Standing;
  /** Whether the page has so little else that any captions are a good part of it. */
  isShort: boolean;
  proseChars: number;
}

/** A sound that a script plays has no controls, and a preview has nothing to play until it is pointed at. */
function isForPlaying({ element, tag }: Scope, blocks: Block[]): boolean {
  if ((tag !== 'video' && tag !== 'audio') || element.hasAttribute('controls')) return true;
  if (tag === 'audio') return blocks.some(({ text }) => CLOCK.test(text));
  return element.hasAttribute('src') || !!element.querySelector('source');
}

/** How far a page is about one of its players. `panel` is its transcript, which does not count as its own text. */
export function subjectOf(
  { blocks, declaredTypes, thread }: Page,
  { scope, at }: Player,
  playerCount: number,
  panel: Span | undefined,
): Subject {
  const comments = thread?.posts.find(({ start }) => start > at)?.start ?? blocks.length;
  const own = blocks.filter(({ id }) => id < comments && !(panel && id >= panel.start && id < panel.end));
  const sizes = own.map(({ id, kind, text, linkChars, controlChars }) => ({
    id,
    kind,
    chars: text.length - linkChars - controlChars,
  }));
  const prose = sizes.filter(({ kind, chars }) => kind !== 'heading' && chars >= MIN_PROSE_CHARS);
  const sum = (some: typeof sizes): number => some.reduce((total, { chars }) => total + chars, 0);
  const proseChars = sum(prose);
  const isAudio = scope.tag === 'audio';
  const isLarge = isAudio || !scope.source.view || scope.element.getBoundingClientRect().width >= MIN_WIDTH_PX;
  const leads = isLarge && sum(prose.filter(({ id }) => id < at)) < PROSE.beforeLead;
  const has = (type: RegExp): boolean => declaredTypes.some((declared) => type.test(declared));
  const isDeclared = has(MEDIA_TYPE) || (has(MEDIA_OBJECT) && !has(OTHER_TYPE) && proseChars < 3 * PROSE.ofShortPage);
  const isTitled = own.length <= MAX_UNTITLED_BLOCKS || own.some(({ level }) => level === 1);
  const isBare = isTitled && proseChars < PROSE.ofBarePage && sum(sizes) < MAX_BARE_PAGE_CHARS && !has(/product/);
  const isSure =
    (isDeclared && (leads || isAudio)) || (leads && isBare && playerCount <= 2 && isForPlaying(scope, blocks));
  const isShort = proseChars < (leads ? 3 : 1) * PROSE.ofShortPage;
  return { standing: isSure ? 'sure' : leads || isAudio || isShort ? 'likely' : 'aside', isShort, proseChars };
}
