import * as Attribute from './attributes.ts';
import { begin } from './begin.ts';
import { composedChildren } from './composed.ts';
import { type CodeSample, mayBeBareCode } from './constructs/code.ts';
import { addEmbedded } from './embedded.ts';
import * as Gap from './gap.ts';
import { MAX_TEXT_CHARS, tooLarge } from './limits.ts';
import { namer } from './names.ts';
import type { Reading } from './reading.ts';
import type { Scope } from './scope.ts';
import { CONCEALED, isLegible, unfold } from './sight/concealment.ts';
import { holdsAnswer } from './sight/disclosure.ts';
import type { Source } from './source.ts';
import { openSpecial } from './special.ts';
import { COMPOSED, EMBEDDED, FURNITURE, flagsOf, HOST, SPECIAL, STYLELESS, UNREAD } from './tags.ts';
import * as Trait from './traits.ts';
import { holdsPlace, readStyleless } from './unopened.ts';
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

/** Turns the walk's visits into blocks and boxes. This is the path that every node takes; rare elements go to special.ts. */
export function pageReader(reading: Reading, top: Source, { shadowRootOf }: ReaderOptions): PageReader {
  const { draft, prose, footnotes } = reading;
  const { line, texts } = draft;
  const name = namer();
  let open: Scope | undefined;
  let chars = 0;

  function text(node: Text, text = node.data): void {
    const words = text ? text.trim() : '';
    const code = reading.code as CodeSample;
    if (words === '' && line.start === undefined && !code) return;
    const type = node.nodeType;
    const scope = open as Scope;
    if (type !== TEXT_NODE && type !== CDATA_NODE) return;
    if (words === '') {
      if (code) code.write(text, scope);
      else prose.space(text, scope);
      return;
    }
    chars += text.length;
    if (chars > MAX_TEXT_CHARS) throw tooLarge(MAX_TEXT_CHARS, 'characters of text');
    if (!isLegible(scope, words.length)) return;
    if (!code) prose.write(text, words, scope, node);
    else if (!code.write(text, scope)) return;
    texts.push(node);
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
    const style = source.styleOf(node, element);
    const { display } = style;
    const attributes = Attribute.of(element);
    if (attributes & Attribute.ITEM_TYPE) reading.itemTypes.push(element.getAttribute('itemtype') as string);
    const scope: Scope = {
      parent,
      node,
      element,
      tag,
      depth: parent ? parent.depth + 1 : 0,
      style,
      attributes,
      source,
      display,
      within,
      names: '',
      role: '',
      traits: 0,
      edge: 'none',
      opensMark: false,
      onLeave: null,
      sight: 0,
      inner: null,
      charsRead: 0,
      backdrop: null,
    };
    if (flags & COMPOSED) children = composedChildren(scope, draft);
    const isNamed = !(within & Within.NAV) || tag === 'span' || tag === 'div' || tag === 'nav';
    if (isNamed && attributes & (Attribute.CLASS | Attribute.ROLE | Attribute.ID)) name(scope, element, attributes);
    if (reading.tabLabels?.has(node)) scope.traits |= Trait.TAB_PANEL;
    if (parent && parent.traits & Trait.GRID) scope.traits |= Trait.GRID_CELL;
    if (display === 'none') {
      if (parent && tag !== 'body' && tag !== 'template' && !unfold(scope)) return undefined;
      scope.display = '';
    }
    if (flags & EMBEDDED && !(children && flags & COMPOSED)) {
      if (!(within & Within.CODE)) addEmbedded(draft, scope);
      return undefined;
    }
    const isSpecial =
      flags & SPECIAL ||
      within & Within.CODE ||
      scope.traits !== 0 ||
      attributes & (Attribute.EDITABLE | Attribute.SPEAKER) ||
      (tag === 'div' && mayBeBareCode(children));
    if (isSpecial ? !openSpecial(reading, scope) : !begin(reading, scope, tag, flags)) return undefined;
    if (footnotes.awaitsNotes) footnotes.noteAnchor(element, tag, draft);
    open = scope;
    return children;
  }

  function leave(): void {
    const { onLeave, opensMark, edge, parent } = open as Scope;
    if (onLeave) onLeave();
    if (opensMark) line.close();
    if (edge === 'block') draft.closeBox();
    else if (edge !== 'none' && !reading.code) line.separate(edge === 'line' ? Gap.LINE : Gap.SPACE);
    open = parent;
  }

  return { text, enter, leave };
}
