import { formulaInScript } from './constructs/math.ts';
import { addCheckBox, addFormula, addIconLabel, signOfIcon } from './embedded.ts';
import type { Reading } from './reading.ts';
import type { Scope } from './scope.ts';
import { isShown } from './sight/concealment.ts';
import { isNotice } from './sight/unfinished.ts';
import * as Within from './within.ts';

/** Reads an element that needs no style of its own. Gives false if it is to be opened after all. */
export function readStyleless({ draft, code, prose }: Reading, parent: Scope, element: Element, tag: string): boolean {
  if (tag === 'br') {
    if (code) code.newline();
    else prose.lineBreak(parent);
  } else if (tag === 'svg') {
    if (parent.within & Within.CELL)
      addIconLabel(draft, parent, element.getAttribute('aria-label') ?? signOfIcon(element));
  } else if (tag === 'input') {
    if (element.getAttribute('type') === 'email') draft.markEmailField();
    else addCheckBox(draft, element, parent);
  } else if (tag === 'script') {
    const formula = formulaInScript(element);
    if (formula && isShown(parent)) addFormula(draft, parent, formula);
  } else {
    // Browsers that run scripts leave `noscript` unparsed; the image beside one has already been read.
    return !element.firstElementChild || element.previousElementSibling?.localName === 'img' || isNotice(element);
  }
  return true;
}

/** An empty element still ends a line, marks a footnote or fills a cell or row. Gives whether it must be opened. */
export function holdsPlace(
  { code, draft, footnotes, structure }: Reading,
  parent: Scope,
  element: Element,
  tag: string,
): boolean {
  if (code || tag === 'td' || tag === 'th' || tag === 'tr') return true;
  if (footnotes.awaitsNotes) footnotes.noteAnchor(element, tag, draft);
  if (parent.within & Within.DATA_CELL) addIconLabel(draft, parent, signOfIcon(element));
  if (tag === 'li') structure.countItem(element);
  if (tag !== 'div' && tag !== 'p' && tag !== 'span') return false;
  return (tag !== 'span' && !!draft.line.start) || element.hasAttribute('role');
}
