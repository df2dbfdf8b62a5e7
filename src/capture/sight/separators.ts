import type { Scope } from '../scope.ts';
import * as Within from '../within.ts';

const MIN_GAP_PX = 2;
const MAX_ELEMENTS_CROSSED = 8;

const isDigit = (character: string): boolean => character >= '0' && character <= '9';
const isLower = (character: string): boolean => character !== character.toUpperCase();
const isUpper = (character: string): boolean => character !== character.toLowerCase();

/** A letter or digit of a script that puts spaces between its words. */
function isWordCharacter(character: string): boolean {
  const isUncased = (character >= '\u0590' && character < '\u0E00') || (character >= '\uAC00' && character < '\uD7A4');
  return isLower(character) || isUpper(character) || isDigit(character) || isUncased;
}

/** What the style sheet draws at one side of an element: nothing, a space, or a sign such as a colon and a space. */
function drawnAt(scope: Scope, isLeft: boolean): string {
  const { style, source, tag } = scope;
  if (scope.attributes === 0 && tag !== 'span' && tag !== 'small') return '';
  const width = isLeft
    ? Number.parseFloat(style.marginLeft || '0') + Number.parseFloat(style.paddingLeft || '0')
    : Number.parseFloat(style.marginRight || '0') + Number.parseFloat(style.paddingRight || '0');
  if (width > MIN_GAP_PX && tag !== 'code' && tag !== 'mark') return ' ';
  if (scope.within & Within.MENU) return '';
  const drawn = source.view
    ? source.view.getComputedStyle(scope.node, isLeft ? '::before' : '::after').content
    : (source.cascade?.contentOf(scope.node, isLeft ? 'before' : 'after') ?? '');
  const sign = drawn.startsWith('"') ? /^"([ \u00A0]*[:,;|/·•–—=-]?[ \u00A0]*)"$/.exec(drawn)?.[1] : undefined;
  return sign ? `${sign.trim()} ` : '';
}

/** An exponent or a price's cents, which would otherwise join the number before it. */
export function isRaisedNumber(last: string, words: string, { style }: Scope): boolean {
  if (words.length > 3 || !isDigit(last) || !isDigit(words.charAt(0))) return false;
  return /super|top/.test(style.verticalAlign) || (style.position === 'relative' && Number.parseFloat(style.top) < 0);
}

function hrefAround(scope: Scope): string | null {
  let link = scope;
  while (link.parent && link.parent.within & Within.LINK) link = link.parent;
  return link.element.getAttribute('href');
}

/** Elements that touch in the markup may still be drawn apart. Gives what stands between `last` and `next`. */
export function separatorBetween(previous: Scope, last: string, scope: Scope, next: string): string {
  const endsWord = isWordCharacter(last);
  if (!isWordCharacter(next) || !(endsWord || (last !== '' && ':.,!?%)'.includes(last)))) return '';
  if (
    endsWord &&
    previous.within & Within.LINK &&
    scope.within & Within.LINK &&
    hrefAround(previous) !== hrefAround(scope)
  )
    return ' ';
  // The letters of an animated word may be spaced out.
  if (scope.within & Within.PIECE && previous.parent === scope.parent && previous.charsRead === 1) return '';
  let left = previous;
  let right = scope;
  for (let crossed = 0; left !== right && crossed < MAX_ELEMENTS_CROSSED; crossed++) {
    const leaves = left.depth >= right.depth;
    const separator = drawnAt(leaves ? left : right, !leaves);
    if (separator) return separator;
    if (leaves) left = left.parent ?? right;
    else right = right.parent ?? left;
  }
  // Side-by-side boxes are separate labels, unless each holds one letter of an animated word.
  const areBoxes =
    previous.display.startsWith('inline-') &&
    scope.display.startsWith('inline-') &&
    left !== previous &&
    right !== scope;
  if (areBoxes && previous.charsRead > 1) return ' ';
  // With its style sheets missing, a page gives only a change of case as a sign that two labels stood apart.
  const startsAnew = isUpper(next)
    ? !isUpper(last)
    : isDigit(next) && isLower(last) && scope.tag !== 'sub' && scope.tag !== 'sup';
  return startsAnew && left !== previous && right !== scope && scope.source.lacksStyles() ? ' ' : '';
}
