import * as Attribute from './attributes.ts';
import type { Scope } from './scope.ts';
import { holdsAnswer } from './sight/disclosure.ts';
import { safely } from './unshadow.ts';
import * as Within from './within.ts';

const MIN_CARD_CHARS = 60;

/** Whether people type into the element. */
export function isEditor({ element, role, attributes }: Scope): boolean {
  const isField = attributes & Attribute.EDITABLE || role === 'textbox' || role === 'searchbox';
  return (
    !!isField && element.getAttribute('contenteditable') !== 'false' && element.getAttribute('aria-readonly') !== 'true'
  );
}

/** A button that opens the panel after it, and so names that panel. */
export function opensPanel({ element, names }: Scope): boolean {
  const opens = element.hasAttribute('aria-expanded')
    ? !element.hasAttribute('aria-haspopup')
    : /accordion|collapsible|faq/i.test(names);
  return opens && !/^\s*(?:show|read|see|view|load)? ?(?:more|less|all|menu)\b/i.test(element.textContent ?? '');
}

/** The handle of one answer in an FAQ. */
export function asksQuestion({ element, parent, within }: Scope): boolean {
  const answer = element.nextElementSibling;
  return !(within & Within.KIND) && !!answer && holdsAnswer(parent, safely(answer));
}

/** Most buttons are commands. Some are a question that opens its answer, a word in a sentence, or a whole card. */
export function buttonHoldsContent(scope: Scope, midSentence: boolean): boolean {
  const { element, parent, within } = scope;
  if (within & Within.MENU) return false;
  const text = (element.textContent ?? '').trim();
  if (within & (Within.HEADING | Within.TERM | Within.HEADER_CELL)) return !midSentence || text.length > 12;
  if (midSentence && parent?.tag === 'p' && element.nextSibling?.nodeType === 3) return true;
  return (
    text.length > MIN_CARD_CHARS ||
    /[?？]$/.test(text) ||
    opensPanel(scope) ||
    !!element.querySelector('h2, h3, h4, h5, h6, img, code')
  );
}

/** The label of a radio button that switches tabs without a script. */
export function labelsTab({ element, names, parent }: Scope): boolean {
  return (
    element.previousElementSibling?.getAttribute('type') === 'radio' &&
    /(?:^|[^a-z])tab/i.test(`${names} ${parent?.names}`)
  );
}
