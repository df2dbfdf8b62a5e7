import type { Inline, Mark } from '../page/page.ts';
import { CJK } from '../text/cjk.ts';
import * as Gap from './gap.ts';
import { onLeave, type Scope } from './scope.ts';

export type MarkType = Mark | 'code' | 'link';
type Wrapper = Extract<Inline, { content: Inline[] }>;

interface OpenMark {
  type: MarkType;
  url: string;
  outer: OpenMark | undefined;
  /** Where its content goes, once this block has some. */
  content: Inline[] | null;
}

function wrapped(type: Mark | 'link', url: string, content: Inline[]): Wrapper {
  return type === 'link' ? { type, url, content } : { type, content };
}

/** Adds to the text or code that `content` ends in, if it does. */
function append(content: Inline[], text: string, isCode: boolean): void {
  const last = content.length - 1;
  const previous = last < 0 ? undefined : content[last];
  if (!isCode && typeof previous === 'string') content[last] = previous + text;
  else if (isCode && typeof previous === 'object' && previous.type === 'code') previous.text += text;
  else content.push(isCode ? { type: 'code', text } : text);
}

/**
 * Builds one block's inline content. Marks open only when text arrives, and separators wait for it, so no
 * mark is empty or has space at its edges, and a mark around several blocks is repeated in each.
 */
export class Line {
  /** The element that the line began in. Without one the line is empty, and its other fields mean nothing. */
  start: Scope | undefined = undefined;
  content: Inline[] = [];
  text = '';
  gap: number = Gap.NONE;
  /** The text last written, unless something else has followed it. */
  last = '';
  isInCode = false;
  /** Whether its text is in more than one font. */
  isMixed = false;
  private mark: OpenMark | undefined = undefined;

  /** The marks that a style gave to the text last written, and the mark that was open around them. */
  private styled: { types: readonly MarkType[]; mark: OpenMark | undefined; outer: OpenMark | undefined } | undefined =
    undefined;
  private readonly closeMark = (): void => {
    const { type, outer } = this.mark as OpenMark;
    if (type === 'code') this.isInCode = false;
    this.mark = outer;
  };

  /** Gives false, and does nothing, if such a mark is already open. */
  openUntilLeft(scope: Scope, type: MarkType, url = ''): boolean {
    const isNew = this.open(type, url);
    if (isNew) onLeave(scope, this.closeMark);
    return isNew;
  }

  private open(type: MarkType, url: string): boolean {
    const outer = this.mark;
    if (outer && this.isInCode && type !== 'link') return false;
    for (let mark = outer; mark; mark = mark.outer) if (mark.type === type) return false;
    if (type === 'code') this.isInCode = true;
    this.mark = { type, url, outer, content: null };
    return true;
  }

  separate(gap: number): void {
    if (gap > this.gap) this.gap = gap;
  }

  /** `text` has no white space at its edges. */
  write(text: string, scope: Scope): void {
    if (this.start) {
      append(this.target(text), text, this.isInCode);
      this.text += text;
    } else {
      this.begin(this.isInCode ? { type: 'code', text } : text, text, scope);
    }
    this.last = text;
    this.styled = undefined;
  }

  /** Writes inside marks that end with the text. Text after it with the same `types` goes on inside them. */
  writeStyled(text: string, scope: Scope, types: readonly MarkType[]): void {
    const { mark: outer, isInCode, styled } = this;
    if (this.start && styled?.types === types && styled.outer === outer) {
      this.mark = styled.mark;
      this.isInCode ||= types.includes('code');
    } else {
      for (const type of types) this.open(type, '');
    }
    this.write(text, scope);
    this.styled = { types, mark: this.mark, outer };
    this.mark = outer;
    this.isInCode = isInCode;
  }

  /** Adds an image, formula or the like, which `text` stands for in the block's text. */
  place(item: Inline, text: string, scope: Scope): void {
    if (this.start) {
      this.target(' ').push(item);
      this.text += text;
    } else {
      this.begin(item, text, scope);
    }
    this.last = '';
    this.styled = undefined;
  }

  private begin(item: Inline, text: string, scope: Scope): void {
    let content = [item];
    for (let mark = this.mark; mark; mark = mark.outer) {
      const { type } = mark;
      mark.content = content;
      if (type !== 'code') content = [wrapped(type, mark.url, content)];
    }
    this.start = scope;
    this.isMixed = false;
    this.content = content;
    this.text = text;
    this.gap = Gap.NONE;
  }

  private target(next: string): Inline[] {
    if (this.gap !== Gap.NONE) this.payGap(next);
    return this.contentOf(this.mark);
  }

  private contentOf(mark: OpenMark | undefined): Inline[] {
    if (!mark) return this.content;
    if (mark.content) return mark.content;
    const { type, url } = mark;
    const outer = this.contentOf(mark.outer);
    const previous = outer.at(-1);
    if (type === 'code') {
      mark.content = outer;
    } else if (
      typeof previous === 'object' &&
      previous.type === type &&
      (previous.type !== 'link' || previous.url === url)
    ) {
      mark.content = (previous as Wrapper).content;
    } else {
      mark.content = [];
      outer.push(wrapped(type, url, mark.content));
    }
    return mark.content;
  }

  /** The separator goes outside the marks that have only just opened. */
  private payGap(next: string): void {
    const { gap } = this;
    let { mark } = this;
    while (mark && !mark.content) mark = mark.outer;
    const target = this.contentOf(mark);
    this.gap = Gap.NONE;
    if (gap === Gap.LINE) {
      target.push({ type: 'break' });
      this.text += '\n';
      return;
    }
    // Chinese and Japanese source lines wrap anywhere, and the wrap is no space.
    if (gap === Gap.WRAP && next >= '\u2E80' && CJK.test(next.charAt(0)) && CJK.test(this.last.slice(-1))) return;
    const previous = this.isInCode && mark === this.mark ? target.at(-1) : undefined;
    append(target, ' ', typeof previous === 'object' && previous.type === 'code');
    this.text += ' ';
  }
}
