import type { DomAccess } from '../dom-access.ts';
import type { Scope } from '../scope.ts';
import * as Within from '../within.ts';

const MIN_CONTENT_CHARS = 500;
const MIN_CONTENT_ELEMENTS = 20;
const MIN_CONTENT_PARAGRAPHS = 8;

const landmarksBySource = new WeakMap<DomAccess, Element[]>();

/** Sites hide their whole content until a script has started. Such a wrapper holds the page's every `h1`, or its `main`. */
export function awaitsScripts({ source, element, node, within }: Scope): boolean {
  if (within & Within.MENU || element.getElementsByTagName('*').length < MIN_CONTENT_ELEMENTS) return false;
  const landmarks = landmarksBySource.get(source) ?? [...source.document.querySelectorAll('h1, main')];
  landmarksBySource.set(source, landmarks);
  const isHeld = (landmark: Element): boolean => element.contains(landmark);
  const isAround = (landmark: Element): boolean => landmark.localName === 'main' && landmark.contains(node);
  if (!landmarks.some(isHeld) || !landmarks.every((landmark) => isHeld(landmark) || isAround(landmark))) return false;
  return (element.textContent?.length ?? 0) >= MIN_CONTENT_CHARS;
}

/**
 * On a page that was saved without its scripts, an entrance never plays. No site means to leave a blank in the flow
 * where most of its paragraphs are.
 */
export function holdsMostParagraphs({ source, element, style }: Scope): boolean {
  if (/absolute|fixed/.test(style.position)) return false;
  const { length } = element.getElementsByTagName('p');
  return (
    length >= MIN_CONTENT_PARAGRAPHS &&
    2 * length > source.document.getElementsByTagName('p').length &&
    element.getElementsByTagName('*').length >= MIN_CONTENT_ELEMENTS
  );
}

/** React streams late content into a hidden element, and a script moves it to its placeholder. */
export function streamedContent(placeholder: Element, source: DomAccess): Node | null {
  const number = /^[BP](:\w+)$/.exec(placeholder.getAttribute('id') ?? '')?.[1];
  const segment = number ? source.document.getElementById(`S${number}`) : null;
  return segment?.hasAttribute('hidden') && !segment.contains(placeholder) ? segment.firstChild : null;
}

/** Such as "Please enable JavaScript to view the comments". */
export function isNotice(noscript: Element): boolean {
  const { length } = noscript.textContent?.trim() ?? '';
  return length > 0 && length < MIN_CONTENT_CHARS;
}

/** What a page offers to readers without scripts, if it is more than a notice. Browsers that run scripts leave it unparsed. */
export function noscriptDocument({ document, view }: DomAccess): Document | undefined {
  const markup = [...document.querySelectorAll('body noscript')]
    .map((noscript) => (noscript.firstElementChild ? '' : noscript.textContent))
    .join('');
  if (!view || markup.replace(/<[^<>]*>|\s/g, '').length < MIN_CONTENT_CHARS) return undefined;
  try {
    return new DOMParser().parseFromString(markup, 'text/html');
  } catch {
    // The page enforces Trusted Types, so its scripts do run.
    return undefined;
  }
}
