import type { DomAccess } from '../dom-access.ts';
import type { Scope } from '../scope.ts';
import * as Trait from '../traits.ts';
import { safely } from '../unshadow.ts';
import * as Within from '../within.ts';
import { isShownOn } from './state-rules.ts';
import { awaitsScripts } from './unfinished.ts';

const OVERLAY = /dialog|modal|tooltip|popover|popup|listbox|drawer|dropdown|menu|offcanvas|flyout/i;
const PANEL =
  /accordion|collaps|expand|toggle|faq|answer|spoiler|disclosure|panel|(?:read|show)-?_?more|more-?(?:text|content)/i;
const QUESTION_AND_ANSWER = /faq|accordion|answer/i;
const ONE_OF_SEVERAL = /(?:^|[^a-z])(?:tab(?!le)|slide|carousel)/i;
const CONTROL =
  'button:not([type="submit"]), summary, [aria-expanded], [role="button"], [onclick], [data-toggle], [data-bs-toggle]';
const DECK = /(?:^|[^a-z])(?:slides|slide-?show|deck|presentation|impress)(?![a-z])/i;
const SHOWING = /(?:^|[ _-])(?:active|present|current|visible|selected)(?: |$)/;
const TARGET_ATTRIBUTES = ['aria-controls', 'data-target', 'data-bs-target'];

const controlledIds = new WeakMap<DomAccess, Map<Node, Set<string>>>();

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

/** Styles that are written beside their elements can be much longer than the words. */
function charsIn(element: Element): number {
  let chars = element.textContent?.length ?? 0;
  for (const sheet of Array.from(element.getElementsByTagName('style'))) chars -= sheet.textContent?.length ?? 0;
  return chars;
}

function holdsControl(candidate: Element | null | undefined, selector: string): boolean {
  if (!candidate || candidate.localName === 'form') return false;
  const element = safely(candidate);
  // A long neighbour with a button somewhere inside is no header of this panel.
  return (element.matches(selector) || !!element.querySelector(selector)) && charsIn(element) < 1000;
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

export const isOverlay = ({ names }: Scope): boolean => OVERLAY.test(names);

const MAX_DECK_LEVELS = 3;
const MAX_SLIDE_LEVELS = 8;

function isInDeck({ parent }: Scope, levels: number): boolean {
  let outer = parent;
  for (let level = 0; outer && level < levels; level++, outer = outer.parent) if (DECK.test(outer.names)) return true;
  return false;
}

/** One of a run of like boxes that take turns on screen, or a part of one that comes in at a key press. */
function isSlide(scope: Scope): boolean {
  const { element, tag, names, parent } = scope;
  if (/(?:^| )(?:fragment|substep)(?: |$)/.test(names)) return isInDeck(scope, MAX_SLIDE_LEVELS);
  const beside = [element.previousElementSibling, element.nextElementSibling];
  if (!parent || !beside.some((sibling) => sibling?.localName === tag)) return false;
  if (/^slide$/i.test(element.getAttribute('aria-roledescription') ?? '')) return true;
  if (tag === 'section' && isInDeck(scope, MAX_DECK_LEVELS)) return true;
  // Elsewhere the one that is on screen has the same class, and one more that says so.
  const kind = kindOf(element);
  if (!kind || !hasLikeSibling(scope) || !element.querySelector('h1, h2, h3, h4, li, img')) return false;
  const isShowing = (sibling: Element): boolean =>
    kindOf(safely(sibling)) === kind && SHOWING.test(safely(sibling).getAttribute('class') ?? '');
  return parent.element.childElementCount < 1000 && Array.from(parent.element.children).some(isShowing);
}

/** A box that a style sheet shows once another is ticked. Where the sheets are missing, its place must tell. */
function opensOnTick(header: Element | null | undefined, { element, source, parent }: Scope): boolean {
  const before = header && safely(header);
  const isSwitch = (other: Element | null | undefined): boolean =>
    other?.localName === 'input' || other?.localName === 'label';
  const near = [
    before,
    before?.firstElementChild,
    parent?.element.firstElementChild,
    parent?.parent?.element.firstElementChild,
  ];
  if (!near.some(isSwitch)) return false;
  if (source.lacksStyles()) return !!before?.matches('input:is([type="radio"], [type="checkbox"]) + label');
  return isShownOn('ticking', element, source);
}

/** Whether a hidden element is content that some control on the page opens. Menus and dialogs open too, but are not content. */
export function isRevealable(scope: Scope): boolean {
  const { element, names, parent } = scope;
  if (scope.traits & Trait.TAB_PANEL || element.getAttribute('hidden') === 'until-found') return true;
  if (scope.within & Within.MENU || scope.tag === 'dialog') return false;
  if (OVERLAY.test(names) && !QUESTION_AND_ANSWER.test(names) && !holdsAnswer(parent, element)) return false;
  if (isControlled(scope) || awaitsScripts(scope)) return true;
  if ((ONE_OF_SEVERAL.test(names) && hasLikeSibling(scope)) || isSlide(scope)) return true;
  const header = previousShown(element) ?? (parent && previousShown(parent.element));
  if (holdsControl(header, '[aria-expanded="false"]:not([aria-controls], [aria-haspopup])')) return true;
  if (opensOnTick(header, scope)) return true;
  if (header && isOnlyPanelOf(header, scope)) return true;
  if (!PANEL.test(names) && !PANEL.test(parent?.names ?? '')) return false;
  const control = scope.source.lacksStyles() ? `${CONTROL}, label[for]` : CONTROL;
  if (holdsControl(header, control) || holdsControl(element.nextElementSibling, control)) return true;
  // Script-driven accordions make a plain heading or `div` the control.
  const headerNames = header ? `${safely(header).localName} ${safely(header).getAttribute('class')}` : '';
  return /^(?:h[2-6]|dt|a) |title|head|question|toggle|trigger/i.test(headerNames);
}
