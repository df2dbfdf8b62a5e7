import type { Inline } from '../page/page.ts';
import { say } from '../page/say.ts';
import { oneLine } from './clean-text.ts';
import { addClosedFrame } from './constructs/frames.ts';
import { type Formula, formulaInImage } from './constructs/math.ts';
import { altText, imageAddress, isTrackingPixel, playerLink } from './constructs/media.ts';
import type { Draft } from './draft.ts';
import type { Scope } from './scope.ts';
import { isShown } from './sight/concealment.ts';
import * as Within from './within.ts';

const MIN_REPORTED_DATA_CHARS = 2000;
const ICON_NAME =
  /[-_](?:(check|checkmark|tick)|times|xmark|cross|close|x)(?:[-_](?:circle|square|lg|fill|solid))*(?: |$)/;
const EMOJI = /^[\u2190-\u2BFF\uD83C-\uD83E][^\w\s]{0,24}$/;

export function addFormula(draft: Draft, scope: Scope, { display, ...formula }: Formula): void {
  const item: Inline = { type: 'math', ...formula };
  if (formula.mathml) draft.hasMathml = true;
  if (display && !(scope.within & Within.HEADING)) {
    draft.endLine();
    draft.addBlock('math', formula.tex, [item], scope);
  } else {
    draft.line.place(item, formula.tex, scope);
  }
}

/** A notebook's plots have no description, but are larger than a logo or the blur that stands in for a photo. */
function isStoredPicture({ element, within }: Scope, alt: string): boolean {
  const chars = element.getAttribute('src')?.length ?? 0;
  return alt ? chars > MIN_REPORTED_DATA_CHARS : chars > 4 * MIN_REPORTED_DATA_CHARS && !(within & Within.FURNITURE);
}

function addImage(draft: Draft, scope: Scope): void {
  const alt = altText(scope.element);
  const formula = scope.within & Within.MENU ? undefined : formulaInImage(scope, alt);
  const isEmoji =
    alt.length < 30 &&
    ((alt > '\u2190' && EMOJI.test(alt)) || scope.names.includes('emoji') || scope.names.includes('smilie'));
  const url = formula || isEmoji ? undefined : imageAddress(scope);
  if ((url && isTrackingPixel(scope)) || !isShown(scope)) return;
  if (formula) addFormula(draft, scope, formula);
  else if (isEmoji && alt) draft.line.place(alt, alt, scope);
  else if (url) draft.line.place({ type: 'image', url, alt }, '', scope);
  else if (isStoredPicture(scope, alt)) draft.report('embedded-image', say('imageEmbedded'));
}

/** A player becomes a link. */
function addPlayer(draft: Draft, scope: Scope): void {
  if (!isShown(scope)) return;
  const link = playerLink(scope);
  if (!link) {
    addClosedFrame(draft, scope);
    return;
  }
  draft.endLine();
  draft.addBlock('image', link.label, [{ type: 'link', url: link.url, content: [link.label] }], scope);
}

function addRule(draft: Draft, scope: Scope): void {
  draft.endLine();
  if (draft.blocks.length > 0 && draft.blocks.at(-1)?.kind !== 'rule') draft.addBlock('rule', '', [], scope);
}

export function addEmbedded(draft: Draft, scope: Scope): void {
  if (scope.tag === 'img') addImage(draft, scope);
  else if (scope.tag === 'hr') addRule(draft, scope);
  else addPlayer(draft, scope);
}

/** A check box that opens a list item makes it a task, unless it is a live form field, whose state is the user's. */
export function addCheckBox(draft: Draft, element: Element, { source }: Scope): void {
  if ((element.getAttribute('role') ?? element.getAttribute('type')) !== 'checkbox' || draft.line.start) return;
  let box = draft.boxes[draft.box];
  while (box && box.role !== 'item' && box.start === draft.blocks.length) box = draft.boxes[box.parent];
  if (box?.role !== 'item' || box.start !== draft.blocks.length) return;
  // An undrawn one is a switch that folds the item.
  const isControl = element.hasAttribute('name') || source.view?.getComputedStyle(element).display === 'none';
  if (isControl && !element.hasAttribute('disabled')) return;
  box.checked = element.hasAttribute('checked') || element.getAttribute('aria-checked') === 'true';
}

/** Adds a line that the page implies but does not print there: a tab's name, or who is speaking. */
export function addLabel(draft: Draft, scope: Scope, text: string, role?: 'speaker'): void {
  const box = draft.openBox(scope.node, 'dt', '');
  if (role) box.role = role;
  draft.addBlock('term', text, [text], scope);
  draft.closeBox();
}

/** The tick or cross that an icon's class names. */
export function signOfIcon(icon: Element): string | null {
  const name = ICON_NAME.exec(icon.getAttribute('class') ?? '');
  return name && (name[1] ? '✓' : '✗');
}

/** A cell that holds only a tick or a cross says what it means in a word or two for screen readers. */
export function addIconLabel(draft: Draft, scope: Scope, label: string | null): void {
  const text = oneLine(label);
  if (
    !(scope.within & Within.DATA_CELL) ||
    !/^[^ ]{1,12}(?: [^ ]{1,12})?$/.test(text) ||
    draft.line.start ||
    !isShown(scope)
  )
    return;
  if (oneLine(scope.element.closest('td, [role$="cell"]')?.textContent).length <= text.length)
    draft.line.place(text, text, scope);
}
