import type { Scope } from '../scope.ts';
import * as Within from '../within.ts';
import { isOverlay } from './disclosure.ts';
import { holdsMostParagraphs } from './unfinished.ts';

const ANIMATED =
  /(?:^|[^a-z])(?:aos|wow|sal|reveal|fade|anim|scroll|in-?view|appear|lazy|gsap|slide-?(?:in|up))|-invisible/i;
/** Less than this is a label that shows when it is pointed at, which is no reason to scroll a page. */
const MIN_PASSAGE_CHARS = 40;
const MIN_PASSAGE_PX = 10;

export function isMarkedAsAnimated({ element, names }: Scope): boolean {
  return (
    ANIMATED.test(names) || element.getAttributeNames().some((name) => ANIMATED.test(name) || name === 'data-w-id')
  );
}

const isPicture = ({ tag }: Scope): boolean => tag === 'img' || tag === 'picture';

/** Tooltips fade in too, but over the text. So do lazy images, and sections that a script has made transparent. */
function isBubble(scope: Scope): boolean {
  const { style, element } = scope;
  if (!/absolute|fixed/.test(style.position) || isPicture(scope)) return false;
  return !(element.getAttribute('style')?.includes('opacity') && element.querySelector('h1, h2, h3, h4, p'));
}

/** A transition is no sign by itself, since many pages put one on everything. */
function isPoised(scope: Scope): boolean {
  const { animationName, transform, willChange, transitionDuration } = scope.style;
  const isSet = (value: string): boolean => value !== '' && value !== 'none';
  if (isSet(animationName) || isSet(transform) || willChange.includes('opacity')) return true;
  return Number.parseFloat(transitionDuration) > 0 && (isPicture(scope) || scope.element.getAnimations?.().length > 0);
}

/** On a page that has all its styles and no script, only an animation can change anything. */
function canBeShown(scope: Scope): boolean {
  const { source, style } = scope;
  return (
    isPicture(scope) || source.lacksStyles() || source.document.scripts.length > 0 || style.animationName !== 'none'
  );
}

/**
 * Whether a transparent element fades in once the reader scrolls to it. On a live page that is found out by trying,
 * after a first reading has listed such elements. Elsewhere its names and styles must say so.
 */
export function fadesIn(scope: Scope): boolean {
  const { source, node, element, within } = scope;
  if (within & Within.MENU || isOverlay(scope)) return false;
  const { findings } = source;
  const tried = findings.appears.get(node);
  if (tried !== undefined) return tried;
  if (findings.shown.has(node) && !findings.waiting.has(node)) return true;
  const isMarked = isMarkedAsAnimated(scope);
  if (!isMarked && isBubble(scope)) return false;
  const isExpected = (isMarked || isPoised(scope)) && (canBeShown(scope) || holdsMostParagraphs(scope));
  const isFurniture = within & Within.FURNITURE && !(within & Within.ARTICLE);
  // A page that lacks its style sheets has lost its scripts too.
  if (!findings.isOpen || isFurniture || !source.mayRunScripts() || (isExpected && source.lacksStyles()))
    return isExpected;
  const { length } = element.textContent?.trim() ?? '';
  const [rect] = length > 0 ? element.getClientRects() : [];
  // With no sign of an animation, only a passage of full size that is transparent is worth trying.
  if (!rect || (!isExpected && (rect.height < MIN_PASSAGE_PX || scope.style.opacity === '1'))) return isExpected;
  const isPassage = length >= MIN_PASSAGE_CHARS || !!(within & Within.HEADING) || /^h\d$/.test(scope.tag);
  // Animations begin some way up the screen.
  const isAhead = isPassage && (rect.bottom <= 0 || rect.top >= (source.view as Window).innerHeight / 2);
  findings.waiting.set(node, { isExpected, isPassage, isAhead });
  // It is entered for now, since more may wait inside it.
  return isExpected || isAhead;
}
