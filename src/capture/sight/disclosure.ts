import type { Scope } from '../scope.ts';
import type { Source } from '../source.ts';
import * as Trait from '../traits.ts';
import { safely } from '../unshadow.ts';
import * as Within from '../within.ts';
import { awaitsScripts } from './unfinished.ts';

const OVERLAY = /dialog|modal|tooltip|popover|popup|listbox|drawer|dropdown|menu|offcanvas|flyout/i;
const PANEL =
  /accordion|collaps|expand|toggle|faq|answer|spoiler|disclosure|panel|(?:read|show)-?_?more|more-?(?:text|content)/i;
const QUESTION_AND_ANSWER = /faq|accordion|answer/i;
const ONE_OF_SEVERAL = /(?:^|[^a-z])(?:tab(?!le)|slide|carousel)/i;
const CONTROL =
  'button:not([type="submit"]), summary, [aria-expanded], [role="button"], [onclick], [data-toggle], [data-bs-toggle], label[for]';
const ANIMATED =
  /(?:^|[^a-z])(?:aos|wow|sal|reveal|fade|anim|scroll|in-?view|appear|lazy|gsap|slide-?(?:in|up))|-invisible/i;
const TARGET_ATTRIBUTES = ['aria-controls', 'data-target', 'data-bs-target'];

const controlledIds = new WeakMap<Source, Map<Node, Set<string>>>();

