import { visitInlines } from '../page/inline.ts';
import type { OutputOptions } from '../page/options.ts';
import type { Block, Box, Inline, Page } from '../page/page.ts';
import { repeatedTitle } from '../page/title-block.ts';
import type { TreeElement } from '../page/tree.ts';
import { element } from './element.ts';
import { type InlineContext, inlineTree, isPlain } from './inline-tree.ts';
import { pageLabels } from './page-labels.ts';
import { bodyOf, tableTree } from './table-tree.ts';

/** Deeper lists and quotes are flattened, so that no page can exhaust the stack or multiply its indentation. */
const MAX_NESTING = 24;

const isList = (node: TreeElement): boolean => node.tag === 'ul' || node.tag === 'ol';

function withoutBold(content: Inline[]): Inline[] {
  if (isPlain(content)) return content;
  return content.flatMap((item) => {
    if (typeof item === 'string') return [item];
    if (item.type === 'mark') return [{ ...item, content: withoutBold(item.content) }];
    return item.type === 'strong' ? item.content : [item];
  });
}

function lastElement({ children }: TreeElement): TreeElement | undefined {
  const last = children.at(-1);
  return typeof last === 'object' ? last : undefined;
}

class TreeBuilder implements InlineContext {
  readonly options: OutputOptions;
  private readonly page: Page;
  private readonly kept: readonly boolean[];
  private readonly root = element('article');
  /** Where each box's content goes, once it has any. */
  private readonly holders: ({ element: TreeElement; depth: number } | undefined)[];
  private readonly listBoxes = new Map<TreeElement, number>();
  private readonly notes = new Map<number, TreeElement>();
  private readonly citedNotes = new Set<number>();

  constructor(page: Page, kept: readonly boolean[], options: OutputOptions) {
    this.page = page;
    this.kept = kept;
    this.options = options;
    this.holders = new Array(page.boxes.length);
    this.holders[0] = { element: this.root, depth: 0 };
  }

  build(isExcerpt: boolean): TreeElement {
    const blocks = this.page.blocks.filter((block) => this.kept[block.id]);
    if (this.page.hasFootnotes) {
      for (const block of blocks)
        visitInlines(block, (item) => item.type === 'footnote' && this.citedNotes.add(item.box));
    }
    const title = repeatedTitle(this.page, blocks);
    const labels = isExcerpt ? pageLabels(blocks.filter((block) => block !== title)) : undefined;
    let table = -1;
    for (let at = 0; at < blocks.length; at++) {
      const block = blocks[at] as Block;
      if (block === title || (block.kind === 'row' && block.box === table)) continue;
      if (block.kind === 'row') table = bodyOf(this.page, block);
      const node = block.kind === 'row' ? this.table(block, table) : this.leaf(block);
      const label = labels?.get(block);
      if (label) this.labelHolder(block).children.push(label);
      if (node) this.holderOf(block.box).children.push(node);
    }
    this.addNotes();
    return this.root;
  }

  /** A label goes before an item that its block opens, and inside a note, since that is moved to the end. */
  private labelHolder({ box }: Block): TreeElement {
    let open = box;
    while (!this.holders[open] && this.page.boxes[open]?.role !== 'footnote')
      open = (this.page.boxes[open] as Box).parent;
    return this.holderOf(open);
  }

  footnoteNumber(box: number): number | undefined {
    const { start, end } = this.page.boxes[box] as Box;
    if (!this.kept.slice(start, end).includes(true)) return undefined;
    const note = this.note(box);
    note.attributes['data-footnote'] ??= String(++this.notesNumbered);
    return Number(note.attributes['data-footnote']);
  }

  private notesNumbered = 0;

  private note(box: number): TreeElement {
    const note = this.notes.get(box) ?? element('li');
    this.notes.set(box, note);
    return note;
  }

  /** Notes go last, in the order of their first mention. A heading or rule that only led into them goes. */
  private addNotes(): void {
    const { children } = this.root;
    while (lastElement(this.root)?.tag === 'hr') children.pop();
    if (this.notes.size === 0) return;
    const last = lastElement(this.root);
    const firstNote = [...this.notes.keys()].reduce(
      (first, box) => Math.min(first, this.page.boxes[box]?.start ?? first),
      Infinity,
    );
    const heading = last && /^h\d/.test(last.tag) ? this.page.blocks[last.block ?? -1] : undefined;
    if (heading && !heading.isMarked && heading.id < firstNote) children.pop();
    const notes = [...this.notes.values()].filter((note) => note.attributes['data-footnote']);
    for (const { attributes } of notes) attributes.id = `fn-${attributes['data-footnote']}`;
    notes.sort((a, b) => Number(a.attributes['data-footnote']) - Number(b.attributes['data-footnote']));
    children.push(element('section', [element('ol', notes)], { 'data-footnotes': '' }));
  }

