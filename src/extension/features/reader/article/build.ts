import type { Pace } from '../../../../page/pace.ts';
import type { Block, BlockId } from '../../../../page/page.ts';
import { dropsTitle } from '../../../../page/title-block.ts';
import type { TreeElement, TreeNode } from '../../../../page/tree.ts';
import { textOf } from '../../../../render/element.ts';
import { buildTree } from '../../../../render/tree.ts';
import { countWords } from '../../../../text/words.ts';
import type { View } from '../../../content/view.ts';
import { t } from '../../../platform/i18n.ts';
import { readsPdf } from '../../../platform/stand-in.ts';
import { arrange } from './arrange.ts';
import { createImage } from './images.ts';
import { type FindImage, liveImages } from './live-images.ts';
import { make } from './make.ts';
import { createMasthead } from './masthead.ts';
import { runsOf } from './runs.ts';
import { type Direction, directionOf, writingOf } from './writing.ts';

export interface Article {
  element: HTMLElement;
  direction: Direction;
  language: string;
  kept: boolean[];
  blocks: Map<BlockId, HTMLElement>;
}

const WORDY_CELL_CHARS = 40;
/** Preformatted text with longer lines is prose or a log, and is wrapped. */
const LONG_LINE_CHARS = 160;
const BRIEF_ITEM_CHARS = 50;
const SIGNATURE = /^[^\s(]*(?:\s[^\s(]+){0,3}\(.*\)|^(?:\w+ )?\w+(?:[._]\w+)+|^--?\w/s;

/** A list of many short items reads better in two columns, as long as both fit on a screen. */
function isBrief({ tag, children }: TreeElement): boolean {
  const isShort = (item: TreeNode): boolean => textOf(item).length <= BRIEF_ITEM_CHARS;
  return tag === 'ul' && children.length >= 10 && children.length <= 44 && children.every(isShort);
}

/** The tree says where a PDF's page begins, in a line that is no block of the page. */
function isPageLabel({ tag, block, children: [only] }: TreeElement): boolean {
  return tag === 'p' && block === undefined && typeof only === 'object' && only.tag === 'em' && readsPdf();
}

/** A list's numbers hang in its padding, and a run cuts off what reaches beyond that. */
function makeRoomForNumbers(list: HTMLElement, last: number): void {
  list.style.setProperty('--digits', String(String(last).length));
}

/** Only the first row says how its columns are aligned. */
function framedTable(table: HTMLTableElement): HTMLElement {
  const [first, ...rows] = table.rows;
  for (const [column, { classList }] of [...(first?.cells ?? [])].entries()) {
    const align = ['center', 'right'].find((name) => classList.contains(name));
    if (align) for (const { cells } of rows) cells[column]?.classList.add(align);
  }
  return Object.assign(make('div', 'table', table), { tabIndex: 0 });
}

/** Turns the tree into elements. No attribute is copied over wholesale, and nothing is parsed as HTML. */
class ArticleBuilder {
  readonly blocks = new Map<BlockId, HTMLElement>();
  readonly #view: View;
  readonly #direction: Direction;
  readonly #findImage: FindImage;
  /** The page's levels of the headings that are open. */
  readonly #levels: number[] = [];
  #block: Block | undefined;
  #inByline = false;

  constructor(view: View, direction: Direction) {
    this.#view = view;
    this.#direction = direction;
    this.#findImage = liveImages(view.live);
  }

  convert(node: TreeNode): Node | string {
    if (typeof node === 'string') return node;
    const block = this.#view.page.blocks[node.block ?? -1];
    this.#block = block ?? this.#block;
    const element = this.#shape(node);
    if (block) this.#register(block, element);
    if (node.tag === 'pre') return this.#codeSample(element, block?.language);
    return node.tag === 'table' ? framedTable(element as HTMLTableElement) : element;
  }

  #register({ id, kind, text }: Block, element: HTMLElement): void {
    this.blocks.set(id, element);
    if (kind === 'code' || kind === 'math' || kind === 'row') return;
    if (kind === 'image') element.classList.add('pictures');
    if (kind === 'caption') element.classList.add('caption');
    if (kind === 'term') element.className = SIGNATURE.test(text) ? 'term signature' : 'term';
    const direction = directionOf(text, this.#direction);
    if (direction !== this.#direction) element.dir = direction;
  }

  #filled<Filled extends HTMLElement>(element: Filled, { children }: TreeElement): Filled {
    for (const child of children) element.append(this.convert(child));
    return element;
  }

  #shape(node: TreeElement): HTMLElement {
    const { tag, attributes } = node;
    if (tag === 'img') {
      const { src = '', alt = '' } = attributes;
      return createImage(src, alt, this.#findImage(src, this.#view.live.element(this.#block?.id ?? 0)));
    }
    if (tag === 'a') return this.#link(node);
    if (tag === 'th' || tag === 'td') return this.#cell(node);
    if (tag === 'sup' && attributes['data-footnote']) return this.#noteMarker(attributes['data-footnote']);
    if (/^h\d$/.test(tag)) return this.#filled(make(this.#inByline ? 'p' : this.#headingTag(node), ''), node);
    // The line break also parts the words on either side for the query's marks.
    if (tag === 'br') return make('span', '', make('br', ''), '\n');

    const element = make(tag as 'div', attributes.class ?? '');
    const { start, 'data-math': math, 'data-callout': callout, 'data-checked': checked } = attributes;
    if (isPageLabel(node)) element.className = 'caption page-label';
    if (isBrief(node)) element.className = 'brief';
    if (start) element.setAttribute('start', start);
    if (tag === 'ol') makeRoomForNumbers(element, Number(start ?? 1) + node.children.length - 1);
    if (math) Object.assign(element, { className: `math ${math}`, dir: 'ltr' });
    if (callout) {
      element.className = `callout ${callout.toLowerCase()}`;
      element.append(make('p', 'callout-title', t(`readerCallout_${callout as 'NOTE'}`)));
    }
    if (checked) {
      const sign = make('span', `task ${checked}`);
      element.append(Object.assign(sign, { role: 'img', ariaLabel: t(`readerTask_${checked as 'true'}`) }));
    }
    if ('data-footnotes' in attributes) Object.assign(element, { className: 'footnotes', ariaLabel: t('readerNotes') });
    const wasInByline = this.#inByline;
    this.#inByline ||= attributes.class === 'post-byline';
    this.#filled(element, node);
    this.#inByline = wasInByline;
    if (attributes['data-footnote']) this.#addWayBack(element, attributes['data-footnote']);
    return element;
  }

  /** Pages skip levels and repeat `h1`. Here the title is the only one, and no level is skipped. */
  #headingTag({ tag }: TreeElement): 'h2' {
    const level = Number(tag[1]);
    while ((this.#levels.at(-1) ?? 0) >= level) this.#levels.pop();
    return `h${Math.min(this.#levels.push(level) + 1, 6)}` as 'h2';
  }

  #link(node: TreeElement): HTMLElement {
    const link = this.#filled(make('a', ''), node);
    Object.assign(link, { href: node.attributes.href, rel: 'noreferrer' });
    const isNamed = link.textContent?.trim() || link.querySelector('img:not([alt=""])');
    if (!isNamed) link.ariaLabel = link.href;
    return link;
  }

  #cell(node: TreeElement): HTMLElement {
    const { length } = textOf(node).trim();
    const cell = this.#filled(make(length > 0 ? (node.tag as 'th') : 'td', node.attributes.align ?? ''), node);
    if (length > WORDY_CELL_CHARS) cell.classList.add('wordy');
    cell.append(' ');
    return cell;
  }

  #noteMarker(number: string): HTMLElement {
    const marker = Object.assign(make('button', 'note-marker', number), { ariaLabel: t('readerNote', number) });
    marker.dataset.note = number;
    return make('sup', '', marker);
  }

  #addWayBack(note: HTMLElement, number: string): void {
    note.dataset.note = number;
    const back = Object.assign(make('button', 'note-back'), { ariaLabel: t('readerNoteBack', number) });
    (note.lastElementChild?.localName === 'p' ? note.lastElementChild : note).append(back);
  }

  #codeSample(pre: HTMLElement, language: string | undefined): HTMLElement {
    pre.tabIndex = 0;
    if (language) pre.dataset.language = language;
    else if (pre.textContent?.split('\n').some((line) => line.length > LONG_LINE_CHARS)) pre.className = 'wrapped';
    const copy = Object.assign(make('button', 'button small copy-code', t('copy')), { title: t('readerCopyCode') });
    return Object.assign(make('div', 'sample', pre, copy), { dir: 'ltr' });
  }
}