function isControlled({ source, element }: Scope): boolean {
  const id = element.getAttribute('id');
  if (!id) return false;
  const root = element.getRootNode?.() ?? source.document;
  const byRoot = controlledIds.get(source) ?? new Map<Node, Set<string>>();
  controlledIds.set(source, byRoot);
  let ids = byRoot.get(root);
  if (!ids) {
    ids = new Set();
    byRoot.set(root, ids);
    const parent = root.nodeType === 11 ? (root as ShadowRoot) : source.document;
    const selector = `${TARGET_ATTRIBUTES.map((name) => `[${name}]`)}, a[data-toggle], a[data-bs-toggle], a[role="tab"]`;
    for (const control of parent.querySelectorAll(selector)) {
      for (const name of [...TARGET_ATTRIBUTES, 'href']) {
        for (const target of control.getAttribute(name)?.split(/[\s#]+/) ?? []) ids.add(target);
      }
    }
  }
  return ids.has(id);
}

function holdsControl(candidate: Element | null | undefined, selector: string): boolean {
  if (!candidate || candidate.localName === 'form') return false;
  const element = safely(candidate);
  // A long neighbour with a button somewhere inside is no header of this panel.
  return (element.matches(selector) || !!element.querySelector(selector)) && (element.textContent?.length ?? 0) < 1000;
}

function previousShown(element: Element): Element | null {
  let sibling = element.previousElementSibling;
  while (sibling?.localName === 'style' || sibling?.localName === 'script') sibling = sibling.previousElementSibling;
  return sibling;
}

/** A heading or clickable line with nothing else under it is the handle of this panel. */
function isOnlyPanelOf(header: Element, { element, tag, parent, source }: Scope): boolean {
  if (tag !== 'div' || /^(?:main|article|body)$/.test(parent?.tag ?? '')) return false;
  if (element.nextElementSibling || previousShown(safely(header))) return false;
  const isClickable = header.localName !== 'a' && source.view?.getComputedStyle(header).cursor === 'pointer';
  if (isClickable || holdsControl(header, CONTROL)) return true;
  // A heading that does not look clickable counts only as one of a run, or where its looks are unknown.
  return holdsControl(header, 'h2, h3, h4, h5') && (source.lacksStyles() || (!!parent && isOneOfRun(parent)));
}

function kindOf(element: Element): string | undefined {
  return (
    element.getAttribute('role') ??
    element.getAttribute('class')?.split(' ')[0] ??
    element.getAttribute('id')?.replace(/\d+|[-_][^-_]*$/g, '')
  );
}

function hasLikeSibling({ element }: Scope): boolean {
  const kind = kindOf(element);
  const siblings = [element.previousElementSibling, element.nextElementSibling];
  return !!kind && siblings.some((sibling) => sibling && kindOf(safely(sibling)) === kind);
}

function isOneOfRun({ element }: Scope): boolean {
  const shapeOf = ({ localName, firstElementChild, lastElementChild, childElementCount }: Element): string =>
    `${localName} ${firstElementChild?.localName} ${lastElementChild?.localName} ${childElementCount}`;
  const siblings = [element.previousElementSibling, element.nextElementSibling];
  return siblings.some((sibling) => sibling && shapeOf(safely(sibling)) === shapeOf(element));
}

/** Site builders make an FAQ out of their drop-down menus, `nav` and all. */
export function holdsAnswer(item: Scope | undefined, panel: Element): boolean {
  return !!item && !(item.within & Within.MENU) && QUESTION_AND_ANSWER.test(item.names) && !!panel.querySelector('p');
}

/** Whether a hidden element is content that some control on the page opens. Menus and dialogs open too, but are not content. */
export function isRevealable(scope: Scope): boolean {
  const { element, names, parent } = scope;
  if (scope.traits & Trait.TAB_PANEL || element.getAttribute('hidden') === 'until-found') return true;
  if (scope.within & Within.MENU || scope.tag === 'dialog') return false;
  if (OVERLAY.test(names) && !QUESTION_AND_ANSWER.test(names) && !holdsAnswer(parent, element)) return false;
  if (isControlled(scope) || awaitsScripts(scope)) return true;
  if (ONE_OF_SEVERAL.test(names) && hasLikeSibling(scope)) return true;
  const header = previousShown(element) ?? (parent && previousShown(parent.element));
  if (holdsControl(header, '[aria-expanded="false"]:not([aria-controls], [aria-haspopup])')) return true;
  if (header && safely(header).matches('input:is([type="radio"], [type="checkbox"]) + label')) return true;
  if (header && isOnlyPanelOf(header, scope)) return true;
  if (!PANEL.test(names) && !PANEL.test(parent?.names ?? '')) return false;
  if (holdsControl(header, CONTROL) || holdsControl(element.nextElementSibling, CONTROL)) return true;
  // Script-driven accordions make a plain heading or `div` the control.
  const headerNames = header ? `${safely(header).localName} ${safely(header).getAttribute('class')}` : '';
  return /^(?:h[2-6]|dt|a) |title|head|question|toggle|trigger/i.test(headerNames);
}

export function isMarkedAsAnimated({ element, names }: Scope): boolean {
  return (
    ANIMATED.test(names) || element.getAttributeNames().some((name) => ANIMATED.test(name) || name === 'data-w-id')
  );
}

/** Tooltips fade in too, but over the text. So do lazy images, and sections that a script has made transparent. */
function isBubble({ style, tag, element }: Scope): boolean {
  if (!/absolute|fixed/.test(style.position) || tag === 'img' || tag === 'picture') return false;
  return !(element.getAttribute('style')?.includes('opacity') && element.querySelector('h1, h2, h3, h4, p'));
}

/** Whether a transparent element is set up to fade in, as it does once the reader scrolls to it. */
export function awaitsAnimation(scope: Scope): boolean {
  const { names, style, within, parent } = scope;
  if (within & Within.MENU || OVERLAY.test(names)) return false;
  if (isMarkedAsAnimated(scope)) return true;
  if (isBubble(scope)) return false;
  const isSet = (value: string): boolean => value !== '' && value !== 'none';
  const { transitionDuration, transitionProperty } = style;
  const isOwn = transitionProperty === 'all' && transitionDuration !== parent?.style.transitionDuration;
  const fades = Number.parseFloat(transitionDuration) > 0 && (isOwn || /all,|opacity/.test(transitionProperty));
  return fades || isSet(style.animationName) || isSet(style.transform) || style.willChange.includes('opacity');
}
