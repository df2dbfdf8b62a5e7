import type { Block, Box } from '../../page/page.ts';
import { visibleCharacters } from '../clean-text.ts';
import type { Draft } from '../draft.ts';
import type { Reading } from '../reading.ts';
import { onLeave, type Scope } from '../scope.ts';
import { isConcealed } from '../sight/concealment.ts';
import { isMonospace } from '../sight/font.ts';
import { legibleText } from '../sight/legible-text.ts';
import { keepsSpaces } from '../sight/white-space.ts';
import * as Trait from '../traits.ts';
import type { Children } from '../walk.ts';
import * as Within from '../within.ts';
import { knownLanguage, languageOf } from './code-language.ts';
import { continuesLine, isGutter, isLineNumbers, isPlacedNumber, numbersBefore, opensWithGutter } from './gutter.ts';
import { isTypewritten } from './monospace.ts';

const EDITOR = /cm-content|CodeMirror-code|view-lines|ace_text-layer|w3-code/;
const MAX_TITLE_CHARS = 300;
const LINE_TAGS = new Set(['div', 'p', 'li', 'tr', 'pre']);
const LINE_NAME = /(?:^|[ _-])line(?: |$)/;

/** The box in which an editor draws its lines. */
export const isEditorView = ({ names }: Scope): boolean => EDITOR.test(names);

/** Whether the element holds a code sample, which is read as exact lines. */
export function isCodeRoot(scope: Scope): boolean {
  const { tag, element } = scope;
  if (scope.traits & Trait.CODE_EDITOR) return true;
  // A script may have replaced a diagram's source with the diagram.
  if (tag === 'pre') return element.firstElementChild?.localName !== 'svg' || element.childNodes.length > 1;
  if (tag === 'xmp' || tag === 'listing') return true;
  if (tag === 'table') return opensWithGutter(element);
  if (tag === 'code') {
    // A viewer of JSON folds it as nested lists.
    if (element.firstElementChild && element.querySelector('ul')) return true;
    return (scope.display === 'block' && !scope.parent?.display.endsWith('flex')) || hasKeptLines(scope);
  }
  if (tag !== 'div') return false;
  if (isEditorView(scope) || (scope.names !== '' && opensWithLine(element))) return true;
  return keepsSpaces(scope) && isMonospace(scope) && !element.querySelector('pre') && !isTypewritten(scope);
}

/** Some generators style each line, and leave the box around them plain. */
function opensWithLine({ firstElementChild: first }: Element): boolean {
  return first?.localName === 'div' && first.getAttribute('class') === 'line';
}

/** Without a telling name, only an element that starts with several lines of its own is worth the style reads. */
export function mayBeBareCode(first: Children): boolean {
  const text = first && !(first as Element).localName ? (first as Text).data : undefined;
  return typeof text === 'string' && text.length > 8 && text[0] !== '\n' && text.trim().includes('\n');
}

function hasKeptLines({ element, style }: Scope): boolean {
  return element.textContent?.trim().includes('\n') === true && style.whiteSpace.startsWith('pre');
}

/** Some sites put a header inside the `pre`, above the `code`. */
function codeUnderHeader(pre: Element): Element | undefined {
  if (pre.firstElementChild?.localName !== 'div') return undefined;
  if (pre.querySelector('div + div + div') && !pre.querySelector('button')) return undefined;
  const codes = pre.querySelectorAll('code');
  const code = codes.length === 1 ? codes[0] : undefined;
  if (!code) return undefined;
  const isText = (node: Node | null): boolean => node?.nodeType === 3 && (node as Text).data.trim() !== '';
  const [all, own] = [pre.textContent ?? '', code.textContent ?? ''];
  const after = all.slice(all.lastIndexOf(own) + own.length).trim();
  const isLast = !after || /^cop[yi]/i.test(after) || !!pre.lastElementChild?.querySelector('button');
  return isLast && !isText(code.previousSibling) ? code : undefined;
}

const MAX_BLANK_LINES = 5;

function blankLinesBetween(first: Scope, second: Scope): number {
  let count = 0;
  let each = first.element.nextElementSibling;
  for (; each && each !== second.node && count < MAX_BLANK_LINES; each = each.nextElementSibling) count++;
  return count;
}

