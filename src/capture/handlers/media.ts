import { oneLine } from '../clean-text.ts';
import { addEmbeddedPdf } from '../constructs/embedded-pdf.ts';
import { backgroundAddress, isAdvert, playerLink } from '../constructs/media.ts';
import { addEmbedded } from '../embedded.ts';
import type { Reading } from '../reading.ts';
import type { Scope } from '../scope.ts';
import { isShown } from '../sight/concealment.ts';
import * as Trait from '../traits.ts';
import * as Within from '../within.ts';
import type { Handler } from './handler.ts';

const MAX_LABEL_CHARS = 300;

/** Notes a player that may be what the page is about. One with controls of its own making hides its `<audio>`. */
export function notePlayer({ players, draft }: Reading, scope: Scope): void {
  const { element, tag, within, parent, display } = scope;
  if (within & Within.FURNITURE && !(within & Within.ARTICLE) && parent?.tag !== 'header') return;
  if (!isShown(display === 'none' && parent ? parent : scope) || isAdvert(scope)) return;
  const isBackdrop = element.hasAttribute('muted') && !element.hasAttribute('controls');
  const plays = tag === 'video' || tag === 'audio' ? !isBackdrop || element.querySelector('track') : playerLink(scope);
  if (plays) players.push({ scope, at: draft.blocks.length });
}

const TIME = /^\s*[[(]?(?:\d+:)?\d+:\d\d/;
const MIN_CUES = 5;
const MAX_CUE_DEPTH = 6;

/** Whether a button is a row of a transcript, which seeks to its words. */
export function isCue(scope: Scope, { players }: Reading): boolean {
  if (TIME.test(scope.element.textContent ?? ''))
    return players.length > 0 || !!scope.source.document.querySelector('video, audio');
  if (players.length === 0) return false;
  let isOneOfMany = false;
  for (let around = scope.parent; around && scope.depth - around.depth <= MAX_CUE_DEPTH; around = around.parent) {
    isOneOfMany ||= scope.depth - around.depth <= 2 && around.element.childElementCount >= MIN_CUES;
    if (isOneOfMany && /transcript/i.test(`${around.names} ${around.element.getAttribute('aria-label')}`)) return true;
  }
  return false;
}

/** Images, rules, players, PDFs, and frames that cannot be entered. */
export const embedded: Handler = {
  traits: Trait.EMBEDDED,
  before(scope, reading) {
    if (scope.display === 'none' || scope.within & Within.CODE) return 'done';
    const { draft } = reading;
    const { tag } = scope;
    if (tag === 'img' || tag === 'hr') addEmbedded(draft, scope);
    else if (!addEmbeddedPdf(draft, scope) && tag !== 'embed' && tag !== 'object') {
      notePlayer(reading, scope);
      addEmbedded(draft, scope);
    }
    return 'done';
  },
};

export const backgroundPicture: Handler = {
  traits: Trait.PAINTED,
  inside(scope, { draft }) {
    const url = backgroundAddress(scope);
    if (!url || !isShown(scope)) return;
    const label = scope.element.getAttribute('aria-label') ?? scope.element.getAttribute('title');
    draft.line.place({ type: 'image', url, alt: oneLine(label?.slice(0, MAX_LABEL_CHARS)) }, '', scope);
  },
};
