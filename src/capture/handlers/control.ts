import type { Scope } from '../scope.ts';
import { holdsAnswer } from '../sight/disclosure.ts';
import * as Trait from '../traits.ts';
import { safely } from '../unshadow.ts';
import * as Within from '../within.ts';
import type { Handler } from './handler.ts';
import { isCue } from './media.ts';

const MIN_CARD_CHARS = 60;
/** A path, or the status of a reply. */
const API_DATA = /(?:^|[\sa-z])\/[\w{:.-]|^(?:[1-5]\d\d|[1-5]XX)(?![\d.,%])/i;

/** A button that opens the panel after it, and so names that panel. */
function opensPanel({ element, names }: Scope): boolean {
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
function buttonHoldsContent(scope: Scope, midSentence: boolean): boolean {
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
function labelsTab({ element, names, parent }: Scope): boolean {
  return (
    element.previousElementSibling?.getAttribute('type') === 'radio' &&
    /(?:^|[^a-z])tab/i.test(`${names} ${parent?.names}`)
  );
}

/** A command is a word or two of its own. Data has the form of data, is set as text, or is the name of its row. */
function holdsData({ element, within, parent }: Scope): boolean {
  if (within & (Within.MENU | Within.FURNITURE)) return false;
  const text = (element.textContent ?? '').trim();
  if (API_DATA.test(text) || (element.childElementCount > 1 && element.querySelector('p'))) return true;
  if (!(within & Within.CELL) || !text) return false;
  let cell = parent;
  while (cell?.parent && cell.parent.within & Within.CELL) cell = cell.parent;
  if (!cell || cell.element.previousElementSibling || !cell.element.nextElementSibling) return false;
  return /[\p{L}\d]/u.test(text) && !!cell.element.textContent?.trim().startsWith(text);
}

/** A control that opens a panel is that panel's title. A button that is only a command goes. */
export const control: Handler = {
  traits: Trait.CONTROL,
  before(scope, reading, opening) {
    const isButton = scope.tag === 'button';
    const midSentence = !!reading.draft.line.start;
    if (isButton && isCue(scope, reading)) {
      opening.edge = scope.display.startsWith('inline') && scope.element.childElementCount < 2 ? 'space' : 'block';
      return undefined;
    }
    const isData = isButton && holdsData(scope);
    if (isButton && !isData && !buttonHoldsContent(scope, midSentence)) return 'done';
    const mayBeTitle = !midSentence && !(scope.within & (Within.KIND | (isData ? Within.CELL : 0)));
    if (mayBeTitle && (isButton ? isData || opensPanel(scope) : labelsTab(scope))) {
      scope.within = Within.ofKind(scope.within, isData ? Within.TERM | Within.DATA_BUTTON : Within.TERM);
      opening.edge = 'block';
      return undefined;
    }
    if (!isData && !(scope.within & (Within.CELL | Within.KIND))) scope.within |= Within.CONTROL;
    opening.edge = scope.display === 'block' && !(scope.within & Within.LINE) ? 'line' : 'space';
    return undefined;
  },
};
