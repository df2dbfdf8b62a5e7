import * as Attribute from '../attributes.ts';
import { blockAround, type Scope } from '../scope.ts';
import * as Within from '../within.ts';
import { blendsIn } from './camouflage.ts';
import { isRevealable } from './disclosure.ts';
import { isMaskedAway, isThrownAway } from './effects.ts';
import { fadesIn, isMarkedAsAnimated } from './fading.ts';
import * as Font from './font.ts';
import { isCollapsed, isIndentedAway, isInPlace, isPushedAway } from './geometry.ts';
import { noteSkippedPart } from './skipped.ts';
import { isMadeInvisible } from './state-rules.ts';

const MIN_OPACITY = 0.05;
const MIN_FONT_PX = 4;
/** Half of a page's text nodes are short links in its menus, which a reader can open and which `auto` never keeps. */
const MAX_MENU_LINK_CHARS = 40;

// How far a scope has been judged, as the bits of its `sight`.
const JUDGED = 1;
/** The element, or one around it, hides its content for good. */
export const CONCEALED = 2;
const UNCLIPPED = 4;
const LEGIBLE = 8;
/** The element's own text cannot be read. */
const ILLEGIBLE = 16;

const px = Number.parseFloat;

/** Marks a hidden element as folded, if the reader has a way to open it. */
export function unfold(scope: Scope): boolean {
  if (!isRevealable(scope)) return false;
  scope.within |= Within.FOLDED;
  return true;
}

/** Takes a hidden element as shown, as it is while the reader points at something. Its content is still judged. */
export function reveal(scope: Scope): void {
  scope.display = '';
  scope.within |= Within.FOLDED | Within.REVEALED;
  scope.sight |= JUDGED | UNCLIPPED;
}

/** Whether it is hidden in one of the ways that a style sheet or a script switches on and off. */
export function isOutOfSight({ display, style }: Scope): boolean {
  return display === 'none' || style.visibility === 'hidden' || px(style.opacity) < MIN_OPACITY;
}

/** Opacities multiply, up to an element that is waiting to be shown. */
function strengthOf(scope: Scope): number {
  let strength = px(scope.style.opacity);
  for (
    let outer = scope.parent;
    outer && strength >= MIN_OPACITY && !(outer.within & Within.FOLDED);
    outer = outer.parent
  )
    if (outer.tag !== 'body' && outer.parent) strength *= px(outer.style.opacity || '1');
  return strength;
}

function hidesItself(scope: Scope, content: Scope): boolean {
  const { style, display } = scope;
  // Pages hide the whole body while their scripts start up.
  if (scope.tag === 'body' || display === 'contents') return false;
  const { opacity } = style;
  if (opacity !== '1' && strengthOf(scope) < MIN_OPACITY) {
    if (!unfold(scope) && !fadesIn(scope)) return true;
    scope.within |= Within.FOLDED;
  }
  if (display === 'inline')
    return (
      !!(scope.attributes & Attribute.STYLED) &&
      style.position === 'relative' &&
      isPushedAway(scope, 'relative', content)
    );
  const { position, overflow } = style;
  if (overflow !== 'visible' && !(scope.within & Within.FURNITURE) && /auto|scroll/.test(overflow))
    scope.source.findings.scrollers.push(scope.node);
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
  const isRevealed = outermost.within & Within.REVEALED && !((outermost.parent?.within ?? 0) & Within.REVEALED);
  const mayShow = (each: Scope): boolean => isRevealable(each) || fadesIn(each);
  if (!isRevealed && !mayShow(outermost)) return true;
  for (let inner = scope; inner !== outermost; inner = inner.parent as Scope)
    if (isMadeInvisible(inner.element, inner.source) && !mayShow(inner)) return true;
  scope.within |= Within.FOLDED;
  return false;
}

/** Without layout nothing is inherited, so the nearest declaration stands in. */
function declaringVisibility(scope: Scope): Scope {
  let owner = scope;
  while (!owner.style.visibility && owner.parent) owner = owner.parent;
  return owner;
}

export function isShown(scope: Scope): boolean {
  if (isConcealed(scope)) return false;
  const owner = scope.source.view ? scope : declaringVisibility(scope);
  const { visibility } = owner.style;
  return (visibility !== 'hidden' && visibility !== 'collapse') || !isInvisibleForGood(owner);
}

/** Tiny type, letters that are drawn as icons, and the dots of a password say nothing. */
function hasUnreadableFont(scope: Scope): boolean {
  const font = Font.fontOf(scope);
  if (Font.sizeOf(font) < MIN_FONT_PX || font & Font.ICONS) return true;
  const masking = scope.style.webkitTextSecurity;
  return !!masking && masking !== 'none';
}

/** Nothing more is read from the open elements up to `outermost`. */
function conceal(scope: Scope, outermost: Scope): true {
  for (let box = scope; box !== outermost.parent; box = box.parent as Scope) box.sight |= CONCEALED | ILLEGIBLE;
  return true;
}

function isCutOff(scope: Scope): boolean {
  // One measurement of the innermost box spares the styles of all those around it.
  let inPlace: boolean | undefined;
  for (let box = scope; box.parent && !(box.sight & UNCLIPPED); box = box.parent) {
    const isInline = box.display === 'inline' && box.tag !== 'iframe';
    if (!isInline && inPlace === undefined) {
      if (isIndentedAway(box.style)) return true;
      inPlace = isInPlace(box);
    }
    const layout = isInline ? 'visible' : box.style.contentVisibility;
    if (layout !== 'visible' || box.tag === 'details') noteSkippedPart(box);
    const isHidden = isInline
      ? !!(box.attributes & Attribute.STYLED) && isMaskedAway(box.style)
      : layout === 'hidden' || isMaskedAway(box.style) || (!inPlace && isThrownAway(box.style));
    if (isHidden && !isOnItsWay(box) && !unfold(box)) return conceal(scope, box);
    box.sight |= UNCLIPPED;
  }
  return false;
}

/** An animation may begin with its content clipped or shrunk. */
function isOnItsWay(scope: Scope): boolean {
  const { appears, waiting } = scope.source.findings;
  return appears.get(scope.node) ?? (waiting.has(scope.node) || isMarkedAsAnimated(scope));
}

/** For a frame or a formula, which shows something other than text of its own. */
export function isVisibleBox(scope: Scope): boolean {
  return isShown(scope) && !isCutOff(scope);
}

function isMenuLink(scope: Scope): boolean {
  const { within } = scope;
  if (!(within & Within.LINK) || within & Within.ARTICLE) return false;
  return !!(within & (Within.NAV | Within.FURNITURE)) || (!!(within & Within.MENU) && blockAround(scope).tag === 'li');
}

/** Whether a reader can see, or reveal, this much text placed directly in the element. */
export function isLegible(scope: Scope, chars: number): boolean {
  const { sight } = scope;
  scope.charsRead += chars;
  if (sight & LEGIBLE || (isMenuLink(scope) && scope.charsRead < MAX_MENU_LINK_CHARS)) return true;
  if (sight & ILLEGIBLE) return false;
  const isHidden = !isShown(scope) || hasUnreadableFont(scope) || blendsIn(scope) || isCutOff(scope);
  scope.sight |= isHidden ? ILLEGIBLE : LEGIBLE;
  return !isHidden;
}
