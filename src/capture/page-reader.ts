import { say } from '../page/say.ts';
import * as Attribute from './attributes.ts';
import { begin } from './begin.ts';
import { composedChildren } from './composed.ts';
import { type CodeSample, mayBeBareCode } from './constructs/code.ts';
import { openIfCode } from './constructs/monospace.ts';
import type { DomAccess } from './dom-access.ts';
import * as Gap from './gap.ts';
import { openWithHandlers } from './handlers/handlers.ts';
import { notePlayer } from './handlers/media.ts';
import { MAX_TEXT_CHARS, tooLarge } from './limits.ts';
import { namer } from './names.ts';
import type { Reading } from './reading.ts';
import { cleanUp, createScope, type Scope } from './scope.ts';
import { CONCEALED, isLegible, unfold } from './sight/concealment.ts';
import { holdsAnswer } from './sight/disclosure.ts';
import * as Font from './sight/font.ts';
import { ARTICLE, COMPOSED, EMBEDDED, FURNITURE, flagsOf, HOST, SPECIAL, STYLELESS, UNREAD } from './tags.ts';
import * as Trait from './traits.ts';
import { holdsPlace, mayBePainted, readStyleless } from './unopened.ts';
import type { Children, Visitor } from './walk.ts';
import * as Within from './within.ts';

export interface ReaderOptions {
  /** Finds closed shadow roots too, which only an extension can. */
  shadowRootOf?: ((element: Element) => ShadowRoot | null | undefined) | undefined;
}

export interface PageReader extends Visitor {
  /** `text` is the part of the node to read, if not all of it. */
  text(node: Text, text?: string): void;
}

const TEXT_NODE = 3;
const CDATA_NODE = 4;

/** Turns the walk's visits into blocks and boxes. This is the path that every node takes; rare elements go to handlers. */
export function pageReader(reading: Reading, top: DomAccess, { shadowRootOf }: ReaderOptions): PageReader {
  const { draft, prose, footnotes } = reading;
  const { line, texts } = draft;
  const { blanks } = top.findings;
  const name = namer();
  let open: Scope | undefined;
  let chars = 0;

  function text(node: Text, text = node.data): void {
    const words = text ? text.trim() : '';
    const scope = open as Scope;
    if (words === '' && line.start === undefined && !reading.code) {
      prose.noteIndent(text, scope);
      return;
    }
    const type = node.nodeType;
    if (type !== TEXT_NODE && type !== CDATA_NODE) return;
    if (words === '') {
      if (reading.code) reading.code.write(text, scope);
      else prose.space(text, scope);
      return;
    }
    chars += text.length;
    if (chars > MAX_TEXT_CHARS) throw tooLarge(say('pageTooManyCharacters', MAX_TEXT_CHARS));
    if (!isLegible(scope, words.length)) return;
    if (scope.font & Font.MONOSPACE && !line.start && !reading.code) openIfCode(reading, scope, words);
    const code = reading.code as CodeSample | undefined;
    if (!code) prose.write(text, words, scope, node);
    else if (!code.write(text, scope)) return;
    texts.push(node);
  }

  /** The traits that an element has by its tag, its attributes and its place. */
  function addTraits(scope: Scope, flags: number, children: Children): void {
    const { parent, within, attributes, tag, display } = scope;
    let { traits } = scope;
    if (flags & SPECIAL) traits |= Trait.ofTag(tag);
    if (attributes & Attribute.HANDLED) traits |= Trait.ofAttributes(attributes);
    if (flags & EMBEDDED && !(children && flags & COMPOSED)) traits |= Trait.EMBEDDED;
    if (within & Within.CODE) traits |= Trait.IN_CODE;
    else if (within & Within.BY_CANVAS) traits |= Trait.OVER_CANVAS;
    if (tag === 'div' && mayBeBareCode(children)) traits |= Trait.CODE;
    if (mayBePainted(scope, children)) traits |= Trait.PAINTED;
    if (display !== 'inline' && line.start && (tag === 'span' || parent?.edge === 'none')) traits |= Trait.INSERT;
    if (reading.tabLabels?.has(scope.node)) traits |= Trait.TAB_PANEL;
    if (parent && parent.traits & Trait.GRID) traits |= Trait.GRID_CELL;
    scope.traits = traits;
  }

  function enter(node: Element, element: Element, ownTag: string): Children | undefined {
    const parent = open;
    const tag = ownTag === 'nav' && holdsAnswer(parent, element) ? 'div' : ownTag;
    const flags = flagsOf(tag);
    let within = 0;
    let source = top;
    draft.elements++;
    if (parent) {
      if (flags & UNREAD || parent.sight & CONCEALED) return undefined;
      if (flags & STYLELESS && readStyleless(reading, parent, element, tag)) return undefined;
      ({ within, source } = parent);
    }
    let children: Children = element.firstChild;
    const shadow = flags & HOST && (element.shadowRoot ?? shadowRootOf?.(node));
    if (shadow) {
      draft.roots.push(shadow);
      children = shadow.firstChild;
    }
    if (!children && !(flags & (EMBEDDED | COMPOSED)) && parent && !holdsPlace(reading, parent, element, tag))
      return undefined;
    if (within & Within.CLOSED_DETAILS)
      within = (within ^ Within.CLOSED_DETAILS) | (tag === 'summary' ? 0 : Within.FOLDED);
    if (flags & FURNITURE) within |= tag === 'nav' ? Within.FURNITURE | Within.NAV | Within.MENU : Within.FURNITURE;
    else if (flags & ARTICLE) within |= Within.ARTICLE;
    const scope = createScope(parent, node, element, tag, source, within);
    const { attributes } = scope;
    if (attributes & Attribute.ITEM_TYPE) reading.itemTypes.push(element.getAttribute('itemtype') as string);
    const isNamed = !(within & Within.NAV) || tag === 'span' || tag === 'div' || tag === 'nav';
    if (isNamed && attributes & (Attribute.CLASS | Attribute.ROLE | Attribute.ID)) name(scope, element, attributes);
    if (flags & COMPOSED) children = composedChildren(scope, draft);
    addTraits(scope, flags, children);
    if (scope.display === 'none') {
      if (tag === 'audio') notePlayer(reading, scope);
      if (!parent || tag === 'body' || tag === 'template' || unfold(scope)) scope.display = '';
      // It may be a note that shows when it is pointed at, for which a handler looks.
      else if (!(scope.traits & Trait.INSERT)) return undefined;
      else scope.traits &= Trait.INSERT | Trait.IN_CODE;
    }
    const isPlain = scope.traits === 0;
    const read = isPlain ? children : openWithHandlers(reading, scope, children);
    if (read === undefined || (isPlain && !begin(reading, scope, tag, flags))) return undefined;
    if (footnotes.awaitsNotes) footnotes.noteAnchor(element, tag, draft);
    open = scope;
    return read;
  }

  function leave(): void {
    const scope = open as Scope;
    const { edge } = scope;
    if (scope.cleanUps) cleanUp(scope);
    if (edge === 'block') {
      if (!draft.closeBox() && !(scope.within & (Within.FURNITURE | Within.FOLDED))) blanks.push(scope.node);
    } else if (edge !== 'none' && !reading.code) line.separate(edge === 'line' ? Gap.LINE : Gap.SPACE);
    open = scope.parent;
  }

  return { text, enter, leave };
}
