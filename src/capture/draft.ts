import { visitInlines } from '../page/inline.ts';
import type { Block, BlockKind, Box, Inline, Page } from '../page/page.ts';
import type { Problem, Shortfall } from '../page/problem.ts';
import { Line } from './line.ts';
import { type LiveMap, Origins } from './origins.ts';
import type { Scope } from './scope.ts';
import { layoutOf } from './sight/geometry.ts';
import * as Within from './within.ts';

/** The page as far as it has been read. Until the end, a block's `id` is its index in `origins`. */
export class Draft {
  readonly blocks: Block[] = [];
  readonly boxes: Box[] = [];
  readonly problems: Problem[] = [];
  readonly shortfalls: Shortfall[] = [];
  readonly roots: (Document | ShadowRoot)[] = [];
  readonly line = new Line();
  readonly origins = new Origins();
  /** The text nodes that have been read. */
  readonly texts = this.origins.texts;
  /** The innermost open box. */
  box = -1;
  elements = 0;
  linkChars = 0;
  controlChars = 0;
  hasPagerLink = false;
  hasMathml = false;
  /** Whether a page that was put into this one has any. */
  hasFootnotes = false;
  /** Each paragraph, the element in which it began, and its font if it has only one. */
  readonly paragraphs: { block: Block; start: Scope; font: number }[] = [];
  private readonly boxElements: Element[] = [];

  /** With `missing`, the page is partial. */
  report(code: string, message: string, missing?: string): void {
    const isNew = (known: Problem[]): boolean =>
      !known.some((problem) => problem.message === message && problem.missing === missing);
    if (missing && isNew(this.shortfalls)) this.shortfalls.push({ code, message, missing });
    if (!missing && isNew(this.problems)) this.problems.push({ code, message });
  }

  /** Boxes, like blocks, are made with their common fields in place, since code that meets one shape is quicker. */
  openBox(element: Element, tag: string, names: string): Box {
    if (this.line.start) this.endLine();
    const start = this.blocks.length;
    const box: Box = {
      parent: this.box,
      tag,
      names,
      start,
      end: start,
      elements: this.elements,
      role: undefined,
      number: undefined,
      pinned: false,
      asksForEmail: false,
    };
    this.box = this.boxes.push(box) - 1;
    this.boxElements.push(element);
    return box;
  }

  /** A box that held nothing is forgotten. Gives whether it held anything. */
  closeBox(): boolean {
    if (this.line.start) this.endLine();
    const index = this.box;
    const box = this.boxes[index] as Box;
    const end = this.blocks.length;
    box.end = end;
    box.elements = this.elements - box.elements;
    this.box = box.parent;
    if (end === box.start && index > 0) this.dropBoxesFrom(index);
    return end > box.start;
  }

  markEmailField(): void {
    for (let box = this.boxes[this.box], steps = 0; box && steps < 4; box = this.boxes[box.parent], steps++)
      box.asksForEmail = true;
  }

  dropBoxesFrom(index: number): void {
    while (this.boxes.length > index) {
      this.boxes.pop();
      this.boxElements.pop();
    }
  }

  endLine(): void {
    const { line } = this;
    const scope = line.start;
    if (!scope) return;
    const { within } = scope;
    const text = line.text.trim();
    const kind = !text ? 'image' : within & Within.KIND ? Within.kindOf(within) : 'paragraph';
    const block = this.addBlock(kind, text, line.content, scope);
    if (kind === 'heading') block.level = Within.levelOf(within);
    else if (kind === 'paragraph' && !(within & Within.MENU))
      this.paragraphs.push({ block, start: scope, font: line.isMixed ? 0 : scope.font });
    if (scope.edge !== 'block') block.names = scope.names;
    line.start = undefined;
  }

  addBlock(kind: BlockKind, text: string, content: Inline[], scope: Scope): Block {
    const block = this.createBlock(kind, text, content, scope);
    this.blocks.push(block);
    return block;
  }

  /** A block of the text that has been read since the last. */
  createBlock(kind: BlockKind, text: string, content: Inline[], scope: Scope): Block {
    const { box } = this;
    // A formula or rule has no text and opens no box, so only its own element shows where it is.
    const element = kind === 'math' || kind === 'rule' ? scope.node : (this.boxElements[box] as Element);
    const block: Block = {
      id: this.origins.add(element),
      kind,
      text,
      content,
      box,
      heading: -1,
      names: '',
      linkChars: this.linkChars,
      controlChars: this.controlChars,
      hasPagerLink: this.hasPagerLink,
      folded: (scope.within & Within.FOLDED) !== 0,
      layout: layoutOf(scope),
      level: undefined,
      language: undefined,
      cells: undefined,
    };
    this.linkChars = 0;
    this.controlChars = 0;
    this.hasPagerLink = false;
    return block;
  }

  /** Puts the content of another page here, as that of `element`. */
  graft({ blocks, boxes, hasMathml, hasFootnotes }: Page, element: Element): void {
    this.endLine();
    const [firstBlock, firstBox] = [this.blocks.length, this.boxes.length];
    for (const box of boxes) {
      const parent = box.parent < 0 ? this.box : box.parent + firstBox;
      this.boxes.push({ ...box, parent, start: box.start + firstBlock, end: box.end + firstBlock });
      this.boxElements.push(element);
    }
    for (const block of structuredClone(blocks)) {
      visitInlines(block, (item) => item.type === 'footnote' && Object.assign(item, { box: item.box + firstBox }));
      const id = this.origins.add(element);
      this.blocks.push({ ...block, id, box: block.box + firstBox });
    }
    this.hasMathml ||= !!hasMathml;
    this.hasFootnotes ||= !!hasFootnotes;
  }

  /** Removes a recent block. The boxes opened since its own are the only ones whose ranges move. */
  removeBlock(index: number): void {
    const [block] = this.blocks.splice(index, 1);
    let first = block?.box ?? this.boxes.length;
    for (let box = this.boxes[first]; box && box.end > index; box = this.boxes[first]) first = box.parent;
    for (const box of this.boxes.slice(Math.max(first, 0) + 1)) {
      if (box.start > index) box.start--;
      if (box.end > index) box.end--;
    }
  }

  finish(): LiveMap {
    const { blocks } = this;
    const live = this.origins.liveMap(blocks, this.boxElements, this.roots);
    putUnderHeadings(blocks);
    return live;
  }
}

/** Numbers the blocks, and puts each under its heading. */
export function putUnderHeadings(blocks: Block[]): void {
  let heading = -1;
  for (let id = 0; id < blocks.length; id++) {
    const block = blocks[id] as Block;
    const { level } = block;
    block.id = id;
    while (level && heading >= 0 && ((blocks[heading] as Block).level as number) >= level)
      heading = (blocks[heading] as Block).heading;
    block.heading = heading;
    if (level) heading = id;
  }
}
