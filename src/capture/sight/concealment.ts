import type { Scope } from '../scope.ts';
import * as Within from '../within.ts';
import { blendsIn } from './camouflage.ts';
import { awaitsAnimation, isMarkedAsAnimated, isRevealable } from './disclosure.ts';
import { isClippedAway, isThrownAway } from './effects.ts';
import { isCollapsed, isIndentedAway, isInPlace, isPushedAway } from './geometry.ts';

const MIN_OPACITY = 0.05;
const MIN_FONT_PX = 4;
/** The rarer tricks cost more style reads, and it takes a few words to say anything. */
const SENTENCE_CHARS = 16;
/** Half of a page's text nodes are short links in its menus, which a reader can open and which `auto` never keeps. */
const MAX_MENU_LINK_CHARS = 40;

// How far a scope has been judged, as the bits of its `sight`.
const JUDGED = 1;
/** The element, or one around it, hides its content for good. */
export const CONCEALED = 2;
const UNCLIPPED = 4;
const TEXT_JUDGED = 8;
/** The element's own text cannot be read. */
const ILLEGIBLE = 16;

const px = Number.parseFloat;

/** Marks a hidden element as folded, if the reader has a way to open it. */
export function unfold(scope: Scope): boolean {
  if (!isRevealable(scope)) return false;
  scope.within |= Within.FOLDED;
  return true;
}

function hidesItself(scope: Scope, content: Scope): boolean {
  const { style, display } = scope;
  // Pages hide the whole body while their scripts start up.
  if (scope.tag === 'body' || display === 'contents') return false;
  const { opacity } = style;
  if (opacity !== '1' && px(opacity) < MIN_OPACITY) {
    if (!awaitsAnimation(scope) && !unfold(scope)) return true;
    scope.within |= Within.FOLDED;
  }
  if (display === 'inline') return false;
  const { position, overflow } = style;
  const isHidden =
    (position !== 'static' && isPushedAway(scope, position, content)) ||
    (overflow !== 'visible' && overflow !== '' && isCollapsed(scope));
  return isHidden && !unfold(scope);
}

/** Judges each open element once, outermost first, and only if content turns up inside it. */
export function isConcealed(scope: Scope): boolean {
  let outer = scope;
  for (; outer.parent && !(outer.sight & JUDGED); outer = outer.parent) outer.parent.inner = outer;
  let concealed = outer.sight & CONCEALED;
  while (outer !== scope) {
    const inner = outer.inner as Scope;
    if (outer.within & Within.FOLDED) inner.within |= Within.FOLDED;
    if (!concealed && hidesItself(inner, scope)) concealed = CONCEALED;
    inner.sight |= JUDGED | concealed;
    outer = inner;
  }
  return concealed !== 0;
}

/** `visibility` is inherited, so the question goes to the outermost element that has it. */
function isInvisibleForGood(scope: Scope): boolean {
  let outermost = scope;
  while (outermost.parent && /hidden|collapse/.test(outermost.parent.style.visibility)) outermost = outermost.parent;
  if (outermost.tag === 'body' || outermost.tag === 'html') return false;
  if (!awaitsAnimation(outermost) && !isRevealable(outermost)) return true;
  scope.within |= Within.FOLDED;
  return false;
}

/** Without layout nothing is inherited, so the nearest declaration stands in. */
function inherited(scope: Scope, property: 'visibility' | 'fontSize'): Scope {
  let owner = scope;
  while (!owner.style[property] && owner.parent) owner = owner.parent;
  return owner;
}

export function isShown(scope: Scope): boolean {
  if (isConcealed(scope)) return false;
  const owner = scope.source.view ? scope : inherited(scope, 'visibility');
  const { visibility } = owner.style;
  return (visibility !== 'hidden' && visibility !== 'collapse') || !isInvisibleForGood(owner);
}

function hasTinyFont(scope: Scope): boolean {
  const { fontSize } = (scope.source.view ? scope : inherited(scope, 'fontSize')).style;
  const size = px(fontSize);
  return size < MIN_FONT_PX && (size === 0 || fontSize.endsWith('px'));
}

/** Nothing more is read from the open elements up to `outermost`. */
function conceal(scope: Scope, outermost: Scope): true {
  for (let box = scope; box !== outermost.parent; box = box.parent as Scope) box.sight |= CONCEALED | ILLEGIBLE;
  return true;
}

function hidesSentence(scope: Scope): boolean {
  if (isIndentedAway(scope.style) || blendsIn(scope)) return true;
  // One measurement of the innermost box spares the styles of all those around it.
  let inPlace: boolean | undefined;
  for (let box = scope; box.parent && !(box.sight & UNCLIPPED); box = box.parent) {
    if (box.display !== 'inline') {
      inPlace ??= isInPlace(box);
      const isHidden = isClippedAway(box.style) || (!inPlace && isThrownAway(box.style));
      if (isHidden && !isMarkedAsAnimated(box) && !unfold(box)) return conceal(scope, box);
    }
    box.sight |= UNCLIPPED;
  }
  return false;
}

/** Whether a reader can see, or reveal, this much text placed directly in the element. */
export function isLegible(scope: Scope, chars: number): boolean {
  const { within, sight, charsRead } = scope;
  const total = charsRead + chars;
  scope.charsRead = total;
  if (within & Within.LINK && within & (Within.MENU | Within.FURNITURE) && total < MAX_MENU_LINK_CHARS) return true;
  if (sight & ILLEGIBLE) return false;
  const isJudged = sight & TEXT_JUDGED;
  if (isJudged && charsRead >= SENTENCE_CHARS) return true;
  const legible =
    (isJudged || (isShown(scope) && !hasTinyFont(scope))) && (total < SENTENCE_CHARS || !hidesSentence(scope));
  scope.sight |= legible ? TEXT_JUDGED : ILLEGIBLE;
  return !!legible;
}
