import { CJK } from '../text/cjk.ts';
import { needsCleaning, visibleCharacters, withoutIcons } from './clean-text.ts';
import { styledMarks } from './constructs/emphasis.ts';
import { holdsTex, splitTex } from './constructs/math.ts';
import type { Draft } from './draft.ts';
import { addFormula } from './embedded.ts';
import * as Gap from './gap.ts';
import { blockAround, type Scope } from './scope.ts';
import { isRaisedNumber, separatorBetween } from './sight/separators.ts';
import { keepsLineBreaks, keepsSpaces } from './sight/white-space.ts';
import * as Within from './within.ts';

const WRAPPED_CJK = new RegExp(`(${CJK.source})[ \\t]*\\n\\s*(?=${CJK.source})`, 'g');

/** Word draws its bullets in the Symbol and Wingdings fonts. */
const SYMBOL_BULLET = /^[\uF0A7\uF0B7\uF0D8\uF076\uF0FC]$/;
const MIN_SENTENCE_CHARS = 40;

/** Writes running text into the draft, with white space as the reader sees it. */
export class Prose {
  /** How much running text the page has had so far, without its editors, links and furniture. */
  runningChars = 0;
  private readonly draft: Draft;
  /** The element that the last text was in. */
  private previous: Scope | undefined = undefined;
  private afterBreak = false;
  /** White space with a newline in it. Whether that breaks the line is only asked if more text follows. */
  private wrap = '';
  private wrapScope: Scope | undefined = undefined;
  /** The last white space that came before any line. */
  private indent = '';
  private indentScope: Scope | undefined = undefined;

  constructor(draft: Draft) {
    this.draft = draft;
  }

  noteIndent(text: string, scope: Scope): void {
    this.indent = text;
    this.indentScope = scope;
  }

  /** The white space that opens a block, which matters once the block turns out to be code. */
  indentOf(block: Scope): string {
    const { indent, indentScope: scope } = this;
    if (!scope || blockAround(scope) !== block) return '';
    return keepsSpaces(scope)
      ? indent
      : indent.replace(/[^\u00A0]/g, indent.includes('\n') ? '' : ' ').replace(/^ +$/, '');
  }

  space(text: string, scope: Scope): void {
    if (text === '') return;
    const wraps = text !== ' ' && text.includes('\n');
    this.draft.line.separate(wraps ? Gap.WRAP : Gap.SPACE);
    if (!wraps) return;
    this.wrap = text;
    this.wrapScope = scope;
  }

  separate(): void {
    this.draft.line.separate(Gap.SPACE);
  }

  /** Two breaks in a row are how older pages end a paragraph. */
  lineBreak(scope: Scope): void {
    const { line } = this.draft;
    if (scope.within & Within.HEADING) line.separate(Gap.SPACE);
    else if (line.gap === Gap.LINE && this.afterBreak) this.draft.endLine();
    else line.separate(Gap.LINE);
    this.afterBreak = true;
  }

  /** `words` is `text` without the white space at its edges. */
  write(text: string, words: string, scope: Scope, node?: Text): void {
    const spaces = text.length - words.length;
    const start = spaces && text.length - text.trimStart().length;
    if (start > 0 && this.draft.line.start) this.space(text.slice(0, start), scope);
    if (!needsCleaning(words)) this.writeWords(words, scope);
    else if (!this.draft.line.isInCode && holdsTex(words, scope)) this.writeWithTex(words, scope);
    else this.writeUnclean(words, scope, node);
    if (start < spaces) this.space(text.slice(start - spaces), scope);
  }

  private writeWithTex(text: string, scope: Scope): void {
    for (const part of splitTex(text)) {
      if (typeof part === 'string') this.writeUnclean(part, scope, undefined);
      else addFormula(this.draft, scope, part);
    }
  }

  private writeUnclean(written: string, scope: Scope, node: Text | undefined): void {
    const { draft } = this;
    const text = SYMBOL_BULLET.test(written) ? '•' : withoutIcons(visibleCharacters(written));
    const wraps = text.includes('\n');
    const lines = wraps && keepsLineBreaks(scope) ? text.split('\n') : [wraps ? text.replace(WRAPPED_CJK, '$1') : text];
    const data = lines.length > 1 ? (node?.data ?? '') : '';
    for (let index = 0, offset = data.indexOf(written); index < lines.length; index++) {
      if (index > 0) {
        const blocks = draft.blocks.length;
        offset = data.indexOf('\n', offset) + 1;
        this.lineBreak(scope);
        if (node && draft.blocks.length > blocks) draft.origins.splitText(node, offset);
      }
      const spaced = (lines[index] as string).replace(/\s+/g, ' ');
      const words = spaced.trim();
      if (spaced.startsWith(' ')) this.space(' ', scope);
      if (words) this.writeWords(words, scope);
      if (spaced.endsWith(' ')) this.space(' ', scope);
    }
  }

  private writeWords(words: string, scope: Scope): void {
    const { draft, wrapScope } = this;
    const { line } = draft;
    if (line.start) {
      if (wrapScope && line.gap !== Gap.NONE && keepsLineBreaks(wrapScope)) {
        this.lineBreak(wrapScope);
        if (this.wrap.indexOf('\n') < this.wrap.lastIndexOf('\n')) this.lineBreak(wrapScope);
      } else if (
        line.gap === Gap.NONE &&
        this.previous !== scope &&
        this.previous &&
        !line.isInCode &&
        line.text.length > 1
      ) {
        const last = line.last.slice(-1);
        const separator = separatorBetween(this.previous, last, scope, words.charAt(0));
        if (separator.length > 1) line.write(separator.trim(), scope);
        if (separator) line.separate(Gap.SPACE);
        else if (!scope.cleanUps && scope.edge === 'none' && isRaisedNumber(last, words, scope))
          line.openUntilLeft(scope, 'sup');
      }
    }
    const { within } = scope;
    const marks = line.isInCode ? undefined : styledMarks(scope);
    if (line.start && line.start.font !== scope.font) line.isMixed = true;
    if (marks) line.writeStyled(words, scope, marks);
    else line.write(words, scope);
    if (
      words.length >= MIN_SENTENCE_CHARS &&
      !(within & (Within.LINK | Within.FURNITURE | Within.EDITOR | Within.KIND))
    )
      this.runningChars += words.length;
    if (within & Within.LINK) draft.linkChars += words.length;
    if (within & Within.PAGER) draft.hasPagerLink = true;
    if (within & Within.CONTROL) draft.controlChars += words.length;
    this.previous = scope;
    this.wrapScope = undefined;
    this.afterBreak = false;
  }
}
