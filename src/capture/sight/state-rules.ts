import type { DomAccess } from '../dom-access.ts';
import type { FlatRule } from './cascade.ts';

// What a page's style sheets would show in a state that it is not in. Only hidden text leads here.

/** Pointing at or focusing something, or ticking a box. */
type State = 'pointing' | 'ticking';

interface StateRules extends Record<State, string[]> {
  /** Those that make an element invisible in any state. */
  invisible: string[];
  /** The attributes that are drawn as text. */
  attributes: Set<string>;
}

const STATES: Record<State, RegExp> = {
  pointing: /:(?:hover|active|focus(?:-within|-visible)?)(?![\w-])/g,
  ticking: /:checked/g,
};
const MAX_RULES = 50_000;

const known = new WeakMap<DomAccess, StateRules>();

function shows({ display, visibility, opacity, maxHeight, height }: CSSStyleDeclaration): boolean {
  const isSet = (size: string): boolean => size !== '' && Number.parseFloat(size) !== 0;
  return (display !== '' && display !== 'none') || visibility === 'visible' || [opacity, maxHeight, height].some(isSet);
}

function rulesOf(sheet: CSSStyleSheet | null): CSSRule[] {
  try {
    return Array.from(sheet?.cssRules ?? []);
  } catch {
    // A sheet from another origin does not list its rules.
    return [];
  }
}

function readRules({ document, view, cascade }: DomAccess): StateRules {
  const found: StateRules = { pointing: [], ticking: [], invisible: [], attributes: new Set() };
  const rules = view ? Array.from(document.styleSheets).flatMap(rulesOf) : (cascade?.stateRules() ?? []);
  const pending = rules.map(topLevel);
  for (let index = 0; index < pending.length && index < MAX_RULES; index++) {
    const [rule, outer] = pending[index] as Nested;
    const { selectorText, style, cssRules, styleSheet } = rule as CSSStyleRule & CSSImportRule;
    const selector = selectorText?.replaceAll('&', `:is(${outer})`) ?? outer;
    for (const inner of styleSheet ? rulesOf(styleSheet) : Array.from(cssRules ?? [])) pending.push([inner, selector]);
    if (style?.visibility === 'hidden') found.invisible.push(selector);
    if (!style || !selector.includes(':')) continue;
    const attribute = /attr\(([\w-]+)/.exec(style.content)?.[1];
    if (attribute) found.attributes.add(attribute);
    for (const state of ['pointing', 'ticking'] as const) {
      // Only the part of a list of selectors that names the state says what that state shows.
      for (const part of selector.search(STATES[state]) >= 0 && shows(style) ? selector.split(/,(?![^(]*\))/) : []) {
        const always = part.replace(STATES[state], state === 'ticking' ? ':enabled' : ':is(*)');
        if (always !== part) found[state].push(always);
      }
    }
  }
  return found;
}

/** A rule, and the selector of the rule that it is nested in. */
type Nested = [rule: CSSRule | FlatRule, outer: string];
const topLevel = (rule: CSSRule | FlatRule): Nested => [rule, ''];

function stateRules(source: DomAccess): StateRules {
  const rules = known.get(source) ?? readRules(source);
  known.set(source, rules);
  return rules;
}

export function isShownOn(state: State, element: Element, source: DomAccess): boolean {
  // In `:is`, a selector that cannot be parsed is passed over.
  const selectors = stateRules(source)[state];
  const { cascade } = source;
  if (cascade) return selectors.some((selector) => cascade.matches(element, selector));
  return selectors.length > 0 && element.matches(`:is(${selectors})`);
}

export function showsAttribute(name: string, source: DomAccess): boolean {
  return stateRules(source).attributes.has(name);
}

/** Whether the element is invisible by a rule of its own, and not only because one around it is. */
export function isMadeInvisible(element: Element, source: DomAccess): boolean {
  if (/visibility: *hidden/.test(element.getAttribute('style') ?? '')) return true;
  const { invisible } = stateRules(source);
  return invisible.length > 0 && element.matches(`:is(${invisible})`);
}