/** How a sample that only its font marks as code began. Each of its lines may be a paragraph of its own. */
interface ByFont {
  /** The sample that this is the next line of. */
  previous: CodeSample | undefined;
  /** Its first words are a line number. */
  isNumbered: boolean;
  indent: string;
}

/** Reads the rest of an open element as code. */
export function openSample(reading: Reading, scope: Scope, byFont?: ByFont): void {
  const code = new CodeSample(scope, byFont);
  reading.code = code;
  scope.within |= Within.CODE;
  onLeave(scope, () => {
    reading.code = undefined;
    reading.lastSample = byFont && code;
    code.finish(reading.draft);
  });
}

/** Gathers one code sample's text as the walk passes through it. */
export class CodeSample {
  private text = '';
  private title = '';
  private atLineStart = true;
  /** A line element has ended; a newline in the source may be that same line end. */
  private lineEnded = false;
  /** The row that has begun is the rest of the line before, behind an indent that is only drawn. */
  private isWrapped = false;
  private lineCount = 0;
  private readonly root: Scope;
  private readonly body: Element | undefined;
  private inBody: boolean;
  private readonly byFont: ByFont | undefined;
  private awaitsNumber: boolean;
  private block: Block | undefined;

  constructor(root: Scope, byFont?: ByFont) {
    this.root = root;
    this.byFont = byFont;
    this.awaitsNumber = !!byFont?.isNumbered;
    this.text = byFont && !byFont.isNumbered ? byFont.indent : '';
    this.body = root.tag === 'pre' ? codeUnderHeader(root.element) : undefined;
    this.inBody = !this.body;
  }

  get isNumbered(): boolean {
    return !!this.byFont?.isNumbered;
  }

  /** Whether `next` is a line of this sample: a sibling, with nothing read between them. */
  leadsInto(next: Scope, { blocks }: Draft): boolean {
    return next.parent === this.root.parent && next.tag === this.root.tag && this.block === blocks.at(-1);
  }

  /** Whether the element is part of the code, and not a gutter or control. */
  enter(scope: Scope): boolean {
    const { tag, element, display } = scope;
    if (tag === 'button' || scope.role === 'button') return false;
    if (tag === 'th' && this.root.tag === 'table') {
      this.title = legibleText(scope).slice(0, MAX_TITLE_CHARS);
      return false;
    }
    const isUnselectable = this.atLineStart && tag === 'span' && scope.style.userSelect === 'none';
    if (isGutter(scope) || isPlacedNumber(scope)) return false;
    if (tag === 'ul' && this.text) this.indentUntilLeft(scope);
    if (isUnselectable && /^\s*\d+[\s|.:]*$/.test(element.textContent ?? '')) return false;
    if (/^(?:block|flex)$/.test(display) && tag === 'span' && isConcealed(scope)) return false;
    if (scope.node === this.body) {
      this.inBody = true;
      onLeave(scope, () => {
        this.inBody = false;
      });
      return true;
    }
    const besideOthers =
      scope.parent?.display.endsWith('flex') && !scope.parent.style.flexDirection.startsWith('column');
    const inGridRow = scope.parent?.display === 'grid' && scope.parent.edge === 'line';
    const isLine = display ? /^(?:block|flex|grid|list-item|table-row)$/.test(display) : LINE_TAGS.has(tag);
    if (
      this.inBody &&
      ((isLine && !besideOthers && !inGridRow) ||
        (tag === 'span' && LINE_NAME.test(scope.names) && this.linesLackNewlines()))
    ) {
      this.startLine(scope);
    }
    return true;
  }

  private indent = '';

  /** A list inside a sample shows its depth only by its margin. */
  private indentUntilLeft(list: Scope): void {
    const outer = this.indent;
    this.indent += '  ';
    onLeave(list, () => {
      this.indent = outer;
    });
  }

  private lacksNewlines: boolean | undefined;

  private linesLackNewlines(): boolean {
    this.lacksNewlines ??=
      !this.root.element.textContent?.trim().includes('\n') && !this.root.element.querySelector('br');
    return this.lacksNewlines;
  }

