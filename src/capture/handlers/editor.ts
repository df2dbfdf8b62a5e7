import { say } from '../../page/say.ts';
import * as Attribute from '../attributes.ts';
import { isEditorView } from '../constructs/code.ts';
import { isTypewritten } from '../constructs/monospace.ts';
import type { Draft } from '../draft.ts';
import type { Reading } from '../reading.ts';
import { onLeave, type Scope } from '../scope.ts';
import { isShown } from '../sight/concealment.ts';
import { isMonospace } from '../sight/font.ts';
import { keepsSpaces } from '../sight/white-space.ts';
import * as Trait from '../traits.ts';
import { safely } from '../unshadow.ts';
import * as Within from '../within.ts';
import type { Handler } from './handler.ts';

const MESSAGE = /repl(?:y|ies)|comment|compos|message|chat|prompt|answer|tweet|e-?mail|search|(?:^|[^a-z])ask/i;
const SENDS = /^\W*(?:send|reply|respond|(?:add |post )?comment|post|submit|tweet|ask)\b/i;
const LABELS = ['aria-label', 'aria-placeholder', 'placeholder', 'data-placeholder'];
const BUTTONS = 'button, [role="button"]';
const FIELDS = 'textarea, [contenteditable], input:is([type="text"], [type="search"], :not([type]))';
const MAX_WRAPPERS = 5;
const MAX_TOOLBAR_CHARS = 300;
/** A title and a line or two of the app's own may stand above a document. */
const MAX_LEAD_CHARS = 200;
const MIN_DOCUMENT_CHARS = 200;
const MIN_NOTE_CHARS = 80;
const MIN_BLOCKS = 4;

function isEditable({ element, role, attributes, tag, source }: Scope): boolean {
  if (tag === 'body' && source.document.designMode === 'on') return true;
  const isField = attributes & Attribute.EDITABLE || role === 'textbox' || role === 'searchbox';
  return (
    !!isField && element.getAttribute('contenteditable') !== 'false' && element.getAttribute('aria-readonly') !== 'true'
  );
}

/** Some frameworks put a form around the whole page, which makes no field of what is in it. */
export function isInForm(scope: Scope): boolean {
  let form = scope.parent;
  while (form && form.tag !== 'form') form = form.parent;
  return !!form && !form.element.querySelector('main, nav, [role="main"], [role="navigation"]');
}

/** The editor and the boxes around it that hold little else but its toolbar. */
function wrappersOf(editor: Scope): Scope[] {
  const wrappers = [editor];
  let chars = editor.element.textContent?.length ?? 0;
  for (let outer = editor.parent; outer && wrappers.length <= MAX_WRAPPERS; outer = outer.parent) {
    // A frame's text is not its parent's.
    if (outer.tag === 'iframe') chars = 0;
    else if ((outer.element.textContent?.replace(/\s+/g, ' ').length ?? 0) > chars + MAX_TOOLBAR_CHARS) break;
    if (outer.tag !== 'html' && outer.tag !== 'body') wrappers.push(outer);
  }
  return wrappers;
}

function sendsFrom(node: Element): boolean {
  const element = safely(node);
  const buttons = element.matches(BUTTONS) ? [element] : Array.from(element.querySelectorAll(BUTTONS));
  const sends = (button: Element): boolean =>
    SENDS.test(button.textContent?.trim() || (button.getAttribute('aria-label') ?? ''));
  // A button that has a field of its own sends that.
  return buttons.some(sends) && !element.querySelector(FIELDS);
}

/** A box for a message says so in its label or its names, or has a button after it that sends it. */
function isForMessage(editor: Scope): boolean {
  if (editor.role === 'searchbox' || editor.element.getAttribute('aria-multiline') === 'false') return true;
  return wrappersOf(editor).some(({ element, names }, level, wrappers) => {
    if (MESSAGE.test(`${names} ${LABELS.map((name) => element.getAttribute(name) ?? '')}`)) return true;
    let next = level < wrappers.length - 1 ? element.nextElementSibling : null;
    for (; next && !safely(next).matches(FIELDS); next = safely(next).nextElementSibling)
      if (sendsFrom(next)) return true;
    return false;
  });
}

/** A reply follows what it answers. A document has little before it, outweighs that, or has headings of its own. */
function isDocument({ element, tag, source }: Scope, { prose, editors }: Reading, chars: number): boolean {
  const lead = prose.runningChars + editors.documentChars;
  if (editors.charsRead > lead) return true;
  const hasHeadings = /^h[1-3]$/.test(tag) || !!element.querySelector('h1, h2, h3');
  if (lead > MAX_LEAD_CHARS) return chars >= MIN_DOCUMENT_CHARS && (chars > lead || hasHeadings);
  // Some editors make each block editable by itself.
  const isOneOfMany =
    source.document.querySelectorAll('[contenteditable]:not([contenteditable="false"])').length >= MIN_BLOCKS;
  return chars >= MIN_NOTE_CHARS || hasHeadings || editors.charsRead > 0 || isOneOfMany;
}

function holdsSelection({ node, element }: Scope, { ranges }: Reading): boolean {
  return !!ranges?.some(({ commonAncestorContainer: inner }) => inner === node || element.contains(inner));
}

export function reportField(draft: Draft, missing?: string): void {
  draft.report('editable', say('fieldLeftOut'), missing);
}

/** What has been read of a page's editors. */
export interface Editors {
  /** In editors of one block each, which together may be a document. */
  charsRead: number;
  /** In editors that are whole documents. What follows one is as what follows any text. */
  documentChars: number;
}

/** A document or a program in an editor is content. What is being typed into a field or a reply box is never read. */
export const editor: Handler = {
  traits: Trait.EDITOR,
  before(scope, reading) {
    if (!scope.parent || scope.within & (Within.EDITOR | Within.CODE) || !isEditable(scope)) return undefined;
    const { draft, editors } = reading;
    const chars = scope.element.textContent?.trim().length ?? 0;
    if (chars === 0 || scope.display === 'none' || !isShown(scope)) return 'done';
    const isCode = isEditorView(scope) || (isMonospace(scope) && keepsSpaces(scope) && !isTypewritten(scope));
    if (!holdsSelection(scope, reading)) {
      const isField = isInForm(scope) || isForMessage(scope);
      if (isField || !(isCode || isDocument(scope, reading, chars))) {
        // Unlike a field, a long text that is not plainly a message may be what the user came for.
        const missing = !isField && chars >= MIN_DOCUMENT_CHARS ? say('missingEditor') : undefined;
        reportField(draft, missing);
        return 'done';
      }
    }
    scope.within |= Within.EDITOR;
    if (isCode) scope.traits |= Trait.CODE | Trait.CODE_EDITOR;
    const firstBlock = draft.blocks.length;
    onLeave(scope, () => {
      editors[draft.blocks.length - firstBlock >= MIN_BLOCKS ? 'documentChars' : 'charsRead'] += chars;
    });
    return undefined;
  },
};