/** A byline of one line links the name, and not the date or rank beside it. */
function markAuthor(line: HTMLElement | undefined): void {
  const name = [...(line?.querySelectorAll('a') ?? [])].find((link) => /\p{L}/u.test(link.textContent ?? ''));
  (name ?? line)?.classList.add('author');
}

export async function buildArticle(view: View, kept: boolean[], pace: Pace): Promise<Article> {
  const { page, sifting } = view;
  const tree = buildTree(page, kept, {}, readsPdf());
  if (pace.isDue()) await pace.pause();
  const authors = arrange(tree, page, kept, sifting.pageType);
  const { language, direction } = writingOf(page, kept);
  const builder = new ArticleBuilder(view, direction);
  const prose = make('div', 'prose');
  const runs = runsOf(tree.children);
  for (const run of runs) {
    const parts = await pace.map(run, (node) => builder.convert(node));
    prose.append(...(runs.length > 1 ? [make('div', 'run', ...parts)] : parts));
  }
  await pace.map([...authors], (id) => markAuthor(builder.blocks.get(id ?? -1)));
  const words = page.blocks.reduce((sum, { id, text }) => sum + (kept[id] ? countWords(text) : 0), 0);
  const masthead = createMasthead(page.metadata, words);
  if (dropsTitle(page, sifting.verdicts)) masthead.querySelector('h1')?.classList.add('unseen');
  // The tree leaves out the page's own copy of the title, which a query may still match.
  const title = page.blocks.find(({ id, kind }) => kept[id] && kind === 'heading' && !builder.blocks.has(id));
  if (title) builder.blocks.set(title.id, masthead.querySelector('h1') as HTMLElement);
  const element = Object.assign(make('article', '', masthead, prose), { lang: language });
  return { element, direction, language, kept, blocks: builder.blocks };
}