  private startLine(scope: Scope): void {
    scope.edge = 'line';
    if (!this.atLineStart) this.newline();
    if (continuesLine(scope)) {
      this.isWrapped = true;
      this.text = this.text.slice(0, -1);
    }
    this.lineEnded = false;
    const before = this.lineCount;
    onLeave(scope, () => {
      const endedItself = this.atLineStart && this.lineCount > before;
      if (!endedItself) this.newline();
      this.lineEnded = !endedItself || this.lineEnded;
    });
  }

  newline(): void {
    this.text += '\n';
    this.lineCount++;
    this.atLineStart = true;
    this.isWrapped = false;
    this.lineEnded = false;
  }

  /** Gives whether the text counted. */
  write(source: string, scope: Scope): boolean {
    if (!this.inBody) return false;
    if (this.awaitsNumber) {
      this.awaitsNumber = false;
      return false;
    }
    let text = this.isWrapped && this.atLineStart ? source.trimStart() : source;
    if (this.byFont && !keepsSpaces(scope))
      text = text.replace(/[ \t\r\n]+/g, ' ').replace(this.atLineStart ? /^ / : /^$/, '');
    if (!/\S/.test(text) && text.includes('\n')) {
      const markupOnly =
        scope.display === 'inline-block' ||
        /^(?:table|tbody|tr|ol|ul)$/.test(scope.tag) ||
        /^(?:normal|nowrap)$/.test(scope.style.whiteSpace);
      if (
        markupOnly ||
        (this.root.tag === 'table' && !scope.source.view && scope.tag !== 'pre' && /^(?:td|div)$/.test(scope.tag))
      )
        return false;
    }
    if (this.lineEnded && text.startsWith('\n')) text = text.slice(1);
    this.lineEnded = false;
    if (!text) return false;
    this.text += this.atLineStart ? this.indent + text : text;
    this.atLineStart = text.endsWith('\n');
    if (this.atLineStart) this.lineCount++;
    return true;
  }

  finish(draft: Draft): void {
    const text = visibleCharacters(this.text)
      .replace(/\r\n?/g, '\n')
      .replaceAll('\u00A0', ' ')
      .replace(/^(?:[ \t]*\n)+/, '')
      .replace(this.isNumbered ? /^ / : /^$/, '')
      .trimEnd();
    const before = this.byFont?.previous;
    if (before?.block) {
      this.block = before.block;
      this.block.text += `${'\n'.repeat(1 + blankLinesBetween(before.root, this.root))}${text}`;
      draft.origins.extendToHere(this.block);
      return;
    }
    if (!text) return;
    for (
      let count = isEditorView(this.root) || this.root.traits & Trait.CODE_EDITOR ? numbersBefore(draft) : 0;
      count > 0;
      count--
    )
      draft.removeBlock(draft.blocks.length - 1);
    let language = languageOf(this.root);
    const previous = draft.blocks.at(-1);
    if (previous && this.sharesWrapper(draft)) {
      const label = previous.kind === 'paragraph' ? knownLanguage(previous.text) : undefined;
      if (label || (previous.kind === 'code' && isLineNumbers(previous.text)))
        draft.removeBlock(draft.blocks.length - 1);
      language ??= label;
    }
    if (previous?.kind === 'paragraph' && previous.text === language && previous === draft.blocks.at(-1))
      draft.removeBlock(draft.blocks.length - 1);
    if (this.title) draft.addBlock('caption', this.title, [this.title], this.root);
    this.block = draft.addBlock('code', text, [], this.root);
    if (language) this.block.language = language;
  }

  /** Whether the newest block opens a small wrapper that this sample is also in. */
  private sharesWrapper({ boxes, blocks, box }: Draft): boolean {
    let wrapper = boxes[box] as Box;
    while (wrapper.start === blocks.length && wrapper.parent > 0) wrapper = boxes[wrapper.parent] as Box;
    return wrapper.start === blocks.length - 1 && wrapper.tag === 'div' && (blocks.at(-1)?.box ?? 0) > 0;
  }
}