  private table(first: Block, body: number): TreeElement {
    const { start } = this.page.boxes[first.box] as Box;
    const { end } = this.page.boxes[body] as Box;
    return tableTree(
      this.page.blocks.slice(start, end).filter((block) => block.cells),
      this.kept,
      this,
    );
  }

  private leaf(block: Block): TreeElement | undefined {
    const node = this.shape(block);
    if (node) node.block = block.id;
    return node;
  }

  private shape(block: Block): TreeElement | undefined {
    const { kind, text, language } = block;
    if (kind === 'rule')
      return this.root.children.length > 0 && lastElement(this.root)?.tag !== 'hr' ? element('hr') : undefined;
    if (kind === 'code')
      return element('pre', [element('code', [text], language ? { class: `language-${language}` } : {})]);
    if (kind === 'math') return element('div', [text], { 'data-math': 'display' });
    const content = kind === 'term' || kind === 'heading' ? withoutBold(block.content) : block.content;
    const children = inlineTree(content, this);
    if (children.length === 0) return undefined;
    if (kind === 'heading') return element(`h${block.level}`, children);
    if (kind === 'term') return element('p', [element('strong', children)]);
    return element(kind === 'caption' && this.holderOf(block.box).tag === 'figure' ? 'figcaption' : 'p', children);
  }

  private holderOf(index: number): TreeElement {
    const { holders } = this;
    const missing: number[] = [];
    let box = index;
    for (; !holders[box]; box = (this.page.boxes[box] as Box).parent) missing.push(box);
    let holder = holders[box] as { element: TreeElement; depth: number };
    for (let next = missing.pop(); next !== undefined; next = missing.pop()) {
      const opened = holder.depth < MAX_NESTING ? this.open(next, holder.element) : undefined;
      if (opened) holder = { element: opened, depth: holder.depth + 1 };
      holders[next] = holder;
    }
    return holder.element;
  }

  /** The element that a box's content goes into, or nothing if the box does not show. */
  private open(index: number, parent: TreeElement): TreeElement | undefined {
    const box = this.page.boxes[index] as Box;
    const add = (child: TreeElement): TreeElement => {
      parent.children.push(child);
      return child;
    };
    switch (box.role) {
      case 'item':
        return this.openItem(box, parent);
      case 'list': {
        // A list placed straight inside a list belongs to the item before it.
        const outer = lastElement(parent);
        return outer && this.listBoxes.get(outer) === box.parent ? lastElement(outer) : undefined;
      }
      case 'quote':
        return add(element('blockquote'));
      case 'callout':
        return add(element('blockquote', [], { 'data-callout': box.callout ?? 'NOTE' }));
      case 'figure':
        return add(element('figure'));
      case 'footnote':
        return this.citedNotes.has(index) ? this.note(index) : undefined;
      default:
        return undefined;
    }
  }

  /** Lists are made from their items, so that a gap in the numbers starts a new one. */
  private openItem(box: Box, parent: TreeElement): TreeElement {
    const { boxes } = this.page;
    let listBox = box.parent;
    while (listBox > 0 && !boxes[listBox]?.role && boxes[listBox]?.tag === 'div') listBox = boxes[listBox]?.parent ?? 0;
    let list = lastElement(parent);
    const expected = list?.tag === 'ol' ? Number(list.attributes.start ?? 1) + list.children.length : undefined;
    if (!list || !isList(list) || this.listBoxes.get(list) !== listBox || expected !== box.number) {
      list =
        box.number === undefined
          ? element('ul')
          : element('ol', [], box.number === 1 ? {} : { start: String(box.number) });
      this.listBoxes.set(list, listBox);
      parent.children.push(list);
    }
    const item = element('li', [], box.checked === undefined ? {} : { 'data-checked': String(box.checked) });
    list.children.push(item);
    return item;
  }
}

/** The kept blocks as semantic HTML in plain data, without the title. An excerpt of a PDF names its pages. */
export function buildTree(
  page: Page,
  kept: readonly boolean[],
  options: OutputOptions = {},
  isExcerpt = false,
): TreeElement {
  return new TreeBuilder(page, kept, options).build(isExcerpt);
}
